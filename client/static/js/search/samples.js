// The small pictures that stand for examples and marked shots.

import { getShots, getUpload } from "../api.js";
import { fill, icon, make } from "../dom.js";
import { clock } from "../format.js";
import { thumbnail } from "../thumbnail.js";

/** A frame for each, filled once its picture is known. @param {Omit<Example, "features">[]} samples */
export function framesOf(samples) {
  const ids = samples.flatMap(({ shot }) => shot ?? []);
  const shots = getShots(ids).then((found) => new Map(found.map((shot) => [shot.id, shot])));
  return samples.map(({ shot, upload }) => {
    const frame = make("span", { class: "frame" });
    const shown = upload
      ? showUpload(frame, upload)
      : shots.then((found) => showShot(frame, found.get(shot ?? 0)));
    shown.catch(() => showGone(frame));
    return frame;
  });
}

/** @param {HTMLElement} frame @param {string} id */
async function showUpload(frame, id) {
  const { kind, thumbnail: src } = await getUpload(id);
  frame.title = `Your own ${kind}`;
  fill(frame, make("img", { src, alt: "", draggable: "false" }));
}

/** @param {HTMLElement} frame @param {PlacedShot} [shot] */
function showShot(frame, shot) {
  if (!shot) return showGone(frame);
  frame.title = `${shot.video.name} at ${clock(shot.start)}`;
  fill(frame, thumbnail(shot));
}

/** @param {HTMLElement} frame */
function showGone(frame) {
  frame.title = "This is no longer in the library";
  fill(frame, icon("warning"));
}
