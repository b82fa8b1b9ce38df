import { go } from "../address.js";
import { byId, part } from "../dom.js";
import { importConcept, pageOf } from "./api.js";
import { filesIn, whenSent } from "./dialogs.js";

const form = byId("concept-import-form", HTMLFormElement);

part("concept-import").addEventListener("click", () => {
  form.reset();
  byId("concept-importer", HTMLDialogElement).showModal();
});

whenSent(form, async (data) => {
  const name = String(data.get("name")).trim() || null;
  const concept = await importConcept(filesIn(data, "file")[0], name, data.has("replace"));
  return () => go(pageOf(concept.name));
});
