// The report's sections on how well people searched.

import { fill, icon, make } from "../dom.js";
import { count } from "../format.js";
import { axisFor, chance, range, written } from "./numbers.js";
import { csvLink, folded, numeric, section, studyUrl, table, variantsOf } from "./parts.js";
import { barPlot, swatch } from "./plot.js";

/** @import { Field } from "./parts.js" */

const SIGNIFICANT = 0.05;
// Letters that fit side by side under a small plot and under a wide one, in print too.
const [NARROW, WIDE] = [24, 110];

/** @param {StudyReport} report @param {string} name */
const keyed = (report, name) =>
  make("span", { class: "time" }, swatch(variantsOf(report).indexOf(name)), name);

/** @param {StudyReport} report @returns {Field<{variant: string}>} */
const variantField = (report) => ({
  title: "Variant",
  cell: ({ variant }) => keyed(report, variant),
});

/** @param {StudyReport} report @param {"label" | "mean_label"} title @returns {Field<Figures>[]} */
const figureFields = ({ measures }, title = "label") =>
  measures.map((measure) => numeric(measure[title], (row) => written(measure, row[measure.name])));

/** @param {StudyReport} report @param {string} study */
export function byVariant(report, study) {
  const panel = (/** @type {Measure} */ measure) => {
    const rows = report.variants.filter((row) => row.measure === measure.name);
    const groups = rows.map(({ variant, mean, low, high }, series) => {
      const title = `${variant}: ${written(measure, mean)}`;
      return { label: variant, bars: [{ series, value: mean, low, high, title }] };
    });
    const axis = axisFor(
      measure,
      rows.map((row) => row.high ?? row.mean),
    );
    const plot = barPlot(groups.map(({ bars }) => bars[0].title).join(", "), groups, axis, NARROW);
    return make("figure", {}, make("figcaption", {}, measure.mean_label), plot);
  };
  const estimate = (/** @type {Measure} */ measure, /** @type {string} */ variant) => {
    const row = report.variants.find((r) => r.variant === variant && r.measure === measure.name);
    if (!row?.topics) return "–";
    const hints = [row.low === null ? "" : range(measure, row), count(row.topics, "topic")];
    const mean = make("b", {}, written(measure, row.mean));
    return [mean, ...hints.map((hint) => make("div", { class: "hint" }, hint))];
  };
  /** @type {Field<{variant: string}>[]} */
  const fields = report.measures.map((measure) => ({
    title: measure.mean_label,
    kind: "number",
    cell: ({ variant }) => estimate(measure, variant),
  }));
  return section(
    "By variant",
    "Means over topics, with 95% confidence intervals (Student’s t). A topic’s attempts are averaged first. Times are minutes and seconds.",
    [csvLink(study, "variants")],
    make("div", { class: "report-panels" }, ...report.measures.map(panel)),
    table(
      "Variants",
      [variantField(report), ...fields],
      variantsOf(report).map((variant) => ({ variant })),
    ),
  );
}

/** @param {StudyReport} report @param {string} study */
export function comparisons({ comparisons: rows, measures, test }, study) {
  if (!rows.length) return null;
  const named = Object.fromEntries(measures.map((measure) => [measure.name, measure]));
  /** @type {Field<Comparison>[]} */
  const fields = [
    { title: "Variants", cell: (row) => `${row.second} − ${row.first}` },
    { title: "Measure", cell: (row) => named[row.measure].mean_label },
    numeric("Pairs", (row) => row.pairs),
    numeric("Difference", (row) => written(named[row.measure], row.difference)),
    numeric("95% interval", (row) => range(named[row.measure], row)),
    numeric("p", (row) => chance(row.p) + (row.exact ? "" : " (drawn)")),
    numeric("Corrected p", (row) => chance(row.corrected_p)),
    {
      title: `At ${SIGNIFICANT}`,
      cell: ({ corrected_p: p }) =>
        p < SIGNIFICANT ? make("b", {}, "Significant") : "Not significant",
    },
  ];
  return section(
    "Differences",
    test,
    [csvLink(study, "comparisons")],
    table("Comparisons", fields, rows),
  );
}

/**
 * A plot with a group of bars for each name, and a choice of measure.
 * @template {Figures & {variant: string}} Row
 * @param {StudyReport} report @param {"topic" | "participant"} by @param {Map<string, Row[]>} named
 */
function breakdown(report, by, named) {
  const [variants, holder] = [variantsOf(report), make("div")];
  const redraw = (/** @type {Measure} */ measure) => {
    const groups = [...named].map(([label, rows]) => ({
      label,
      bars: variants.map((variant, series) => {
        const value = rows.find((row) => row.variant === variant)?.[measure.name] ?? null;
        return { series, value, title: `${label}, ${variant}: ${written(measure, value)}` };
      }),
    }));
    const axis = axisFor(
      measure,
      groups.flatMap(({ bars }) => bars.map((bar) => bar.value)),
    );
    fill(
      holder,
      barPlot(`${measure.label} by ${by}; the table has the numbers`, groups, axis, WIDE),
    );
  };
  const option = (/** @type {Measure} */ measure, /** @type {number} */ n) => {
    const radio = { type: "radio", name: `by-${by}`, checked: !n, onchange: () => redraw(measure) };
    return make("label", {}, make("input", radio), measure.label);
  };
  redraw(report.measures[0]);
  const group = { class: "segments", role: "radiogroup", "aria-label": `Measure by ${by}` };
  const caption = [
    make("div", group, ...report.measures.map(option)),
    ...variants.map((name) => keyed(report, name)),
  ];
  return make("figure", {}, make("figcaption", {}, ...caption), holder);
}

/** @param {StudyReport} report @param {string} study */
export function byTopic(report, study) {
  /** @type {Field<TopicFigures>[]} */
  const fields = [
    { title: "Topic", kind: "wide", cell: (row) => [make("b", {}, row.topic), " ", row.text] },
    variantField(report),
    numeric("Attempts", (row) => row.attempts),
    numeric("Relevant", (row) => row.relevant ?? "–"),
    numeric("Unjudged", (row) => row.unjudged),
    ...figureFields(report),
  ];
  return section(
    "By topic",
    "Means over each variant’s attempts at a topic.",
    [csvLink(study, "topics")],
    breakdown(
      report,
      "topic",
      Map.groupBy(report.topics, (row) => row.topic),
    ),
    folded("The numbers by topic", table("Topics", fields, report.topics)),
  );
}

/** @param {StudyReport} report @param {string} study */
export function byParticipant(report, study) {
  /** @type {Field<{participant: string}>} */
  const who = { title: "Participant", cell: (row) => row.participant };
  /** @type {Field<ParticipantFigures>[]} */
  const means = [who, variantField(report), numeric("Attempts", (row) => row.attempts)];
  /** @type {Field<AttemptFigures>[]} */
  const singly = [
    who,
    variantField(report),
    { title: "Topic", cell: (row) => row.topic },
    numeric("Answers", (row) => row.answers),
    numeric("Unjudged", (row) => row.unjudged),
    numeric("Late", (row) => row.late),
  ];
  return section(
    "By participant",
    "People had different topics, and one person different topics in each variant, so these bars mix skill with luck of the draw.",
    [csvLink(study, "participants"), csvLink(study, "attempts", "Every attempt")],
    breakdown(
      report,
      "participant",
      Map.groupBy(report.participants, (row) => row.participant),
    ),
    folded(
      "The numbers by participant",
      table("Participants", [...means, ...figureFields(report, "mean_label")], report.participants),
    ),
    folded(
      "Every attempt",
      table("Attempts", [...singly, ...figureFields(report)], report.attempts),
    ),
  );
}

/** @param {StudyReport} report @param {string} study */
export function runs(report, study) {
  const link = (/** @type {RunFigures} */ { run }) =>
    make("a", { href: studyUrl(study, `runs/${encodeURIComponent(run)}`), download: true }, run);
  /** @type {Field<RunFigures>[]} */
  const fields = [
    { title: "Run", cell: link },
    numeric("Topics", (row) => row.attempts),
    ...figureFields(report, "mean_label"),
  ];
  const all = { class: "button quiet", href: studyUrl(study, "runs.zip"), download: true };
  return section(
    "Runs",
    "The answers as files for vire trec score and trec_eval. A run has one attempt at a topic, so a variant has as many runs as it has attempts at one.",
    [csvLink(study, "runs"), make("a", all, icon("download"), "All runs and qrels")],
    table("Runs", fields, report.runs),
  );
}
