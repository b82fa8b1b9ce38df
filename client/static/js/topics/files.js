// Importing a topic file, and handing in the example files that it names.

import { go } from "../address.js";
import { sendFile } from "../api.js";
import { filesIn, whenSent } from "../concepts/dialogs.js";
import { byId, causeOf, part } from "../dom.js";
import { importSet, refreshSets, setAddress } from "./api.js";

const [form, chooser] = [
  byId("topic-import-form", HTMLFormElement),
  byId("topic-files", HTMLInputElement),
];
const title = /** @type {HTMLInputElement} */ (form.elements.namedItem("title"));

/** Why an example is missing, by its name, where that is known. @type {Record<string, string>} */
export const causes = {};

/** @param {string} path */
const lastName = (path) => path.split("/").at(-1)?.normalize().toLowerCase();

/** @param {(files: File[]) => unknown} take */
export function chooseFiles(take) {
  chooser.value = "";
  chooser.onchange = () => take([...(chooser.files ?? [])]);
  chooser.click();
}

/**
 * Each file becomes the examples that bear its name. Returns how many files did.
 * @param {WholeSet} set @param {File[]} files @param {(doing: string) => unknown} report
 */
export async function supply({ id, topics }, files, report) {
  const open = topics.flatMap(({ examples, missing }) => [
    ...examples.filter(({ upload }) => !upload),
    ...missing,
  ]);
  const names = [...new Set(open.map(({ name }) => name))];
  let used = 0;
  for (const file of files) {
    const own = names.filter((name) => lastName(name) === lastName(file.name));
    used += Number(own.length > 0);
    if (own.length > 1) {
      for (const name of own)
        causes[name] = "other examples have this name too; add it to its topic";
    } else if (own.length) {
      report(`Reading ${file.name}…`);
      await sendFile("PUT", `/topic-sets/${id}/files`, file, { name: own[0] }).catch((error) => {
        causes[own[0]] = causeOf(error);
      });
    }
  }
  return used;
}

export function openImporter() {
  form.reset();
  byId("topic-importer", HTMLDialogElement).showModal();
}

form.file.addEventListener("change", () => {
  title.value ||= form.file.files[0]?.name.replace(/\.[^.]*$/, "") ?? "";
});

whenSent(form, async (data) => {
  const progress = part("topic-import-progress");
  const set = await importSet(filesIn(data, "file")[0], title.value, data.has("replace"));
  Object.assign(causes, set.not_found);
  await supply(set, filesIn(data, "examples"), (doing) => progress.replaceChildren(doing));
  progress.replaceChildren();
  await refreshSets();
  return () => go(setAddress(set.id), { afresh: Date.now() });
});
