// The Refine panel, which edits one step of the search. Each of its tabs has a module.

import { isOffered, may } from "../allowed.js";
import { byId, fill, make, part } from "../dom.js";
import { drawConcepts } from "./concept-picker.js";
import { drawDescription } from "./description.js";
import { activate, activeStep, draft, edit, onDraft } from "./draft.js";
import { drawFilters } from "./filters.js";
import { drawWeights } from "./weights.js";

/** @typedef {keyof typeof TABS} Tab */

const TABS = {
  describe: drawDescription,
  concepts: drawConcepts,
  filters: drawFilters,
  weights: drawWeights,
};

const [panel, toggle, stepChoice] = [part("refine"), part("refine-toggle"), part("refine-step")];
const form = byId("refine-form", HTMLFormElement);
/** @type {Tab} */
let shown = may("describing") ? "describe" : "concepts";

function draw() {
  if (panel.hidden) return;
  const { steps } = draft();
  if (stepChoice.children.length !== steps.length) fill(stepChoice, ...steps.map(stepOption));
  stepChoice.hidden = steps.length < 2;
  form.step.value = String(activeStep());
  form.tab.value = shown;
  for (const tab of Object.keys(TABS)) part(`refine-${tab}`).hidden = tab !== shown;
  TABS[shown](steps[activeStep()]);
}

/** @param {Step} _ @param {number} value */
function stepOption(_, value) {
  const onchange = () => activate(value);
  return make(
    "label",
    {},
    make("input", { type: "radio", name: "step", value, onchange }),
    `Step ${value + 1}`,
  );
}

/** @param {boolean} open */
function setOpen(open) {
  if (!open && panel.matches(":focus-within")) toggle.focus();
  panel.hidden = !open;
  toggle.ariaExpanded = String(open);
  draw();
}

/** The focus stays where it is. @param {Tab} tab */
export function reveal(tab, step = 0) {
  shown = tab;
  activate(step);
  setOpen(true);
}

/** @param {Tab} tab @param {number} step @param {string} [name] Of the field that takes the focus. */
export function refine(tab, step, name) {
  reveal(tab, step);
  const fields = part(`refine-${tab}`).querySelectorAll(
    name ? `[name="${name}"]` : "input:enabled",
  );
  const field = [...fields].find(isOffered);
  if (field instanceof HTMLElement) field.focus();
}

export function togglePanel() {
  const elsewhere = location.pathname !== "/";
  if (elsewhere) part("to-search").click();
  if (elsewhere || panel.hidden) refine(shown, activeStep());
  else setOpen(false);
}

onDraft(draw);
toggle.addEventListener("click", togglePanel);

part("refine-tabs").addEventListener("change", () => {
  shown = form.tab.value;
  draw();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const wrong = part(`refine-${shown}`).querySelector(":invalid");
  if (wrong instanceof HTMLInputElement) wrong.reportValidity();
  else edit();
});
