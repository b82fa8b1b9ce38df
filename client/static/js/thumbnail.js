import { icon, make } from "./dom.js";

/** What goes inside a `.frame`. @param {Shot} shot @param {boolean} [lazy] */
export function thumbnail({ thumbnail: src }, lazy = false) {
  if (!src) return icon("sound");
  return make("img", { loading: lazy ? "lazy" : null, src, alt: "", draggable: "false" });
}

/** @param {Shot[]} shots */
export function fetchAhead(shots) {
  for (const shot of shots) thumbnail(shot);
}
