// Asking which collection is meant, or for the name of a new one.

import { byId, fill, icon, make, part } from "../dom.js";
import { count } from "../format.js";
import { declareKeys } from "../keymap.js";

const FIRST_NAME = "Selects";

const dialog = byId("picker", HTMLDialogElement);
const field = byId("picker-name", HTMLInputElement);
const choices = part("picker-choices");

/** @type {Collection[]} */
let offered = [];
/** @type {(choice: Collection | string | null) => void} */
let answer = () => {};

/**
 * A name stands for a new collection, and null for none.
 * @param {string} title @param {Collection[]} collections
 * @returns {Promise<Collection | string | null>}
 */
export function pick(title, collections) {
  part("picker-title").textContent = title;
  offered = collections;
  field.value = collections.length ? "" : FIRST_NAME;
  draw();
  dialog.showModal();
  field.select();
  return new Promise((resolve) => {
    answer = resolve;
  });
}

function draw() {
  const name = field.value.trim();
  const fold = (/** @type {string} */ text) => text.toLocaleLowerCase();
  const alike = offered.filter((each) => fold(each.name).includes(fold(name)));
  const same = alike.filter((each) => fold(each.name) === fold(name));
  const rows = [...new Set([...same, ...alike])].map((each) =>
    choice(each, "collection", each.name, count(each.clip_count, "clip")),
  );
  fill(choices, ...rows, name !== "" && !same.length && choice(name, "plus", name, "Create"));
}

/** @param {Collection | string} value @param {string} symbol @param {string} name @param {string} hint */
function choice(value, symbol, name, hint) {
  const onclick = () => {
    answer(value);
    dialog.close();
  };
  const text = [make("span", {}, name), make("span", { class: "hint push" }, hint)];
  return make("button", { type: "button", onclick }, icon(symbol), ...text);
}

/** The field stands for the first choice, so down from it is the second. @param {KeyboardEvent} event */
function step({ key, target }) {
  const stops = [field, ...[...choices.querySelectorAll("button")].slice(1)];
  const at = Math.max(0, stops.indexOf(/** @type {HTMLButtonElement} */ (target)));
  stops[at + (key === "ArrowDown" ? 1 : -1)]?.focus();
}

field.addEventListener("input", draw);
part("picker-form").addEventListener("submit", (event) => {
  event.preventDefault();
  choices.querySelector("button")?.click();
});
part("picker-close").addEventListener("click", () => dialog.close());
dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
dialog.addEventListener("close", () => dialog.open || answer(null));

declareKeys("Collections", dialog, [
  {
    keys: ["ArrowUp", "ArrowDown"],
    label: "Choose a collection to add to",
    run: step,
    typing: true,
  },
]);
