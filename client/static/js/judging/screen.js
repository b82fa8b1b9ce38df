// The shot being judged, playing round and round over its thumbnail.

import { fileUrl, getFileType } from "../api.js";
import { byId, causeOf, fill, icon, notice, part } from "../dom.js";
import { clamp, clock, length } from "../format.js";
import { firstFrameUrl } from "../player/api.js";
import { Playback } from "../player/playback.js";

const TICK = 15;
// A shot that is only passed over is not loaded.
const DWELL = 60;
// It turns back this early, lest the next shot's first frame be judged.
const MARGIN = 0.05;

const element = byId("judging-video", HTMLVideoElement);
const still = byId("judging-still", HTMLImageElement);
const position = byId("judging-position", HTMLInputElement);
const button = byId("judging-play", HTMLButtonElement);

/** @type {PooledShot | undefined} */
let shown;
/** @type {Playback | undefined} */
let playback;
let [waiting, watching] = [0, 0];

/** @param {PooledShot} shot */
export function showShot(shot) {
  if (shot === shown) return;
  clearScreen();
  shown = shot;
  const { video, start, end, thumbnail, play_from } = shot;
  still.hidden = !thumbnail;
  if (thumbnail) still.src = thumbnail;
  button.disabled = position.disabled = video.kind === "still" || video.offline;
  Object.assign(position, { min: start, max: end, value: play_from });
  const extent = video.kind === "still" ? "" : ` · ${clock(start)} · ${length(end - start)}`;
  part("judging-place").textContent = video.name + extent;
  if (video.kind === "sound") say("sound", video.name, "Sound only");
  if (video.offline) say("warning", `${video.name} is offline`, "Connect its disk to play it.");
  else waiting = setTimeout(() => load(shot), DWELL);
}

export function clearScreen() {
  clearTimeout(waiting);
  clearInterval(watching);
  playback?.close();
  shown = playback = undefined;
  fill(part("judging-trouble"));
  markPlaying();
}

export function togglePlaying() {
  if (element.paused) playback?.play();
  else element.pause();
}

export function toggleMuted() {
  element.muted = !element.muted;
  part("judging-mute").ariaPressed = String(element.muted);
  fill(part("judging-mute"), icon(element.muted ? "muted" : "speaker"));
}

/** @param {number} seconds */
export const skip = (seconds) => playback && seek(playback.time + seconds);

/** @param {number} time */
const seek = (time) => shown && playback?.seek(clamp(time, shown.start, shown.end - MARGIN));

/** @param {Parameters<typeof notice>} words */
const say = (...words) => fill(part("judging-trouble"), notice(...words));

const markPlaying = () => fill(button, icon(element.paused ? "play" : "pause"));

/** @param {PooledShot} shot */
async function load(shot) {
  const { video } = shot;
  const fail = (/** @type {unknown} */ error) =>
    void (shown === shot && say("warning", "This cannot be played", causeOf(error)));
  const type = await getFileType(video).catch(fail);
  if (shown !== shot || playback || type === undefined) return;
  if (video.kind === "still") {
    still.src = type?.startsWith("image/") ? fileUrl(video) : firstFrameUrl(video);
    return;
  }
  playback = new Playback(element, video, type, fail);
  playback.load(shot.play_from, null, true);
  watching = setInterval(follow, TICK);
}

function follow() {
  if (byId("player", HTMLDialogElement).open) element.pause();
  if (!shown || !playback || playback.seeking) return;
  position.valueAsNumber = playback.time;
  if (element.ended || (!element.paused && playback.time >= shown.end - MARGIN)) {
    playback.seek(shown.start);
    playback.play();
  }
}

for (const type of ["play", "pause"]) element.addEventListener(type, markPlaying);
for (const each of [button, element]) each.addEventListener("click", togglePlaying);
part("judging-mute").addEventListener("click", toggleMuted);
position.addEventListener("input", () => seek(position.valueAsNumber));
