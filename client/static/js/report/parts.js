// What the report's sections are built from.

import { url } from "../api.js";
import { icon, make } from "../dom.js";

/** @import { Child } from "../dom.js" */

/**
 * @template Row
 * @typedef {{title: string, cell: (row: Row) => Child | Child[], kind?: "number" | "wide"}} Field
 */

/**
 * @template Row
 * @param {string} name @param {Field<Row>[]} fields @param {Row[]} rows
 */
export function table(name, fields, rows) {
  const heads = fields.map(({ title, kind }) => make("th", { scope: "col", class: kind }, title));
  const line = (/** @type {Row} */ row) =>
    make(
      "tr",
      {},
      ...fields.map(({ cell, kind }) => make("td", { class: kind }, ...[cell(row)].flat())),
    );
  const body = [make("thead", {}, make("tr", {}, ...heads)), make("tbody", {}, ...rows.map(line))];
  const scroller = { class: "report-table", role: "group", "aria-label": name, tabindex: 0 };
  return make("div", scroller, make("table", { class: "table" }, ...body));
}

/**
 * @template Row
 * @param {string} title @param {(row: Row) => string | number} value @returns {Field<Row>}
 */
export const numeric = (title, value) => ({
  title,
  kind: "number",
  cell: (row) => value(row).toLocaleString("en"),
});

/** @param {string} study @param {string} path */
export const studyUrl = (study, path) => url(`/studies/${encodeURIComponent(study)}/${path}`);

/** @param {string} study @param {string} name Of the table. @param {string} [label] */
export function csvLink(study, name, label = "CSV") {
  const href = studyUrl(study, `report/${name}.csv`);
  const link = { class: "button quiet", href, download: true, title: `Download ${name}.csv` };
  return make("a", link, icon("download"), label);
}

/** @param {string} title @param {string} explanation @param {Child[]} tools @param {Child[]} content */
export function section(title, explanation, tools, ...content) {
  const header = make("header", {}, make("h2", {}, title), ...tools);
  return make(
    "section",
    { "aria-label": title },
    header,
    make("p", { class: "hint" }, explanation),
    ...content,
  );
}

/** @param {string} summary @param {Child[]} content */
export const folded = (summary, ...content) =>
  make("details", {}, make("summary", {}, summary), ...content);

/** @param {StudyReport} report */
export const variantsOf = ({ variants }) => [...new Set(variants.map((row) => row.variant))];
