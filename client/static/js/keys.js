// The keyboard: `/` for the search box, and arrows from picture to picture.

import { byId } from "./dom.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PICTURES = ".card:not(.placeholder) > .frame";

export function listenToKeys() {
  const box = byId("text", HTMLInputElement);
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || !(target instanceof Element)) return;
    const from = target.closest(".card")?.querySelector(".frame");
    if (key === "/" && !target.matches("input:is([type=text], [type=search])")) {
      box.focus();
      box.select();
    } else if (key === "ArrowDown" && target === box) firstPicture()?.focus();
    else if (key in ARROWS && from) neighbour(from, ...ARROWS[key])?.focus();
    else return;
    event.preventDefault();
  });
}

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
