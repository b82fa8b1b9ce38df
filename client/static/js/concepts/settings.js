// A concept's name, description, sense and method. Each takes effect when it is changed.

import { byId, fill, make, part } from "../dom.js";
import { tell } from "../toast.js";

/** @import { Editor } from "./editing.js" */

const form = byId("concept-settings", HTMLFormElement);
const switches = part("concept-features");
/** @type {Editor} */
let editor;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {string} name */
const inWords = (name) =>
  name[0].toUpperCase() + name.slice(1).replaceAll("-", " ").replace("svm", "SVM");

/** @param {Editor} current @param {ConceptListing["methods"]} methods */
export function showSettings(current, methods) {
  const { title, description, sense, method, features } = current.concept;
  for (const [name, value] of Object.entries({ name: title, description })) {
    const [input, saved] = [field(name), field(name).dataset.saved];
    // An answer that arrives while the user types leaves the typing alone.
    if (current !== editor || input.value === saved) input.value = value;
    input.dataset.saved = value;
  }
  editor = current;
  field("sense").value = sense;
  field("description").disabled = sense === "sound";
  field("description").placeholder =
    sense === "sound"
      ? "A sound is taught by examples alone"
      : "What is seen; it helps the examples";
  const offered = methods.filter((each) => each.sense === sense);
  const option = (/** @type {{name: string}} */ { name }, /** @type {number} */ place) =>
    make("option", { value: name }, `${inWords(name)}${place ? "" : " (default)"}`);
  fill(field("method"), ...offered.map(option));
  field("method").value = method;
  showFeatures(offered.find(({ name }) => name === method)?.features ?? [], features);
}

/** @param {string[]} offered @param {string[]} chosen */
function showFeatures(offered, chosen) {
  switches.hidden = offered.length < 2;
  const boxes = () => [...switches.querySelectorAll("input")];
  if (`${boxes().map(({ value }) => value)}` !== `${offered}`) {
    const box = (/** @type {string} */ value) =>
      make(
        "label",
        {},
        make("input", { type: "checkbox", name: "features", value }),
        inWords(value),
      );
    fill(switches, ...offered.map(box));
  }
  for (const box of boxes()) box.checked = chosen.includes(box.value);
}

form.addEventListener("change", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const features = new FormData(form).getAll("features").map(String);
  input.dataset.saved = input.value;
  if (input.name !== "features") editor.change({ [input.name]: input.value });
  else if (features.length) editor.change({ features });
  else {
    input.checked = true;
    tell("The method needs at least one feature.");
  }
});
form.addEventListener("submit", (event) => event.preventDefault());
