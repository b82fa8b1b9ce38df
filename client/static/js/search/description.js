// The panel's first tab: picture, words, examples and marked shots.

import { getShots, getUpload } from "../api.js";
import { byId, icon, make, part, refill } from "../dom.js";
import { capital } from "../format.js";
import { tell } from "../toast.js";
import { activeStep, draft, edit } from "./draft.js";
import { FEATURES } from "./query.js";
import { framesOf } from "./samples.js";

const TEXTS = /** @type {const} */ (["picture", "words"]);

const form = byId("refine-form", HTMLFormElement);

/** @param {Step} step */
export function drawDescription(step) {
  for (const name of TEXTS)
    if (form[name].value.trim() !== step[name].trim()) form[name].value = step[name];
  form.words_in.value = step.words_in;
  const frames = framesOf(step.examples);
  refill(
    part("examples"),
    ...step.examples.map((example, n) => exampleItem(example, n, frames[n])),
  );
  for (const way of /** @type {const} */ (["more", "less"])) {
    const marked = framesOf(step[way].map((shot) => ({ shot })));
    const item = (/** @type {Element} */ frame, /** @type {number} */ n) =>
      make(
        "li",
        {},
        frame,
        removeButton("Remove this mark", (own) => own[way].splice(n, 1)),
      );
    refill(part(`marked-${way}`), ...marked.map(item));
  }
}

/** @param {string} title @param {(step: Step) => unknown} remove */
const removeButton = (title, remove) =>
  make("button", { type: "button", title, onclick: () => edit(remove) }, icon("close"));

/** @param {Example} example @param {number} n @param {Element} frame */
function exampleItem({ shot, upload, features }, n, frame) {
  const boxes = FEATURES.map((value) =>
    make("input", { type: "checkbox", value, checked: features.includes(value) }),
  );
  const motion = boxes.find(({ value }) => value === "motion");
  const allowMotion = (/** @type {boolean} */ allowed) => {
    if (!motion) return;
    motion.disabled = !allowed && !motion.checked;
    motion.title = allowed ? "" : "An image has no motion";
  };
  if (upload)
    getUpload(upload).then(
      ({ kind }) => allowMotion(kind === "clip"),
      () => allowMotion(false),
    );
  if (shot)
    getShots([shot]).then(
      ([found]) => allowMotion(found?.video.kind === "video"),
      () => {},
    );
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
    if (chosen.length)
      return edit(({ examples }) => Object.assign(examples[n], { features: chosen }));
    target.checked = true;
    tell("An example needs at least one thing to compare.");
  };
  return make(
    "li",
    {},
    frame,
    removeButton("Remove this example", ({ examples }) => examples.splice(n, 1)),
    make(
      "div",
      { class: "segments switches", role: "group", "aria-label": "Compare", onchange },
      ...boxes.map((box) => make("label", {}, box, capital(box.value))),
    ),
  );
}

// Typed text waits for Enter; a switch takes effect at once.
for (const name of TEXTS) {
  form[name].addEventListener("input", () => {
    draft().steps[activeStep()][name] = form[name].value;
  });
}

form.words_in.addEventListener("change", () =>
  edit((step) => Object.assign(step, { words_in: form.words_in.value })),
);
