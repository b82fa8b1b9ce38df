// The keys of every view: `/` for the search box, and arrows from picture to picture.

import { byId } from "./dom.js";
import { showKeys } from "./key-list.js";
import { declareKeys } from "./keymap.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PICTURES = ".card:not(.placeholder) > .frame";

const box = byId("text", HTMLInputElement);

function focusBox() {
  box.focus();
  box.select();
}

/** @param {KeyboardEvent} event */
function move({ key }) {
  const from = document.activeElement?.closest(".card")?.querySelector(".frame");
  if (from) neighbour(from, ...ARROWS[key])?.focus();
}

declareKeys("Everywhere", null, [
  { keys: ["?"], label: "List the keys", run: showKeys, overDialogs: true },
  { keys: ["/"], label: "Go to the search box", run: focusBox },
  {
    keys: ["ArrowDown"],
    label: "From the box to the first picture",
    run: () => firstPicture()?.focus(),
    when: (target) => target === box,
    typing: true,
  },
  {
    keys: Object.keys(ARROWS),
    label: "From picture to picture",
    run: move,
    when: (target) => target.closest(".card"),
  },
]);

function pictures() {
  const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(PICTURES));
  return [...all].filter((picture) => picture.offsetParent);
}

function firstPicture() {
  const shown = pictures();
  return shown.find((picture) => picture.closest("[aria-current=true]")) ?? shown[0];
}

/** @param {Element} from @param {number} right @param {number} down */
function neighbour(from, right, down) {
  const origin = place(from);
  let [nearest, least] = [/** @type {HTMLElement | null} */ (null), Infinity];
  for (const picture of pictures()) {
    const { x, y } = place(picture);
    const along = (x - origin.x) * right + (y - origin.y) * down;
    const across = Math.abs((x - origin.x) * down + (y - origin.y) * right);
    const distance = along + 3 * across;
    if (along > 4 && (down || across < 4) && distance < least)
      [nearest, least] = [picture, distance];
  }
  return nearest;
}

/** The timeline sticks to the top, but counts as above whatever has scrolled under it. @param {Element} picture */
function place(picture) {
  const { x, y } = picture.getBoundingClientRect();
  return { x, y: y - (picture.closest(".timeline")?.closest(".board")?.scrollTop ?? 0) };
}
