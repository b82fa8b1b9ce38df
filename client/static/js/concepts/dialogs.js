// What the dialogs of concepts share.

import { causeOf } from "../dom.js";

/**
 * Runs `act` when the form is sent. The dialog closes if that succeeds, and else says why not.
 * @param {HTMLFormElement} form @param {(data: FormData) => Promise<() => void>} act It gives what is to follow.
 */
export function whenSent(form, act) {
  const [dialog, problem] = [form.closest("dialog"), form.querySelector(".problem")];
  form.querySelector("header button")?.addEventListener("click", () => dialog?.close());
  dialog?.addEventListener("close", () => problem?.replaceChildren());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    problem?.replaceChildren();
    try {
      const follow = await act(new FormData(form));
      dialog?.close();
      follow();
    } catch (error) {
      problem?.replaceChildren(causeOf(error));
    }
    form.ariaBusy = "false";
  });
}

/** An empty file field sends one nameless file. @param {FormData} data @param {string} field */
export const filesIn = (data, field) =>
  data.getAll(field).flatMap((file) => (file instanceof File && file.name ? [file] : []));
