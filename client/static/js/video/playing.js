import { play } from "../address.js";
import { rememberShot } from "../api.js";
import { indexAt } from "../format.js";

/** @param {PlacedShot[]} shots @param {number} time */
export const shotAt = (shots, time) => shots[Math.max(0, indexAt(shots, time))];

/** @param {PlacedShot[]} shots @param {number} time */
export function playFrom(shots, time) {
  const shot = shotAt(shots, time);
  rememberShot(shot);
  play({ ...shot, play_from: Number(time.toFixed(3)) });
}
