// The speed: the one chosen in the menu, or for a while the one that J and L have reached.

import { byId, part } from "../dom.js";

/** @import { Playback } from "./playback.js" */

const FASTEST = 8;
// After a slow seek, going back picks up near where it was.
const LONGEST_STRIDE = 0.25;

const [element, menu] = [byId("video", HTMLVideoElement), byId("speed", HTMLSelectElement)];

/** Negative is backwards, and 0 leaves it to the menu. */
let shuttling = 0;
let rewinding = 0;

export const isRewinding = () => shuttling < 0;

/** @param {number} speed */
function setSpeed(speed) {
  shuttling = speed;
  cancelAnimationFrame(rewinding);
  element.defaultPlaybackRate = element.playbackRate = speed > 0 ? speed : Number(menu.value);
  part("shuttle").hidden = speed === 0 || speed === 1;
  part("shuttle").textContent = speed < 0 ? `◀ ${-speed}×` : `${speed}× ▶`;
}

export const endShuttle = () => setSpeed(0);

/** Each press in one direction doubles the speed. @param {Playback} playback @param {-1 | 1} direction */
export function shuttle(playback, direction) {
  const now = element.paused ? shuttling : element.playbackRate;
  const speed = now * direction >= 1 ? 2 ** Math.floor(Math.log2(2 * Math.abs(now))) : 1;
  setSpeed(direction * Math.min(speed, FASTEST));
  if (direction > 0) return playback.play();
  element.pause();
  rewind(playback, performance.now());
}

/** Browsers cannot play backwards, so this seeks as often as they keep up. @param {Playback} playback @param {number} since */
function rewind(playback, since) {
  rewinding = requestAnimationFrame(() => {
    const passed = (performance.now() - since) / 1000;
    if (playback.seeking || passed < 0.03) return rewind(playback, since);
    const time = playback.time + shuttling * Math.min(passed, LONGEST_STRIDE);
    playback.seek(time);
    if (time > 0) rewind(playback, performance.now());
    else endShuttle();
  });
}

menu.addEventListener("change", endShuttle);
element.addEventListener("pause", () => element.paused && shuttling > 0 && endShuttle());
