// The questionnaire. Each reply is kept as it is given.

import { make } from "../dom.js";
import { ask } from "./server.js";

const [LONGEST_REPLY, TYPING_REST] = [20_000, 800];

/** @type {Record<string, string | number | null>} */
let unsent = {};
let typing = 0;

export function sendReplies() {
  const replies = unsent;
  unsent = {};
  clearTimeout(typing);
  // Going on says which replies the server lacks.
  return Object.keys(replies).length ? ask("PATCH", "/replies", { replies }).catch(() => {}) : null;
}

/** @param {StudyScreen} screen */
export function questionnaire({ questions, replies }) {
  const parts = [...Map.groupBy(questions, ({ part }) => part)];
  return parts.flatMap(([part, own]) => [
    parts.length > 1 &&
      make("h2", {}, part ? `About the system that you used in part ${part}` : "In general"),
    ...own.map((each) => (each.kind === "text" ? written : chosen)(each, replies[each.key])),
  ]);
}

/** @param {AskedQuestion} question */
const wording = ({ text, optional }) => [
  text,
  optional && make("span", { class: "hint" }, " (optional)"),
];

/** @param {AskedQuestion} question @param {string | number} [reply] */
function written(question, reply = "") {
  const attributes = {
    rows: 4,
    maxlength: LONGEST_REPLY,
    dir: "auto",
    required: !question.optional,
  };
  const field = make("textarea", { ...attributes, onchange: sendReplies }, String(reply));
  field.addEventListener("input", () => {
    unsent[question.key] = field.value.trim() || null;
    clearTimeout(typing);
    typing = setTimeout(sendReplies, TYPING_REST);
  });
  return make(
    "label",
    { class: "question labelled" },
    make("span", { dir: "auto" }, ...wording(question)),
    field,
  );
}

/** @param {AskedQuestion} question @param {string | number} [reply] */
function chosen(question, reply) {
  const { key, kind, points, low, high, choices, optional } = question;
  const values = kind === "scale" ? Array.from({ length: points }, (_, n) => n + 1) : choices;
  const options = values.map((value) => {
    const onchange = () => {
      unsent[key] = value;
      sendReplies();
    };
    const meaning = kind === "scale" && (value === 1 ? low : value === points && high);
    const radio = make("input", {
      ...{ type: "radio", name: `reply ${key}`, checked: value === reply, required: !optional },
      ...{ "aria-label": meaning && `${value}: ${meaning}`, onchange },
    });
    return make("label", {}, radio, String(value));
  });
  const end = (/** @type {string} */ text) =>
    kind === "scale" && make("span", { class: "hint" }, text);
  return make(
    "fieldset",
    { class: "question" },
    make("legend", { dir: "auto" }, ...wording(question)),
    make("div", {}, end(low), ...options, end(high)),
  );
}
