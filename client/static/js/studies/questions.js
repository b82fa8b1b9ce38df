// The part of the form that writes the questionnaire.

import { check, choice, editableList, line, lines, listed, row } from "./fields.js";

/** @type {[string, string][]} */
const KINDS = [
  ["scale", "Scale"],
  ["choice", "Choice"],
  ["text", "Free text"],
];

/** @param {StudyPlan} plan @param {StudyChoices} choices */
export function questionFields({ questionnaire }, choices) {
  const fresh = () => ({ ...choices.plan.questionnaire[0], text: "", each_variant: false });
  return editableList("Questionnaire", "question", questionnaire, fresh, controls);
}

/** @param {PlannedQuestion} question @param {Element} remover */
function controls(question, remover) {
  const set = (/** @type {Partial<PlannedQuestion>} */ change) => Object.assign(question, change);
  const scale = row(
    "1",
    line(question.low, (low) => set({ low }), { "aria-label": "The low end" }),
    "to",
    line(question.points, (points) => set({ points }), { type: "number", "aria-label": "Points" }),
    line(question.high, (high) => set({ high }), { "aria-label": "The high end" }),
  );
  const options = lines(question.choices.join("\n"), 4, () => chooseKind("choice"));
  Object.assign(options, { ariaLabel: "Choices", placeholder: "One choice on each line" });

  /** @param {string} kind */
  function chooseKind(kind) {
    set({ kind, choices: kind === "choice" ? listed(options.value, "\n") : [] });
    scale.hidden = kind !== "scale";
    options.hidden = kind !== "choice";
  }

  chooseKind(question.kind);
  return [
    row(
      line(question.text, (text) => set({ text }), { "aria-label": "Question", dir: "auto" }),
      choice(KINDS, question.kind, chooseKind, { "aria-label": "Kind of reply" }),
      remover,
    ),
    scale,
    options,
    row(
      check("For each variant", question.each_variant, (on) => set({ each_variant: on })),
      check("Optional", question.optional, (optional) => set({ optional })),
    ),
  ];
}
