// The scrolling surface that the timeline and the columns share. Only what is near exists.

import { part } from "../dom.js";
import { clamp } from "../format.js";
import { thumbnailSize } from "../size.js";
import { MOST_COLUMNS } from "./columns.js";

export const board = part("board");
const track = part("track");

// Tab and the arrow keys need a neighbour to go to beyond the edge.
const BEYOND_THE_EDGE = 2;

let shotCount = 1;

// A little denser than results, but never more columns than one request holds.
const pitch = () =>
  Math.ceil(Math.max(140, 0.88 * thumbnailSize(), innerWidth / (MOST_COLUMNS - 1)));

export const fitBoard = () => board.style.setProperty("--pitch", `${pitch()}px`);

/** @param {number} count */
export function setShotCount(count) {
  shotCount = count;
  track.style.setProperty("--count", String(count));
}

/** The index of the shot in the middle, with a fraction between two. */
export const position = () => clamp(board.scrollLeft / pitch(), 0, shotCount - 1);

/** How many shots fit side by side. */
export const breadth = () => board.clientWidth / pitch();

/** @param {number} index */
export const centre = (index) => board.scrollTo({ left: index * pitch() });

/** How many shots on each side of the middle one are at least partly in sight. */
export const reach = () => Math.ceil(breadth() / 2 - 0.5);

/** The indexes up to `steps` from the middle. @param {number} steps */
export function around(steps) {
  const middle = Math.round(position());
  const [first, last] = [Math.max(0, middle - steps), Math.min(shotCount - 1, middle + steps)];
  return Array.from({ length: last - first + 1 }, (_, n) => first + n);
}

/** Keeps an element for each shot near the middle, in order, and leaves the kept ones alone. */
export class Slots {
  /** @type {Map<number, HTMLElement>} */
  #slots = new Map();
  #parent;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.#parent = parent;
  }

  /** @param {(index: number) => HTMLElement} build */
  update(build) {
    const near = around(reach() + BEYOND_THE_EDGE);
    for (const [index, slot] of this.#slots) {
      if (near.includes(index)) continue;
      slot.remove();
      this.#slots.delete(index);
    }
    for (const index of near.filter((index) => !this.#slots.has(index))) {
      const slot = build(index);
      slot.classList.add("slot");
      slot.style.setProperty("--index", String(index));
      slot.dataset.index = String(index);
      const before = this.#slots.get(index - 1);
      if (before) before.after(slot);
      else this.#parent.prepend(slot);
      this.#slots.set(index, slot);
    }
  }

  /** @param {string} attribute Becomes true on one slot, and false on the others. @param {number} chosen */
  mark(attribute, chosen) {
    for (const [index, slot] of this.#slots) slot.setAttribute(attribute, String(index === chosen));
  }

  [Symbol.iterator]() {
    return this.#slots.entries();
  }

  /** @param {number} index */
  at(index) {
    return this.#slots.get(index);
  }

  clear() {
    this.#slots.clear();
    this.#parent.replaceChildren();
  }
}
