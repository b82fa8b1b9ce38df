// Finding the picture beside another, for the arrow keys.

/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const PICTURES = ".card:not(.placeholder) > .frame";

function pictures() {
  const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(PICTURES));
  return [...all].filter((picture) => picture.offsetParent);
}

/** The current one of a timeline, or else the first in sight. */
export function firstPicture() {
  const shown = pictures();
  const isInSight = (/** @type {Element} */ picture) =>
    picture.getBoundingClientRect().top >=
    (picture.closest(".results-scroller, main")?.getBoundingClientRect().top ?? 0);
  return shown.find((picture) => picture.closest("[aria-current=true]")) ?? shown.find(isInSight);
}

/** At the end of a line of a list that wraps, it is the first of the next. @param {Element} card @param {string} key */
export function neighbour(card, key) {
  const [all, [right, down]] = [pictures(), ARROWS[key]];
  const from = all.find((picture) => card.contains(picture));
  if (!from) return undefined;
  if (right && !from.closest(".board")) return all[all.indexOf(from) + right];
  const origin = place(from);
  let [nearest, least] = [/** @type {HTMLElement | undefined} */ (undefined), Infinity];
  for (const picture of all) {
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
