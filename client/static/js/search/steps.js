// The search spelled out above its results: a row of chips for each step of a sequence.

import { byId, icon, make, part, refill } from "../dom.js";
import { chipsOf } from "./chips.js";
import { activate, activeStep, draft, edit, LIMITS, onDraft } from "./draft.js";
import { addressOf } from "./encoding.js";
import { refine } from "./panel.js";
import { blankStep } from "./query.js";

const [later, adder] = [part("later-steps"), byId("add-step", HTMLButtonElement)];
let drawn = "";

function draw() {
  const query = draft();
  const { search } = addressOf(query);
  adder.disabled = query.steps.length >= LIMITS.steps;
  while (later.children.length > query.steps.length - 1) later.lastElementChild?.remove();
  while (later.children.length < query.steps.length - 1)
    later.append(row(later.children.length + 1));
  for (const [index, own] of [...later.children].entries()) {
    own.ariaCurrent = index + 1 === activeStep() ? "step" : null;
    const [within, text] = own.querySelectorAll("input");
    const step = query.steps[index + 1];
    within.value = step.within;
    if (text.value.trim() !== step.text.trim()) text.value = step.text;
  }
  // Chips that were replaced as the focus left a field would miss the click that took it.
  const parts = search.replace(/(?<=[?&])(\d\.)?text=[^&]*&?/g, "");
  if (parts !== drawn) drawChips(query);
  drawn = parts;
}

/** @param {Query} query */
function drawChips(query) {
  const lists = [part("chips"), ...later.querySelectorAll(".chips")];
  for (const [n, list] of lists.entries()) refill(list, ...chipsOf(query, n));
  part("clear").hidden = lists.length < 2 && !lists[0].children.length;
}

/** @param {number} n */
function row(n) {
  const name = `step ${n + 1}`;
  const within = make("input", {
    type: "number",
    min: 0,
    step: "any",
    required: true,
    "aria-label": `Seconds before ${name}`,
  });
  within.addEventListener("change", () => {
    if (within.reportValidity()) edit((step) => Object.assign(step, { within: within.value }), n);
  });
  const text = make("input", {
    type: "text",
    maxlength: LIMITS.text,
    autocomplete: "off",
    placeholder: "what comes next",
    "aria-label": `Text of ${name}`,
  });
  text.addEventListener("input", () => Object.assign(draft().steps[n], { text: text.value }));
  text.addEventListener(
    "keydown",
    ({ key, isComposing }) => key === "Enter" && !isComposing && edit(),
  );
  const remove = () => {
    edit((_, { steps }) => steps.splice(n, 1));
    adder.focus();
  };
  return make(
    "li",
    { class: "step", onfocusin: () => activate(n) },
    make("label", {}, icon("then"), "Then within", within, "s"),
    text,
    make("ul", { class: "chips", "aria-label": `Parts of ${name}` }),
    button("refine", `Refine ${name}`, () => refine("describe", n)),
    button("close", `Remove ${name}`, remove),
  );
}

/** @param {string} symbol @param {string} title @param {() => unknown} onclick */
const button = (symbol, title, onclick) =>
  make("button", { type: "button", class: "quiet square", title, onclick }, icon(symbol));

export function addStep() {
  if (adder.disabled) return;
  edit((_, { steps }) => steps.push(blankStep()));
  later.lastElementChild?.querySelectorAll("input")[1].focus();
}

onDraft(draw);
adder.addEventListener("click", addStep);
part("add-concept").addEventListener("click", () => refine("concepts", 0));
part("add-filter").addEventListener("click", () => refine("filters", 0));

part("clear").addEventListener("click", () => {
  edit(
    ({ text }, query) =>
      Object.assign(query, { steps: [{ ...blankStep(), text }], fusion: "weighted" }),
    0,
  );
  part("text").focus();
});
