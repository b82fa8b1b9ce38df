// The panel's tab of weights: how much each expert counts, and how their rankings are joined.

import { byId, part } from "../dom.js";
import { draft, edit } from "./draft.js";

/** What the sliders stop at. */
const FACTORS = [0, 0.25, 0.5, 1, 2, 4, 8];

const form = byId("refine-form", HTMLFormElement);
const sliders = [...part("weights").querySelectorAll("input")];

/** @param {number} factor */
export const factorText = (factor) => (factor ? `×${factor}` : "off");

/** @param {HTMLInputElement} slider @param {number} factor */
function label(slider, factor) {
  slider.ariaValueText = part(`${slider.id}-factor`).textContent = factorText(factor);
}

/** @param {Step} step */
export function drawWeights({ weights }) {
  const { fusion } = draft();
  form.fusion.value = fusion;
  for (const slider of sliders) {
    slider.disabled = fusion === "borda";
    const factor = slider.disabled ? 1 : (weights.get(slider.dataset.expert ?? "") ?? 1);
    slider.max = String(FACTORS.length - 1);
    slider.valueAsNumber = FACTORS.findLastIndex((stop) => stop <= factor);
    label(slider, factor);
  }
}

for (const slider of sliders) {
  const expert = slider.dataset.expert ?? "";
  slider.addEventListener("input", () => label(slider, FACTORS[slider.valueAsNumber]));
  slider.addEventListener("change", () => {
    const factor = FACTORS[slider.valueAsNumber];
    edit(({ weights }) => (factor === 1 ? weights.delete(expert) : weights.set(expert, factor)));
  });
}

for (const option of form.fusion) {
  option.addEventListener("change", () =>
    edit((_, query) => Object.assign(query, { fusion: option.value })),
  );
}
