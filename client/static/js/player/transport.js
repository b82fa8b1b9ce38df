// The controls under the picture. They are our own, because a conversion knows only its own part.

import { byId, fill, icon, part } from "../dom.js";
import { clock } from "../format.js";

/** @import { Playback } from "./playback.js" */

const SKIP = 5;

const element = byId("video", HTMLVideoElement);
const bar = byId("position", HTMLInputElement);

/** @type {Playback | undefined} */
let playback;
let dragging = false;

/** @param {Playback | undefined} current */
export function control(current) {
  playback = current;
  dragging = false;
}

/** @param {PlacedShot} shot @param {number} time */
export function resetTransport({ video, start, end }, time) {
  bar.max = String(video.duration);
  bar.style.setProperty("--from", `${(100 * start) / video.duration}%`);
  bar.style.setProperty("--to", `max(${(100 * end) / video.duration}%, var(--from) + 6px)`);
  part("length").textContent = clock(video.duration);
  part("mute").hidden = !video.has_sound;
  part("converted").hidden = true;
  showTime(time);
}

/** @param {number} time */
function showTime(time) {
  bar.value = String(time);
  bar.ariaValueText = part("elapsed").textContent = clock(time);
}

/** @param {string} id @param {string} label @param {string} symbol */
function relabel(id, label, symbol) {
  const button = part(id);
  if (button.ariaLabel !== label) fill(button, icon(symbol));
  button.ariaLabel = label;
}

function update() {
  if (!playback) return;
  if (!dragging) showTime(playback.time);
  relabel("toggle", element.paused ? "Play" : "Pause", element.paused ? "play" : "pause");
  relabel("mute", element.muted ? "Unmute" : "Mute", element.muted ? "muted" : "speaker");
  part("converted").hidden = !playback.converted;
  const needed =
    element.paused || element.ended ? element.HAVE_CURRENT_DATA : element.HAVE_FUTURE_DATA;
  part("stage").ariaBusy = String(element.readyState < needed);
}

function toggle() {
  if (element.paused) playback?.play();
  else element.pause();
}

const EVENTS =
  "loadstart loadeddata play playing pause waiting seeking seeked timeupdate volumechange";
for (const type of EVENTS.split(" ")) element.addEventListener(type, update);

element.addEventListener("click", toggle);
part("toggle").addEventListener("click", toggle);

part("mute").addEventListener("click", () => {
  element.muted = !element.muted;
});

part("fullscreen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else part("screen").requestFullscreen();
});

// A file follows the drag; a conversion starts anew, and so waits for the release.
bar.addEventListener("input", () => {
  dragging = true;
  showTime(bar.valueAsNumber);
  if (!playback?.converted) playback?.seek(bar.valueAsNumber);
});

bar.addEventListener("change", () => {
  dragging = false;
  playback?.seek(bar.valueAsNumber);
});

part("player").addEventListener("keydown", (event) => {
  const { key, target } = event;
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (!playback || modified || target instanceof HTMLSelectElement) return;
  if (key === "ArrowLeft") playback.seek(playback.time - SKIP);
  else if (key === "ArrowRight") playback.seek(playback.time + SKIP);
  else if (key === " " && !(target instanceof HTMLButtonElement)) toggle();
  else return;
  event.preventDefault();
});
