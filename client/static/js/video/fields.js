// A video's catalogue fields. Each is saved as it is left, and an emptied one is removed.

import { byId, causeOf, fill, make, part } from "../dom.js";
import { capital } from "../format.js";
import { tell } from "../toast.js";
import { getFieldsInUse, mayEdit, setField } from "./api.js";

/** @type {Record<string, string>} */
const LABELS = { external_id: "Outside id", recorded: "Recorded" };
const SOURCES = {
  catalogue: "As given in the catalogue",
  tags: "From the file’s tags",
  file: "From the time the file last changed",
};

const [list, problem] = [part("video-fields"), part("video-field-problem")];
const form = byId("video-new-field", HTMLFormElement);
let video = 0;
/** What the server holds. @type {Map<string, string>} */
let saved = new Map();
/** @type {Map<string, HTMLTextAreaElement>} */
let controls = new Map();
const source = make("p", { id: "video-date-source", class: "hint" });

/** @param {number} id @param {CatalogueEntry} entry */
export function showFields(id, { external_id, fields, recorded }) {
  if (id !== video) {
    [video, controls] = [id, new Map()];
    for (const each of [list, problem]) fill(each);
    form.reset();
  }
  const [before, usual] = [saved, { title: "", recorded: "", external_id: external_id ?? "" }];
  saved = new Map(
    Object.entries({ ...usual, ...fields, recorded: recorded?.date.replace("T", " ") ?? "" }),
  );
  source.textContent = recorded ? SOURCES[recorded.source] : "Such as 1971-08 or 2019-05-31";
  for (const [name, control] of controls) {
    if (saved.has(name)) continue;
    controls.delete(name);
    control.closest("label")?.remove();
  }
  for (const [name, value] of saved) {
    const control = controls.get(name);
    // What is being typed stays.
    if (!control) addControl(name, value);
    else if (control.value === before.get(name)) control.value = value;
  }
}

/** @param {string} name @param {string} value */
function addControl(name, value) {
  const isDate = name === "recorded";
  const control = make(
    "textarea",
    { rows: 1, readonly: !mayEdit, dir: "auto", "aria-describedby": isDate && source.id },
    value,
  );
  const id = video;
  control.addEventListener("change", () => save(id, name, control.value.trim()));
  control.addEventListener("keydown", (event) => {
    if (event.key === "Escape") control.value = saved.get(name) ?? "";
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    control.blur();
    control.focus();
  });
  controls.set(name, control);
  list.append(
    make("label", {}, make("span", { class: "hint" }, labelOf(name)), control),
    ...(isDate ? [source] : []),
  );
}

/** @param {string} name */
const labelOf = (name) => (Object.hasOwn(LABELS, name) ? LABELS[name] : capital(name));

/** Whether it was accepted. @param {number} id @param {string} name @param {string} value */
async function save(id, name, value, canUndo = true) {
  const [control, before] = [controls.get(name), saved.get(name) ?? ""];
  const wasGiven = name !== "recorded" || source.textContent === SOURCES.catalogue;
  try {
    const entry = await setField(id, name, value || null);
    const undo = { label: "Undo", run: () => save(id, name, wasGiven ? before : "", false) };
    tell(
      `${value ? "Saved" : "Removed"} ${labelOf(name).toLowerCase()}`,
      canUndo ? undo : undefined,
    );
    if (id !== video) return true;
    fill(problem);
    control?.removeAttribute("aria-invalid");
    if (control?.value.trim() === value) saved.set(name, control.value);
    showFields(id, entry);
    return true;
  } catch (error) {
    control?.setAttribute("aria-invalid", "true");
    if (id === video && list.checkVisibility()) fill(problem, causeOf(error));
    else tell(causeOf(error));
    return false;
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [name, value] = [...new FormData(form).values()].map((each) => String(each).trim());
  if (!(await save(video, name.toLowerCase(), value))) return;
  form.reset();
  form.querySelector("input")?.focus();
});

form.querySelector("input")?.addEventListener("focus", async () => {
  const inUse = await getFieldsInUse().catch(() => []);
  const unused = inUse.filter(({ name }) => !saved.has(name));
  fill(part("video-field-names"), ...unused.map(({ name }) => make("option", { value: name })));
});
