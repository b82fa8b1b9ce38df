// In and out points, and adding what lies between them, or else the shot, to a collection.

import { collect } from "../collections/collect.js";
import { causeOf, part } from "../dom.js";
import { length } from "../format.js";
import { tell } from "../toast.js";
import { current } from "./current.js";
import { declarePlayerKeys } from "./keys.js";
import { timecodeAt } from "./timecode.js";

/** The out point is the end of the frame that was marked. @type {{start?: number, end?: number}} */
let marks = {};
/** Collecting waits for a mark that is still being looked up. @type {Promise<unknown>} */
let marking = Promise.resolve();

export function clearMarks() {
  marks = {};
  show();
}

/** A missing mark is the edge of the shot that holds the other. */
function range() {
  const { shot, shots = [] } = current() ?? {};
  if (!shot) return null;
  const { start, end } = marks;
  const around =
    start !== undefined
      ? shots.find((each) => each.end > start + 0.005)
      : shots.findLast((each) => end !== undefined && each.start < end - 0.005);
  const edges = around ?? (start === end ? shot : { start: 0, end: shot.video.duration });
  return { video: shot.video, start: start ?? edges.start, end: end ?? edges.end };
}

function show() {
  const marked = marks.start === undefined && marks.end === undefined ? null : range();
  part("mark-in").ariaPressed = String(marks.start !== undefined);
  part("mark-out").ariaPressed = String(marks.end !== undefined);
  part("marked").hidden = part("marked-range").hidden = !marked;
  part("player-collect-label").textContent = marked ? "Collect range" : "Collect shot";
  if (!marked) return;
  const { video, start, end } = marked;
  part("marked-length").textContent = video.frame_rate
    ? timecodeAt({ ...video, timecode: null }, end - start)
    : length(end - start);
  part("marked").title = `${timecodeAt(video, start)} to ${timecodeAt(video, end)}. Clear (X)`;
  part("marked-range").style.left = `${(100 * start) / video.duration}%`;
  part("marked-range").style.width = `${(100 * (end - start)) / video.duration}%`;
}

/** A mark on the wrong side of the other replaces both. @param {"start" | "end"} side */
function mark(side) {
  const playback = current()?.playback;
  if (!playback) return;
  const place = (/** @type {{start: number, end: number}} */ frame) => {
    if (playback !== current()?.playback) return;
    marks[side] = frame[side];
    if ((marks.start ?? -1) >= (marks.end ?? Infinity)) marks = { [side]: frame[side] };
    show();
  };
  const frame = playback.stepped().then(() => playback.frame());
  marking = Promise.all([frame, marking]).then(
    ([found]) => place(found),
    (error) => tell(causeOf(error)),
  );
}

/** @param {"start" | "end"} side */
function goToMark(side) {
  const time = marks[side];
  if (time !== undefined) current()?.playback?.seek(side === "end" ? time - 0.004 : time);
}

/** @param {boolean} ask */
async function collectRange(ask) {
  await marking;
  const clip = range();
  if (clip) collect([clip], { ask });
}

part("mark-in").addEventListener("click", () => mark("start"));
part("mark-out").addEventListener("click", () => mark("end"));
part("marked").addEventListener("click", clearMarks);
part("player-collect").addEventListener("click", ({ shiftKey }) => collectRange(shiftKey));

declarePlayerKeys(
  [
    { keys: ["i"], label: "Mark in", run: () => mark("start") },
    { keys: ["o"], label: "Mark out", run: () => mark("end") },
    { keys: ["I"], label: "Go to the in point", run: () => goToMark("start") },
    { keys: ["O"], label: "Go to the out point", run: () => goToMark("end") },
    { keys: ["x"], label: "Clear the marks", run: clearMarks },
    {
      keys: ["c"],
      label: "Collect the marked range, or the shot",
      needs: "owner",
      run: () => collectRange(false),
    },
    {
      keys: ["C"],
      label: "Collect, choosing the collection",
      needs: "owner",
      run: () => collectRange(true),
    },
  ],
  "library",
);
