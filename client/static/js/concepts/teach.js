// Teaching a concept with shots from anywhere in the page.

import { go } from "../address.js";
import { byId, causeOf, fill, make, part } from "../dom.js";
import { count } from "../format.js";
import { thumbnail } from "../thumbnail.js";
import { tell } from "../toast.js";
import { changeConcept, createConcept, listConcepts, pageOf, taughtIn, uploadAll } from "./api.js";
import { filesIn, whenSent } from "./dialogs.js";

const MOST_SHOWN = 10;

const form = byId("teach-form", HTMLFormElement);
const target = /** @type {HTMLSelectElement} */ (form.elements.namedItem("target"));
/** @type {PlacedShot[]} */
let chosen = [];

/** Asks which concept, new or taught, they are examples of. @param {PlacedShot[]} shots */
export async function teachWith(shots) {
  let taught;
  try {
    taught = shots.length ? taughtIn(await listConcepts()) : [];
  } catch (error) {
    return tell(causeOf(error));
  }
  chosen = shots;
  form.reset();
  const options = taught.map(({ name, title }) => make("option", { value: name }, title));
  fill(target, make("option", { value: "" }, "A new concept"), ...options);
  part("teach-target").hidden = !taught.length;
  part("teach-shots").hidden = !shots.length;
  const frames = shots
    .slice(0, MOST_SHOWN)
    .map((s) => make("li", { class: "frame" }, thumbnail(s)));
  fill(part("teach-shots"), ...frames);
  part("teach-title").textContent = shots.length
    ? `Teach a concept with ${count(shots.length, "shot")}`
    : "Teach a concept";
  showFields();
  byId("teach", HTMLDialogElement).showModal();
  form.querySelector("input")?.focus();
}

function showFields() {
  const [fresh, more] = ["teach-new", "teach-more"].map((id) => byId(id, HTMLFieldSetElement));
  fresh.hidden = fresh.disabled = target.value !== "";
  more.hidden = more.disabled = target.value === "";
}

/** @param {FormData} data */
async function teach(data) {
  const shots = chosen.map(({ id }) => ({ shot: id }));
  if (target.value) {
    const { name, title } = await changeConcept(target.value, {
      [`${data.get("verdict")}`]: shots,
    });
    const open = { label: "Open", run: () => go(pageOf(name)) };
    return () => tell(`Taught ${title} with ${count(shots.length, "more shot")}`, open);
  }
  const [name, description, sense] = ["name", "description", "sense"].map((f) => `${data.get(f)}`);
  const examples = [...shots, ...(await uploadAll(filesIn(data, "files")))];
  const concept = await createConcept({ name, description, sense, examples });
  return () => go(pageOf(concept.name));
}

target.addEventListener("change", showFields);
whenSent(form, teach);
