// The report's section on what people said.

import { make } from "../dom.js";
import { csvLink, folded, section, table, variantsOf } from "./parts.js";
import { shareBar } from "./plot.js";

/** @param {StudyReport} report @param {string} study */
export function questionnaire(report, study) {
  const { questions, replies } = report;
  if (!replies.length) return null;
  const figure = (/** @type {Tally[]} */ rows) =>
    make(
      "figure",
      {},
      make("figcaption", { dir: "auto" }, `${rows[0].number}. ${rows[0].question}`),
      rows[0].reply === null ? quotes(rows[0].number, replies) : counts(rows, variantsOf(report)),
    );
  const figures = [...Map.groupBy(questions, (row) => row.number).values()].map(figure);
  /** @type {import("./parts.js").Field<GivenReply>[]} */
  const fields = [
    { title: "Participant", cell: (row) => row.participant },
    { title: "Question", cell: (row) => `${row.number}. ${row.question}` },
    { title: "About", cell: (row) => row.variant },
    { title: "Reply", kind: "wide", cell: (row) => String(row.reply) },
  ];
  return section(
    "Questionnaire",
    "How many people gave each reply.",
    [csvLink(study, "questions"), csvLink(study, "replies", "Every reply")],
    make("div", { class: "report-questions" }, ...figures),
    folded("Every reply", table("Replies", fields, replies)),
  );
}

/** @param {number} number @param {GivenReply[]} replies */
function quotes(number, replies) {
  const quote = (/** @type {GivenReply} */ { participant, variant, reply }) => {
    const who = make(
      "span",
      { class: "tag" },
      variant ? `${participant}, ${variant}` : participant,
    );
    return make("li", {}, who, " ", make("bdi", {}, String(reply)));
  };
  const own = replies.filter((reply) => reply.number === number);
  return make("ul", { class: "report-quotes" }, ...own.map(quote));
}

/** A row for each reply, and a column for each variant. @param {Tally[]} rows @param {string[]} variants */
function counts(rows, variants) {
  const columns = [...Map.groupBy(rows, (row) => row.variant).values()];
  const line = (
    /** @type {string | null} */ name,
    /** @type {(own: Tally[]) => (Node | string)[]} */ cell,
  ) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, name),
      ...columns.map((own) => make("td", {}, make("div", { class: "time" }, ...cell(own)))),
    );
  const bar = (/** @type {Tally} */ { count, answered, variant }) => [
    make("span", {}, String(count)),
    shareBar(count / answered, variant === null ? null : variants.indexOf(variant)),
  ];
  const heads = columns.map(([{ variant }]) => make("th", { scope: "col" }, variant ?? "People"));
  const lines = columns[0].map(({ reply }, n) => line(reply, (own) => bar(own[n])));
  if (rows[0].mean !== null) {
    lines.push(line("Mean; median", ([{ mean, median }]) => [`${mean?.toFixed(2)}; ${median}`]));
  }
  const head = make("thead", {}, make("tr", {}, make("th", { scope: "col" }, "Reply"), ...heads));
  return make("table", { class: "report-counts" }, head, make("tbody", {}, ...lines));
}
