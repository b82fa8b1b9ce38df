// Asking before a topic or a set is deleted.

import { send } from "../api.js";
import { whenSent } from "../concepts/dialogs.js";
import { byId, part } from "../dom.js";
import { refreshSets } from "./api.js";

let asked = { path: "", afterwards: () => {} };

/** @param {string} name @param {string} path @param {() => void} afterwards */
export function askToDelete(name, path, afterwards) {
  asked = { path, afterwards };
  part("topic-remover-title").textContent = `Delete ${name}?`;
  byId("topic-remover", HTMLDialogElement).showModal();
}

whenSent(byId("topic-remove-form", HTMLFormElement), async () => {
  await send("DELETE", asked.path);
  await refreshSets();
  return asked.afterwards;
});
