// Thumbnails for the timeline's canvas, fetched once the view has come to rest.

import { fetchAhead, thumbnail } from "../thumbnail.js";

const REST = 60;

/** By shot. @type {Map<number, HTMLImageElement>} */
const ready = new Map();
const MOST_KEPT = 600;
/** @type {Set<PlacedShot>} */
let lacking = new Set();
let resting = 0;

/** The picture, if it is at hand. @param {PlacedShot} shot */
export function pictureOf(shot) {
  if (!ready.has(shot.id) && shot.thumbnail) lacking.add(shot);
  const image = ready.get(shot.id);
  return image?.complete && image.naturalWidth ? image : undefined;
}

/** Call after each painting. @param {() => void} repaint */
export function fetchLacking(repaint) {
  const shots = [...lacking];
  lacking = new Set();
  clearTimeout(resting);
  if (shots.length) resting = setTimeout(() => load(shots, repaint), ready.size ? REST : 0);
}

/** @param {PlacedShot[]} shots @param {() => void} repaint */
async function load(shots, repaint) {
  await fetchAhead(shots);
  for (const shot of shots.filter(({ id }) => !ready.has(id))) {
    const image = thumbnail(shot);
    if (!(image instanceof HTMLImageElement)) continue;
    image.addEventListener("load", repaint);
    ready.set(shot.id, image);
  }
  for (const id of [...ready.keys()].slice(0, Math.max(0, ready.size - MOST_KEPT)))
    ready.delete(id);
}
