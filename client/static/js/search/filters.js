// The panel's tab of filters. What a field can offer is fetched when it takes the focus.

import { byId, causeOf, fill, make, part } from "../dom.js";
import { tell } from "../toast.js";
import { getFields, getFolders } from "./api.js";
import { edit } from "./draft.js";
import { endsOf } from "./query.js";
import "./video-picker.js";

const RANGES = /** @type {const} */ (["recorded", "duration", "video_duration", "faces"]);

const form = byId("refine-form", HTMLFormElement);
/** @type {Awaited<ReturnType<typeof getFields>>} */
let fields = [];

/** @param {string} name @returns {HTMLInputElement[]} */
const endFields = (name) => [...form[name]];

/** @param {Step} step */
export function drawFilters(step) {
  form.folder.value = step.folder;
  for (const name of RANGES) {
    const ends = endsOf(step[name]);
    for (const [n, field] of endFields(name).entries()) {
      field.setCustomValidity("");
      if (field.value !== ends[n]) field.value = ends[n];
    }
  }
}

/** @param {(typeof RANGES)[number]} name @param {HTMLInputElement} changed */
function setRange(name, changed) {
  const [min, max] = endFields(name);
  for (const field of [min, max]) field.setCustomValidity("");
  // A year is reported digit by digit.
  if (changed.type === "date" && changed.validity.rangeUnderflow) return;
  if (min.valueAsNumber > max.valueAsNumber)
    changed.setCustomValidity("The second value is below the first.");
  if (!changed.reportValidity()) return;
  const range = min.value || max.value ? `${min.value}..${max.value}` : "";
  edit((step) => Object.assign(step, { [name]: range }));
}

/** @param {string} list @param {string[]} values */
const suggest = (list, values) =>
  fill(part(list), ...values.map((value) => make("option", { value })));

function suggestValues() {
  suggest(
    "field-values",
    fields.find(({ name }) => name === form.field.value.trim())?.values ?? [],
  );
}

function addField() {
  const [name, value] = [form.field.value.trim(), form.field_value.value.trim()];
  if (!name || !value) return;
  form.field_value.value = "";
  edit((step) => {
    if (!step.fields.some((pair) => pair[0] === name && pair[1] === value))
      step.fields.push([name, value]);
  });
}

/** @param {HTMLElement} field @param {() => Promise<unknown>} load */
const onFocus = (field, load) =>
  field.addEventListener("focus", () => load().catch((error) => tell(causeOf(error))));

onFocus(form.folder, async () =>
  suggest(
    "filter-folders",
    (await getFolders()).map(({ path }) => path),
  ),
);

onFocus(form.field, async () => {
  fields = await getFields();
  suggest(
    "field-names",
    fields.map(({ name }) => name),
  );
  suggestValues();
});

for (const name of RANGES) {
  for (const field of endFields(name))
    field.addEventListener("change", () => setRange(name, field));
}

form.folder.addEventListener("change", () =>
  edit((step) => Object.assign(step, { folder: form.folder.value })),
);
form.field.addEventListener("input", suggestValues);
form.field_value.addEventListener("change", addField);
