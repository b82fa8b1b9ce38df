// Who does which topics under which variant.

import { make } from "../dom.js";
import { count, length } from "../format.js";

/** @param {StudyPreview} design */
export function assignment(design) {
  const facts = [
    `${count(design.topics, "topic")} in ${count(design.videos, "video")}.`,
    `Each participant does ${design.topics_each}, in up to ${length(design.minutes * 60)}.`,
    `That gives ${count(design.runs, "complete run")} of each variant.`,
  ];
  const heads = ["Participant", ...design.seats[0].parts.map((_, n) => `Part ${n + 1}`)];
  const rows = design.seats.map(({ label, parts }) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, label),
      ...parts.map(({ variant, topics }) =>
        make("td", {}, make("span", { class: "tag" }, variant), topics.join(" ")),
      ),
    ),
  );
  const head = make("tr", {}, ...heads.map((text) => make("th", {}, text)));
  return [
    make("h2", { class: "heading" }, "Assignment"),
    make("p", {}, facts.join(" ")),
    design.obstacle ? make("p", { class: "problem" }, design.obstacle) : null,
    ...design.remarks.map((remark) => make("p", { class: "hint" }, remark)),
    make("table", { class: "table" }, make("thead", {}, head), make("tbody", {}, ...rows)),
  ];
}
