// The controls under the monitor. An out point is the first frame left out, but while it is being
// set the picture is the last one kept.

import { byId, causeOf, fill, icon, part } from "../dom.js";
import { clamp } from "../format.js";
import { trim } from "./edits.js";
import { clearMonitor, frameShown, isAlike, isPlaying, monitoring, showAt } from "./monitor.js";
import { showNote } from "./notes.js";
import { firstMoment, pointText, rateOf, readPoint, timeText } from "./points.js";

/** @import { Sheet } from "./sheet.js" */
/** @typedef {"start" | "end"} End */

// The bar shows this much of the video on either side of the clip.
const [LEAST_SECONDS, SHARE] = [2, 0.3];
/** @type {End[]} */
const ENDS = ["start", "end"];

const input = (/** @type {string} */ name) => byId(`clip-${name}`, HTMLInputElement);
const [editor, position, problem] = [part("clip-editor"), input("position"), part("clip-problem")];

/** @type {Sheet} */
let sheet;
/** @type {Clip | undefined} */
let clip;

/** @param {Sheet} shown */
export function showTrimming(shown) {
  const before = clip;
  [sheet, clip] = [shown, shown.current];
  editor.inert = !clip;
  if (!clip) return clearMonitor();
  if (clip === before) return;
  const { video } = clip;
  const isNew = !isAlike(clip, before);
  editor.dataset.kind =
    video?.kind === "still" ? "still" : video && !video.offline ? video.kind : "gone";
  part("clip-end-label").textContent = video?.kind === "still" ? "Length" : "Out";
  for (const button of editor.querySelectorAll("button"))
    button.disabled = !video && button.id !== "clip-remove";
  drawBar(clip, isNew);
  for (const end of ENDS) {
    const field = input(end);
    if (isNew || field.value === field.defaultValue) field.value = pointText(clip, end);
    field.defaultValue = pointText(clip, end);
  }
  showNote(sheet, clip);
  if (!isNew) return;
  fill(problem);
  showAt(clip, firstMoment(clip));
}

export function hideTrimming() {
  clip = undefined;
  clearMonitor();
}

/** @param {Clip} clip @param {End} end */
const frameOf = (clip, end) => Math.round(clip[end] * rateOf(clip));

/** @param {Clip} clip */
const framesIn = (clip) => Math.round((clip.video?.duration ?? clip.end) * rateOf(clip));

/** The bar keeps its scale until an end of the clip reaches its edge. @param {Clip} clip @param {boolean} anew */
function drawBar(clip, anew) {
  const [first, stop] = ENDS.map((end) => frameOf(clip, end));
  const around = Math.round(Math.max(LEAST_SECONDS * rateOf(clip), SHARE * (stop - first)));
  if (anew || first <= Number(position.min) || stop >= Number(position.max)) {
    for (const slider of part("clip-bar").querySelectorAll("input")) {
      slider.min = String(Math.max(0, first - around));
      slider.max = String(Math.min(framesIn(clip), stop + around));
    }
  }
  for (const end of ENDS) {
    const handle = input(`${end}-handle`);
    handle.ariaValueText = pointText(clip, end);
    // The answer to an earlier edit may come while the handle is held.
    if (anew || !handle.matches(":active")) placeHandle(end, frameOf(clip, end));
  }
}

/** @param {End} end @param {number} frame */
function placeHandle(end, frame) {
  const [least, most] = [Number(position.min), Number(position.max)];
  const share = `${(100 * (frame - least)) / (most - least || 1)}%`;
  part("clip-bar").style.setProperty(end === "start" ? "--from" : "--to", share);
  input(`${end}-handle`).value = String(frame);
}

function showTime() {
  if (!clip) return;
  const [frame, button] = [frameShown(), part("clip-play")];
  const moves = !["still", "gone"].includes(editor.dataset.kind ?? "");
  position.value = String(frame);
  position.ariaValueText = part("clip-time").textContent = moves
    ? timeText(clip, frame / rateOf(clip))
    : "";
  const label = isPlaying() ? "Pause" : "Play the clip";
  if (button.ariaLabel !== label) fill(button, icon(isPlaying() ? "pause" : "play"));
  button.ariaLabel = label;
}

/** @param {number} frame */
function goTo(frame) {
  if (clip) showAt(clip, clamp(frame, 0, framesIn(clip) - 1) / rateOf(clip));
}

/** @param {number} frames */
export const step = (frames) => goTo(frameShown() + frames);

/** @param {number} seconds */
export const skip = (seconds) => clip && step(Math.round(seconds * rateOf(clip)));

/** @param {End} end */
export const goToEnd = (end) => clip && goTo(frameOf(clip, end) - Number(end === "end"));

/** Puts an end at the frame on show, which is kept. @param {End} end */
export function mark(end) {
  if (!clip?.video || clip.video.kind === "still") return;
  setPoint(end, (frameShown() + Number(end === "end")) / rateOf(clip));
}

/** As near to a frame as the other end and the video allow. @param {Clip} clip @param {End} end @param {number} frame */
const allowed = (clip, end, frame) =>
  end === "start"
    ? clamp(frame, 0, frameOf(clip, "end") - 1)
    : clamp(frame, frameOf(clip, "start") + 1, framesIn(clip));

/** @param {End} end @param {(frame: number) => number} change */
function moveEnd(end, change) {
  if (clip) setPoint(end, allowed(clip, end, change(frameOf(clip, end))) / rateOf(clip));
}

/** @param {End} end @param {number | string} point */
async function setPoint(end, point) {
  const own = clip;
  if (!own || point === own[end]) return;
  fill(problem);
  if (typeof point === "number" && (end === "start" ? point >= own.end : point <= own.start)) {
    return fill(problem, "The in point must come before the out point.");
  }
  const trimming = trim(sheet, own, end, point);
  if (typeof point === "number") goToEnd(end);
  try {
    await trimming;
    if (typeof point === "string" && clip?.id === own.id) goToEnd(end);
  } catch (error) {
    fill(problem, causeOf(error));
  }
}

/** @param {End} end */
function readField(end) {
  if (!clip) return;
  const field = input(end);
  const point = readPoint(clip, end, field.value);
  field.value = field.defaultValue;
  if (point !== null) setPoint(end, point);
  else fill(problem, `Type a time such as ${field.defaultValue}, or frames such as +5.`);
}

for (const end of ENDS) {
  const handle = input(`${end}-handle`);
  handle.addEventListener("input", () => {
    if (!clip) return;
    const frame = allowed(clip, end, handle.valueAsNumber);
    placeHandle(end, frame);
    goTo(frame - Number(end === "end"));
  });
  handle.addEventListener("change", () => moveEnd(end, () => handle.valueAsNumber));
  input(end).addEventListener("change", () => readField(end));
  input(end).addEventListener("focus", () => input(end).select());
  part(`clip-${end}-earlier`).addEventListener("click", () => moveEnd(end, (frame) => frame - 1));
  part(`clip-${end}-later`).addEventListener("click", () => moveEnd(end, (frame) => frame + 1));
  part(`clip-${end}-mark`).addEventListener("click", () => mark(end));
}

position.addEventListener("input", () => goTo(position.valueAsNumber));
part("clip-back").addEventListener("click", () => step(-1));
part("clip-on").addEventListener("click", () => step(1));
for (const type of ["time", "end"]) monitoring.addEventListener(type, showTime);
