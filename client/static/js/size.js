// The size of thumbnails, which the browser remembers.

import { clamp } from "./format.js";
import { declareKeys } from "./keymap.js";

/** Widths in pixels. */
const SIZES = [130, 155, 180, 210, 250, 310, 400];
const USUAL = 3;
const SMALL = 160;

const sliders = /** @type {NodeListOf<HTMLInputElement>} */ (
  document.querySelectorAll("input.size")
);
/** @type {(() => unknown)[]} */
const listeners = [];
let chosen = USUAL;

export const thumbnailSize = () => SIZES[chosen];

/** @param {() => unknown} listener */
export const onResize = (listener) => listeners.push(listener);

/** @param {number} index */
function choose(index) {
  chosen = clamp(index, 0, SIZES.length - 1);
  document.body.classList.toggle("small-thumbnails", thumbnailSize() < SMALL);
  for (const slider of sliders) Object.assign(slider, { max: SIZES.length - 1, value: chosen });
  localStorage.setItem("thumbnail-size", String(thumbnailSize()));
  for (const listener of listeners) listener();
}

const remembered = SIZES.indexOf(Number(localStorage.getItem("thumbnail-size")));
choose(remembered < 0 ? USUAL : remembered);
for (const slider of sliders) slider.addEventListener("input", () => choose(slider.valueAsNumber));

declareKeys("Everywhere", null, [
  {
    keys: ["[", "]"],
    label: "Smaller or larger thumbnails",
    run: ({ key }) => choose(chosen + (key === "[" ? -1 : 1)),
  },
]);
