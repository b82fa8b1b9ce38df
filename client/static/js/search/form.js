// The search box and the manual query form, which together are one form.

import { go } from "../address.js";
import { getShot, rememberShot } from "../api.js";
import { byId, fill, icon, make, part } from "../dom.js";
import { clock } from "../format.js";
import { thumbnail } from "../thumbnail.js";
import { tell } from "../toast.js";
import { addressOf, FEATURES, PLAIN_FIELDS, refinements, USUAL_FEATURES } from "./query.js";

const CONCEPT = "concept:";

const form = byId("query", HTMLFormElement);
const [panel, toggle, exampleList] = [part("refine"), part("refine-toggle"), part("examples")];
/** @type {number[]} */
let exampleShots = [];
let refined = 0;

const inputs = () => [...form.elements].filter((input) => input instanceof HTMLInputElement);

function read() {
  const data = new FormData(form);
  const featuresOf = (/** @type {number} */ shot) => data.getAll(`example:${shot}`).map(String);
  /** @type {Query} */
  const query = {
    concepts: {},
    examples: exampleShots.map((shot) => ({ shot, features: featuresOf(shot) })),
  };
  for (const [name] of PLAIN_FIELDS) query[name] = String(data.get(name) ?? "");
  for (const [name, value] of data) {
    if (name.startsWith(CONCEPT) && value) query.concepts[name.slice(CONCEPT.length)] = +value;
  }
  return query;
}

/** @param {Query} query */
export function fillForm(query) {
  showExamples([...new Set(query.examples.map(({ shot }) => shot))]);
  /** @type {Record<string, string[]>} */
  const values = {};
  for (const [name] of PLAIN_FIELDS) values[name] = [query[name] ?? ""];
  for (const [name, wanted] of Object.entries(query.concepts))
    values[CONCEPT + name] = [`${wanted}`];
  for (const { shot, features } of query.examples) values[`example:${shot}`] = features;
  for (const input of inputs()) {
    const chosen = values[input.name] ?? [""];
    if (["radio", "checkbox"].includes(input.type)) input.checked = chosen.includes(input.value);
    else if (input.value.trim() !== chosen[0]) input.value = chosen[0];
  }
  if (refinements(query) > refined) openPanel(true);
  refined = refinements(query);
  if (refined) toggle.dataset.count = String(refined);
  else delete toggle.dataset.count;
}

/** Adds it to the search last made, and runs that. @param {PlacedShot} shot */
export function addExample(shot) {
  const query = read();
  const most = Number(exampleList.dataset.most);
  if (!exampleShots.includes(shot.id)) {
    if (exampleShots.length >= most) return tell(`A search can have at most ${most} examples.`);
    if (shot.video.kind === "sound") return tell("An example needs a picture; this is only sound.");
    rememberShot(shot);
    query.examples.push({ shot: shot.id, features: USUAL_FEATURES });
  }
  go(addressOf(query));
}

/** Closes the player, and searches with it. @param {import("../uploads.js").Upload} upload */
export function addUpload(upload) {
  tell(upload.id);
}

/** @param {number[]} shots */
function showExamples(shots) {
  if (shots.join() === exampleShots.join()) return;
  exampleShots = shots;
  fill(exampleList, ...shots.map(exampleItem));
}

/** @param {number} id */
function exampleItem(id) {
  const frame = make("div", { class: "frame" });
  getShot(id).then(
    (shot) => {
      frame.title = `${shot.video.name} at ${clock(shot.start)}`;
      fill(frame, thumbnail(shot));
    },
    () => fill(frame, icon("warning")),
  );
  const switches = FEATURES.map((value) => {
    const box = make("input", { type: "checkbox", form: "query", name: `example:${id}`, value });
    return make("label", {}, box, value[0].toUpperCase() + value.slice(1));
  });
  const remove = () => {
    const query = read();
    go(addressOf({ ...query, examples: query.examples.filter(({ shot }) => shot !== id) }));
    part("text").focus();
  };
  return make(
    "li",
    {},
    frame,
    make(
      "button",
      { type: "button", title: "Remove this example", onclick: remove },
      icon("close"),
    ),
    make(
      "div",
      { class: "segments switches", role: "group", "aria-label": "Compare" },
      ...switches,
    ),
  );
}

/** @param {boolean} open */
function openPanel(open) {
  panel.hidden = !open;
  toggle.ariaExpanded = String(open);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  go(addressOf(read()));
});

// Typed text waits for Enter; a switch takes effect at once.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.form !== form) return;
  if (target.type === "checkbox" && !new FormData(form).has(target.name)) {
    target.checked = true;
    tell("An example needs at least one thing to compare.");
  } else if (["radio", "checkbox"].includes(target.type)) form.requestSubmit();
});

toggle.addEventListener("click", () => {
  const browsing = location.pathname !== "/";
  openPanel(browsing || toggle.ariaExpanded !== "true");
  if (browsing) form.requestSubmit();
});
