// Teaching a concept with shots from anywhere in the page.

import { tell } from "../toast.js";

/** Asks which concept, new or taught, they are examples of. @param {PlacedShot[]} shots */
export function teachWith(shots) {
  tell(`${shots.length}`);
}
