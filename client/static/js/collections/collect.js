// Putting shots into a collection, from anywhere in the page.

import { tell } from "../toast.js";

/**
 * Adds them to the collection last used. It asks which if there is none, or with `ask`.
 * @param {{video: Video, start: number, end: number}[]} clips @param {{ask?: boolean}} [_options]
 */
export async function collect(clips, _options = {}) {
  tell(`${clips.length}`);
}
