// What can be done to clips, and undone again.

import { causeOf } from "../dom.js";
import { count } from "../format.js";
import { tell } from "../toast.js";
import { changeClip, moveClips, removeClips, restoreClips } from "./api.js";

/** @import { Sheet } from "./sheet.js" */

/** The ways back, latest last. @type {(() => Promise<unknown>)[]} */
let history = [];

/** @param {unknown} error */
export const complain = (error) => tell(causeOf(error));

export const canUndo = () => history.length > 0;

export const undo = () =>
  history
    .pop()?.()
    .then(() => tell("Undone"), complain);

/** What cannot be seen must not be undone by accident. */
export function forgetHistory() {
  history = [];
}

/** @param {string} message @param {() => Promise<unknown>} back */
export function offerUndo(message, back) {
  history.push(back);
  const run = () => {
    history = history.filter((step) => step !== back);
    return back();
  };
  tell(message, { label: "Undo", run });
}

/** @param {Sheet} sheet */
export async function removeChosen(sheet) {
  const ids = sheet.selection;
  if (!ids.length) return;
  const place = sheet.order.indexOf(ids[0]);
  const removal = sheet.edit((id) => removeClips(id, ids)).catch(complain);
  sheet.reorder(sheet.order.filter((id) => !sheet.chosen.has(id)));
  sheet.choose(place);
  offerUndo(`Removed ${count(ids.length, "clip")}`, async () => {
    await sheet.edit((id) => restoreClips(id, ids));
    await sheet.settled();
    sheet.chosen = new Set(ids);
    sheet.choose(sheet.order.indexOf(ids[0]), "keep");
  });
  await removal;
}

/** @param {Sheet} sheet @param {number} gap From 0, before the first clip, to after the last. */
export function moveChosen(sheet, gap) {
  const [old, ids, { chosen }] = [sheet.order, sheet.selection, sheet];
  const staying = (/** @type {number[]} */ some) => some.filter((id) => !chosen.has(id));
  const after = staying(old.slice(gap));
  const order = [...staying(old.slice(0, gap)), ...ids, ...after];
  if (order.every((id, place) => id === old[place])) return;
  const runs = runsOf(old, chosen);
  sheet.edit((id) => moveClips(id, ids, after[0] ?? null)).catch(complain);
  sheet.reorder(order);
  history.push(() =>
    sheet.edit(async (id) => {
      for (const { clips, before } of runs) await moveClips(id, clips, before);
    }),
  );
}

/** The chosen clips that lie side by side, and what follows them. @param {number[]} order @param {Set<number>} chosen */
function runsOf(order, chosen) {
  const runs = [];
  let clips = [];
  for (const id of [...order, null]) {
    if (id !== null && chosen.has(id)) clips.push(id);
    else if (clips.length) {
      runs.push({ clips, before: id });
      clips = [];
    }
  }
  return runs;
}

/**
 * Seconds show at once; a timecode is read by the server. Resolves with the clip as trimmed.
 * @param {Sheet} sheet @param {Clip} clip @param {"start" | "end"} end @param {number | string} point
 */
export async function trim(sheet, clip, end, point) {
  const send = (/** @type {number | string} */ to) =>
    sheet.edit((id) => changeClip(id, clip.id, { [end]: to }));
  const sent = send(point);
  if (typeof point === "number") sheet.update({ ...clip, [end]: point });
  const trimmed = await sent;
  if (typeof point === "string") sheet.update(trimmed);
  history.push(() => send(clip[end]));
  return trimmed;
}
