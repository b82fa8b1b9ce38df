// /report?study= : a study's figures, plots and questionnaire.

import { request } from "../api.js";
import { byId, failure, fill, icon, make, notice, part } from "../dom.js";
import { count } from "../format.js";
import { saved } from "../judging/verdicts.js";
import { byParticipant, byTopic, byVariant, comparisons, runs } from "./figures.js";
import { csvLink, numeric, section, studyUrl, table } from "./parts.js";
import { questionnaire } from "./questionnaire.js";

const [view, body] = [part("report-view"), part("report-body")];
const judging = byId("report-judging", HTMLAnchorElement);

let visits = 0;

/** @param {URL} address */
export async function show(address) {
  const [study, visit] = [address.searchParams.get("study"), ++visits];
  view.hidden = false;
  part("report-tools").hidden = true;
  const studies = make("a", { class: "button", href: "/studies" }, "Studies");
  if (!study)
    return fill(body, notice("info", "No study", "Choose one to see its report.", studies));
  fill(body);
  try {
    await saved();
    const report = await (await request(studyUrl(study, "report"))).json();
    if (visit === visits) draw(report, study);
  } catch (error) {
    if (visit === visits)
      fill(
        body,
        failure("The report cannot be made", error, () => show(address)),
      );
  }
}

export function hide() {
  view.hidden = true;
  visits++;
}

/** @param {StudyReport} report @param {string} study */
function draw(report, study) {
  document.title = `Report on ${report.study} · VIRE`;
  part("report-title").textContent = `Report: ${report.study}`;
  part("report-tools").hidden = false;
  judging.href = `/judging?${new URLSearchParams({ study })}`;
  const people = new Set(report.attempts.map((row) => row.participant)).size;
  const topics = new Set(report.attempts.map((row) => row.topic)).size;
  part("report-extent").textContent =
    `${count(report.attempts.length, "attempt")} by ${count(people, "participant")} at ${count(topics, "topic")}`;
  const figures = report.attempts.length
    ? [byVariant, comparisons, byTopic, byParticipant, runs].map((each) => each(report, study))
    : [notice("info", "No results yet", "Figures appear when a participant has finished a topic.")];
  fill(body, caveats(report), ...figures, questionnaire(report, study), rules(report, study));
}

/** What makes the figures provisional or partial, said before them. @param {StudyReport} report */
function caveats({ rules }) {
  const applied = rules.filter((rule) => rule.count && rule.name !== "practice");
  if (!applied.length) return null;
  const item = (/** @type {Rule} */ { label, count, rule }) =>
    make("li", {}, make("b", {}, `${label}: ${count.toLocaleString("en")}.`), ` ${rule}`);
  const judge = applied.some((rule) => rule.name === "unjudged_answers");
  return make(
    "div",
    { class: "report-caveats", role: "note" },
    icon("warning"),
    make("ul", {}, ...applied.map(item)),
    judge && make("a", { class: "button primary", href: judging.href }, "Judge the answers"),
  );
}

/** @param {StudyReport} report @param {string} study */
function rules(report, study) {
  /** @type {import("./parts.js").Field<Rule>[]} */
  const fields = [
    { title: "Case", cell: (row) => row.label },
    numeric("Count", (row) => row.count),
    { title: "Rule", cell: (row) => row.rule },
  ];
  const explanation = "How each special case is handled, and how often it arose.";
  return section(
    "What is counted",
    explanation,
    [csvLink(study, "rules")],
    table("Rules", fields, report.rules),
  );
}

part("report-print").addEventListener("click", () => print());
addEventListener("beforeprint", () => {
  for (const details of body.querySelectorAll("details")) details.open = true;
});
