// Asking before something leaves the index.

import { whenSent } from "../concepts/dialogs.js";
import { byId, part } from "../dom.js";
import { count } from "../format.js";
import { tell } from "../toast.js";
import { removeFolder, removeVideo } from "./api.js";
import { announceChange } from "./changes.js";
import { lastName } from "./wording.js";

const dialog = byId("removal", HTMLDialogElement);
/** @type {{name: string, remove: () => Promise<unknown>, after?: () => unknown}} */
let asked;

/** @param {string} text @param {typeof asked} removal */
function ask(text, removal) {
  asked = removal;
  part("removal-title").textContent = `Remove ${removal.name}?`;
  part("removal-text").textContent = text;
  dialog.showModal();
}

/** @param {{id: number, name: string}} video @param {() => unknown} [after] */
export function askToRemoveVideo({ id, name }, after) {
  const text = "It will no longer be found, and stays out until you bring it back.";
  ask(text, { name, remove: () => removeVideo(id), after });
}

/** @param {LibraryFolder} folder @param {LibraryFolder[]} all @param {() => unknown} after */
export function askToRemoveFolder({ path, videos, watched }, all, after) {
  const asPrefix = (/** @type {string} */ text) => `${text}/`.replace(/[\\/]+/g, "/");
  const within = all
    .filter((each) => each.path !== path && asPrefix(each.path).startsWith(asPrefix(path)))
    .map((each) => lastName(each.path));
  const text = [
    `Everything below ${path} leaves the index: ${count(videos, "video")}.`,
    watched && "It is no longer watched.",
    within.length && `That includes the folders listed separately: ${within.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
  ask(text, { name: lastName(path), remove: () => removeFolder(path), after });
}

part("removal-cancel").addEventListener("click", () => dialog.close());

whenSent(byId("removal-form", HTMLFormElement), async () => {
  const { name, remove, after } = asked;
  await remove();
  return () => {
    after?.();
    announceChange();
    tell(`Removed ${name} from the index`);
  };
});
