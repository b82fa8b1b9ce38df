// Putting shots into a collection, from anywhere in the page.

import { causeOf } from "../dom.js";
import { count } from "../format.js";
import { tell } from "../toast.js";
import { addClips, createCollection, getCollections, removeClips } from "./api.js";
import { pick } from "./picker.js";

const REMEMBERED = "collection";

/** It says "change" when clips have been collected, or that has been undone. */
export const collecting = new EventTarget();

export const lastUsed = () => Number(localStorage.getItem(REMEMBERED));

/** @param {number} id */
export const markUsed = (id) => localStorage.setItem(REMEMBERED, String(id));

/**
 * Adds them to the collection last used. It asks which if there is none, or with `ask`.
 * @param {{video: Video, start: number, end: number}[]} clips @param {{ask?: boolean}} [options]
 */
export async function collect(clips, { ask = false } = {}) {
  if (!clips.length) return;
  try {
    const all = await getCollections();
    const last = all.find(({ id }) => id === lastUsed());
    const offered = last ? [...new Set([last, ...all])] : all;
    const chosen =
      last && !ask ? last : await pick(`Add ${count(clips.length, "clip")} to`, offered);
    if (chosen)
      await add(typeof chosen === "string" ? await createCollection(chosen) : chosen, clips);
  } catch (error) {
    tell(causeOf(error));
  }
}

/** @param {Collection} collection @param {Parameters<typeof collect>[0]} clips */
async function add({ id, name }, clips) {
  markUsed(id);
  const ranges = clips.map(({ video, start, end }) => ({ video: video.id, start, end }));
  const added = await addClips(id, ranges);
  if (!added.length) return tell(`Already in ${name}`);
  const announce = () => collecting.dispatchEvent(new Event("change"));
  announce();
  const held = clips.length - added.length;
  tell(`Added ${count(added.length, "clip")} to ${name}${held ? `; ${held} already there` : ""}`, {
    label: "Undo",
    run: () => removeClips(id, added).then(announce),
  });
}
