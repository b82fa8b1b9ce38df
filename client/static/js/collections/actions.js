// The buttons and keys that act on the collection on show.

import { changed, go, here } from "../address.js";
import { part } from "../dom.js";
import { openExport } from "../exports/dialog.js";
import { declareKeys } from "../keymap.js";
import { canUndo, moveChosen, removeChosen, undo } from "./edits.js";
import { rowsInSight } from "./list.js";
import { isPlaying, monitoring, pause, playClip, prepare, showAt } from "./monitor.js";
import { saveNote } from "./notes.js";
import { firstMoment } from "./points.js";
import { goToEnd, mark, skip, step } from "./trimming.js";

/** @import { Sheet } from "./sheet.js" */

const list = part("clips");

/** @type {Sheet} */
let sheet;
/** The clip that "Play all" has reached. @type {number | undefined} */
let reached;

/** @param {Sheet} shown */
export function actOn(shown) {
  sheet = shown;
}

function togglePlay() {
  if (reached !== sheet.current?.id) reached = undefined;
  if (isPlaying()) pause();
  else if (sheet.current) playClip(sheet.current);
}

/** @param {number} place */
async function playFrom(place) {
  sheet.choose(place);
  if (!sheet.current) await sheet.settled();
  const [clip, next] = [sheet.current, sheet.clips.get(sheet.order[place + 1])];
  if (!clip || !list.checkVisibility()) return;
  reached = clip.id;
  showAt(clip, firstMoment(clip));
  playClip(clip);
  if (next) prepare(next);
}

monitoring.addEventListener("end", () => {
  const goesOn = reached === sheet.current?.id && sheet.at + 1 < sheet.order.length;
  reached = undefined;
  // Or the rest of a note would land in the next clip's.
  const isTyping = document.activeElement?.matches("#clip-editor :is(textarea, [type=text])");
  if (goesOn && !isTyping) playFrom(sheet.at + 1);
});

function openInPlayer() {
  const clip = sheet.current;
  if (!clip?.shot) return;
  go(changed(here(), { play: clip.shot, at: clip.start, until: clip.end }), { overView: true });
}

async function exportAll() {
  pause();
  saveNote();
  await sheet.settled();
  openExport({ collection: sheet.collection.id }, sheet.collection.name);
}

/** @param {KeyboardEvent} event */
function walk({ key, shiftKey }) {
  const page = rowsInSight();
  const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity }[key];
  sheet.choose(sheet.at + (by ?? Infinity), shiftKey ? "range" : "only");
  list.focus();
}

/** @param {KeyboardEvent} event */
function shift({ key, shiftKey }) {
  const { order, selection } = sheet;
  if (key === "ArrowUp")
    moveChosen(sheet, shiftKey ? 0 : Math.max(0, order.indexOf(selection[0]) - 1));
  else moveChosen(sheet, shiftKey ? order.length : order.indexOf(selection.at(-1) ?? 0) + 2);
}

function chooseAll() {
  sheet.chosen = new Set(sheet.order);
  sheet.choose(sheet.at, "keep");
}

const notOn = (/** @type {string} */ selector) => (/** @type {Element} */ target) =>
  !target.matches(selector);
const [notSlider, notButton] = [notOn("[type=range]"), notOn("button, a")];
const way = (/** @type {KeyboardEvent} */ { key }) => (key === "ArrowLeft" ? -1 : 1);
const endOf = (/** @type {KeyboardEvent} */ { key }) =>
  key.toLowerCase() === "i" ? "start" : "end";

declareKeys("Collections", list, [
  { keys: ["ArrowUp", "ArrowDown"], label: "From clip to clip", run: walk, when: notSlider },
  { keys: ["PageUp", "PageDown", "Home", "End"], label: "Further", run: walk, when: notSlider },
  { keys: ["Shift+ArrowUp", "Shift+ArrowDown"], label: "Select several", run: walk },
  { keys: ["Ctrl+a"], label: "Select all", run: chooseAll },
  { keys: ["Alt+ArrowUp", "Alt+ArrowDown"], label: "Move", needs: "owner", run: shift },
  {
    keys: ["Alt+Shift+ArrowUp", "Alt+Shift+ArrowDown"],
    label: "Move to the top or bottom",
    needs: "owner",
    run: shift,
  },
  {
    keys: ["Delete", "Backspace"],
    label: "Remove",
    needs: "owner",
    run: () => removeChosen(sheet),
  },
  { keys: [" "], label: "Play the clip, or pause", run: togglePlay, when: notButton },
  { keys: ["p"], label: "Play all", run: () => playFrom(0) },
  { keys: ["P"], label: "Play all from here", run: () => playFrom(sheet.at) },
  { keys: ["Enter"], label: "Open in the player", run: openInPlayer, when: notButton },
  {
    keys: ["ArrowLeft", "ArrowRight"],
    label: "Step a frame",
    run: (e) => step(way(e)),
    when: notSlider,
  },
  {
    keys: ["Shift+ArrowLeft", "Shift+ArrowRight"],
    label: "Step a second",
    run: (e) => skip(way(e)),
  },
  {
    keys: ["i", "o"],
    label: "Set the in or out point",
    needs: "owner",
    run: (event) => mark(endOf(event)),
  },
  { keys: ["I", "O"], label: "Go to the in or out point", run: (event) => goToEnd(endOf(event)) },
  { keys: ["n"], label: "Write a note", needs: "owner", run: () => part("clip-note").focus() },
  { keys: ["e"], label: "Export", run: exportAll },
  {
    keys: ["Escape"],
    label: "From a field back to the clips",
    run: () => list.focus(),
    when: (target) => target.closest("#clip-editor"),
    typing: true,
  },
]);

declareKeys("Collections", part("collections-view"), [
  {
    keys: ["Ctrl+z"],
    label: "Undo a removal, a move or a trim",
    needs: "owner",
    run: undo,
    when: canUndo,
  },
]);

part("clip-play").addEventListener("click", togglePlay);
part("monitor").addEventListener("click", togglePlay);
list.addEventListener("dblclick", togglePlay);
part("clip-open").addEventListener("click", openInPlayer);
part("clip-remove").addEventListener("click", () => removeChosen(sheet));
part("collection-export").addEventListener("click", exportAll);
part("collection-play").addEventListener("click", () => {
  list.focus();
  playFrom(0);
});
