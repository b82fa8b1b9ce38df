// Making sure before what cannot be undone, and saying why something failed.

import { byId, causeOf, fill, part } from "../dom.js";
import { tell } from "../toast.js";

const dialog = byId("study-question", HTMLDialogElement);

/** @param {string} title @param {string} consequence @param {string} verb @returns {Promise<boolean>} */
export function isConfirmed(title, consequence, verb) {
  fill(part("study-question-title"), title);
  fill(part("study-question-text"), consequence);
  fill(part("study-question-yes"), verb);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** It runs once at a time, however often it is pressed. @param {() => unknown} action */
export function guarded(action) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    try {
      await action();
    } catch (error) {
      tell(causeOf(error));
    }
    busy = false;
  };
}
