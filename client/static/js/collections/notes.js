// The current clip's note, which saves itself.

import { byId, causeOf } from "../dom.js";
import { tell } from "../toast.js";
import { askWhile } from "../unsaved.js";
import { changeClip } from "./api.js";

/** @import { Sheet } from "./sheet.js" */

const PAUSE = 600;

const field = byId("clip-note", HTMLTextAreaElement);

/** `saved` is the note that what is in the field began as. @type {{sheet: Sheet, id: number, saved: string} | undefined} */
let draft;
let timer = 0;

/** What is being typed is never replaced. @param {Sheet} sheet @param {Clip} clip */
export function showNote(sheet, { id, note }) {
  if (draft?.id !== id) saveNote();
  else if (field.value !== draft.saved) return;
  if (field.value !== note) field.value = note;
  draft = { sheet, id, saved: field.value };
}

export function saveNote() {
  clearTimeout(timer);
  if (!draft || field.value === draft.saved) return;
  const { sheet, id, saved } = draft;
  draft.saved = field.value;
  send(sheet, id, { note: field.value, previous_note: saved });
}

/** @param {Sheet} sheet @param {number} id @param {{note: string, previous_note: string}} change */
async function send(sheet, id, change) {
  const [sent, known] = [sheet.edit((own) => changeClip(own, id, change)), sheet.clips.get(id)];
  if (known) sheet.clips.set(id, { ...known, note: change.note });
  try {
    const { note } = await sent;
    if (note !== change.note) tell("The note was changed elsewhere too. Both are kept.");
  } catch (error) {
    if (draft?.id === id) draft.saved = change.previous_note;
    const retry = { label: "Try again", run: () => send(sheet, id, change) };
    tell(`The note was not saved. ${causeOf(error)}`, retry);
  }
}

field.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(saveNote, PAUSE);
});
askWhile(() => draft && field.value !== draft.saved);
field.addEventListener("blur", saveNote);
document.addEventListener("visibilitychange", saveNote);
