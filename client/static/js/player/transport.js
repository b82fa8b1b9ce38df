// The controls under the picture. They are our own, as a browser's know no frames and no shots.

import { byId, causeOf, fill, icon, part } from "../dom.js";
import { clock, indexAt } from "../format.js";
import { copy, tell } from "../toast.js";
import { declarePlayerKeys } from "./keys.js";
import { endShuttle, isRewinding, shuttle } from "./shuttle.js";
import { timecodeAt } from "./timecode.js";

/** @import { Playback } from "./playback.js" */

const SKIP = 5;
// While playing, "back" this far into a shot goes to the one before, not to its own start.
const JUST_BEGUN = 0.7;
// Playing stops this much early, so that the frame after the end is never seen.
const BRAKING = 0.03;

const element = byId("video", HTMLVideoElement);
const bar = byId("position", HTMLInputElement);

/** @type {Playback | undefined} */
let playback;
/** @type {Shot[]} */
let shots = [];
let dragging = false;
let until = Infinity;
/** Whether playing began before `until`: from there on, it may go on. */
let stopsThere = false;
let ticking = 0;

/** @param {Playback | undefined} current @param {number} end Where playing stops. */
export function control(current, end = Infinity) {
  [playback, until, dragging] = [current, end, false];
  endShuttle();
}

/** @param {Shot[]} timeline */
export function stepThrough(timeline) {
  shots = timeline;
}

/** @param {Video} video @param {number} start @param {number} end What was asked for. @param {number} time */
export function resetTransport(video, start, end, time) {
  shots = [];
  bar.max = String(video.duration);
  bar.style.setProperty("--from", `${(100 * start) / video.duration}%`);
  bar.style.setProperty("--to", `max(${(100 * end) / video.duration}%, var(--from) + 6px)`);
  part("length").textContent = clock(video.duration);
  part("mute").hidden = !video.has_sound;
  part("converted").hidden = true;
  showTime(video, time);
}

/** @param {Video} video @param {number} time */
function showTime(video, time) {
  bar.value = String(time);
  bar.ariaValueText = part("elapsed").textContent = clock(time);
  part("player-timecode").textContent = timecodeAt(video, time);
}

/** At rest between two frames' starts, the label is that of the one on show. @param {Playback} own */
async function showExactTime(own) {
  const { time } = own;
  const { start } = await own.frame(time).catch(() => ({ start: time }));
  if (own === playback && own.time === time && !dragging)
    part("player-timecode").textContent = timecodeAt(own.video, start);
}

/** @param {string} id @param {string} label @param {string} symbol */
function relabel(id, label, symbol) {
  const button = part(id);
  if (button.ariaLabel !== label) fill(button, icon(symbol));
  button.ariaLabel = label;
}

const isMoving = () => !element.paused || isRewinding();

function update() {
  if (!playback) return;
  if (!dragging) showTime(playback.video, playback.time);
  if (!dragging && !isMoving()) showExactTime(playback);
  relabel("toggle", isMoving() ? "Pause" : "Play", isMoving() ? "pause" : "play");
  relabel("mute", element.muted ? "Unmute" : "Mute", element.muted ? "muted" : "speaker");
  part("converted").hidden = !playback.converted;
  const needed =
    element.paused || element.ended ? element.HAVE_CURRENT_DATA : element.HAVE_FUTURE_DATA;
  part("stage").ariaBusy = String(playback.seeking || element.readyState < needed);
  tick();
}

/** The element tells its time only four times a second. */
function tick() {
  cancelAnimationFrame(ticking);
  if (!playback || element.paused) return;
  if (!dragging) showTime(playback.video, playback.time);
  if (stopsThere && playback.time >= until - BRAKING * element.playbackRate) {
    playback.seek(until - 0.004);
    step(0);
  } else ticking = requestAnimationFrame(tick);
}

async function aimAtTheEnd() {
  if (!playback || until === Infinity) return;
  const { time } = playback;
  stopsThere = time < until - 0.004;
  // From the last frame, where it has stopped before.
  if (stopsThere && time > until - 1) {
    stopsThere = false;
    stopsThere = (await playback.frame(time).catch(() => ({ end: time }))).end < until - 0.004;
  }
}

/** @param {-1 | 0 | 1} direction */
function step(direction) {
  endShuttle();
  playback?.step(direction).then(update, (error) => tell(causeOf(error)));
}

/** A held key goes no faster than pictures come. @param {-1 | 1} direction */
const stepping = (direction) => (/** @type {KeyboardEvent} */ event) =>
  (event.repeat && playback?.seeking) || step(direction);

/** @param {-1 | 1} direction */
function stepShot(direction) {
  if (!playback) return;
  const { time } = playback;
  const back = time - (element.paused ? 0.015 : JUST_BEGUN);
  const shot = shots[direction > 0 ? indexAt(shots, time) + 1 : Math.max(0, indexAt(shots, back))];
  if (shot) playback.seek(shot.start);
}

function toggle() {
  if (isMoving()) step(0);
  else playback?.play();
}

function toggleSound() {
  element.muted = !element.muted;
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else part("screen").requestFullscreen();
}

for (const type of ["play", "seeking"]) element.addEventListener(type, aimAtTheEnd);

const EVENTS =
  "loadstart loadeddata play playing pause waiting seeking seeked timeupdate volumechange";
for (const type of EVENTS.split(" ")) element.addEventListener(type, update);

const BUTTONS = {
  video: toggle,
  toggle,
  "frame-back": () => step(-1),
  "frame-on": () => step(1),
  "shot-back": () => stepShot(-1),
  "shot-on": () => stepShot(1),
  "player-timecode": () => copy(part("player-timecode").textContent ?? ""),
  mute: toggleSound,
  fullscreen: toggleFullScreen,
};
for (const [id, act] of Object.entries(BUTTONS)) part(id).addEventListener("click", act);

// A button that was clicked does not take the focus, so that Space still plays.
part("transport").addEventListener("mousedown", (event) => {
  if (!(event.target instanceof Element && event.target.closest("button"))) return;
  event.preventDefault();
  part("toggle").focus();
});

// A file follows the drag. A conversion would start anew each time, so it waits for the release.
bar.addEventListener("input", () => {
  if (!playback) return;
  dragging = true;
  showTime(playback.video, bar.valueAsNumber);
  if (!playback.converted) playback.seek(bar.valueAsNumber);
});

bar.addEventListener("change", () => {
  dragging = false;
  playback?.seek(bar.valueAsNumber);
});

const skip = (/** @type {number} */ seconds) => () => playback?.seek(playback.time + seconds);
// In a region, the arrows move that.
const when = (/** @type {Element} */ target) => playback && !target.closest("#region-area");

declarePlayerKeys([
  { keys: [" "], label: "Play or pause", run: toggle, when: (on) => !on.closest("button") },
  {
    keys: ["j"],
    label: "Backwards; again for faster",
    run: () => playback && shuttle(playback, -1),
  },
  { keys: ["k"], label: "Pause", run: () => step(0) },
  { keys: ["l"], label: "Forwards; again for faster", run: () => playback && shuttle(playback, 1) },
  { keys: ["ArrowLeft", ","], label: "Previous frame", run: stepping(-1), when },
  { keys: ["ArrowRight", "."], label: "Next frame", run: stepping(1), when },
  { keys: ["ArrowUp"], label: "Previous shot", run: () => stepShot(-1), when },
  { keys: ["ArrowDown"], label: "Next shot", run: () => stepShot(1), when },
  { keys: ["Shift+ArrowLeft"], label: "Five seconds back", run: skip(-SKIP), when },
  { keys: ["Shift+ArrowRight"], label: "Five seconds on", run: skip(SKIP), when },
  { keys: ["m"], label: "Mute", run: toggleSound, when },
  { keys: ["F"], label: "Full screen", run: toggleFullScreen, when },
]);
