// The panel's tab of concepts: each wanted or unwanted, to rank by or strictly.

import { byId, causeOf, fill, icon, make, part } from "../dom.js";
import { capital, spaced } from "../format.js";
import { getConcepts } from "./api.js";
import { activeStep, draft, edit } from "./draft.js";

/** In the order shown. */
const GROUPS = new Map([
  ["taught", "Taught by you"],
  ["paper", "Classic"],
  ["picture", "In the picture"],
  ["camera", "Camera"],
  ["sound", "Sound"],
]);
const AT_HAND = ["taught", "paper"];
const WISHES = [
  ["0", "Unwanted", "minus"],
  ["", "Indifferent", "any"],
  ["1", "Wanted", "plus"],
];

const [place, sought] = [part("picker-groups"), byId("picker-search", HTMLInputElement)];
/** @type {Map<string, HTMLElement>} */
const rows = new Map();
let loaded = false;

/** @param {Step} step */
export function drawConcepts({ concepts }) {
  if (!loaded) load();
  for (const [name, row] of rows) {
    const wish = concepts.get(name);
    const value = wish ? String(Number(wish.wanted)) : "";
    for (const input of row.querySelectorAll("input"))
      input.checked = input.type === "radio" ? input.value === value : Boolean(wish?.strict);
  }
}

async function load() {
  loaded = true;
  try {
    const groups = Map.groupBy(await getConcepts(), ({ group }) => group);
    rows.clear();
    const sections = [...GROUPS.keys()].map((group) => section(group, groups.get(group)));
    fill(place, ...sections);
    drawConcepts(draft().steps[activeStep()]);
    narrow();
  } catch (error) {
    const again = make("button", { type: "button", onclick: load }, "Try again");
    fill(place, make("p", { class: "problem", role: "alert" }, causeOf(error)), again);
  }
}

/** @param {string} group @param {{name: string}[]} [concepts] */
function section(group, concepts) {
  if (!concepts) return null;
  const names = concepts.map(({ name }) => name);
  const title = make("summary", { class: "heading" }, `${GROUPS.get(group)} (${names.length})`);
  return make(
    "details",
    { "data-group": group },
    title,
    ...(group === "paper" ? names : names.sort()).map(row),
  );
}

/** @param {string} name */
function row(name) {
  const label = capital(spaced(name));
  const strict = make("input", { type: "checkbox", "aria-label": "Strictly" });
  const options = WISHES.map(([value, title, symbol]) => {
    const radio = make("input", {
      type: "radio",
      name: `concept:${name}`,
      value,
      "aria-label": title,
    });
    return make("label", { title }, radio, icon(symbol));
  });
  const onchange = () => {
    const value = element.querySelector("[type=radio]:checked")?.getAttribute("value");
    const wish = { wanted: value === "1", strict: strict.checked };
    edit(({ concepts }) => (value ? concepts.set(name, wish) : concepts.delete(name)));
  };
  /** @type {HTMLElement} */
  const element = make(
    "div",
    { class: "concept", role: "group", "aria-label": label, onchange },
    make("span", {}, label),
    make(
      "div",
      { class: "segments strictly", "data-needs": "filters" },
      make("label", { title: "Strictly: leave the others out" }, strict, icon("filter")),
    ),
    make("div", { class: "segments" }, ...options),
  );
  rows.set(name, element);
  return element;
}

/** Shows those whose names hold what is typed. */
function narrow() {
  const typed = spaced(sought.value.trim().toLowerCase());
  for (const [name, row] of rows) row.hidden = !spaced(name).includes(typed);
  for (const group of place.querySelectorAll("details")) {
    group.hidden = !group.querySelector(".concept:not([hidden])");
    const chosen = group.querySelector("[type=radio]:not([value='']):checked");
    group.open = Boolean(typed || chosen) || AT_HAND.includes(group.dataset.group ?? "");
  }
  part("picker-none").hidden = Boolean(place.querySelector("details:not([hidden])"));
}

sought.addEventListener("input", narrow);

// Enter asks for the first of those left.
sought.addEventListener("keydown", (event) => {
  const first = place.querySelector(".concept:not([hidden]) [value='1']");
  if (event.key !== "Enter" || !sought.value.trim() || !(first instanceof HTMLElement)) return;
  event.preventDefault();
  first.click();
  sought.select();
});

document.addEventListener("concepts-changed", () => loaded && load());
