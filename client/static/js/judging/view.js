import { part } from "../dom.js";

const view = part("judging-view");

/** @param {URL} _address */
export function show(_address) {
  view.hidden = false;
}

export function hide() {
  view.hidden = true;
}
