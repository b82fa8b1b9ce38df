// The routes that only the player uses.

import { get, url } from "../api.js";
import { Cache } from "../cache.js";

/** @type {Cache<{times: number[]}>} */
const frameTimes = new Cache(200);

/** @param {Video} video @param {number} number @param {string | null} track */
export const pieceUrl = ({ id }, number, track) => url(`/videos/${id}/pieces/${number}`, { track });

/** @param {Video} video */
export const firstFrameUrl = ({ id }) => url(`/videos/${id}/frame`);

/** When the frames around `time` begin. @param {Video} video @param {number} time */
export async function getFrameTimes({ id, duration }, time) {
  const middle = Math.min(Math.floor(time) + 0.5, duration);
  const load = () => get(`/videos/${id}/frame-times`, { time: middle });
  return (await frameTimes.get(`${id} ${middle}`, load)).times;
}
