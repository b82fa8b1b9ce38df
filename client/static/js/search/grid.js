// A list of any length laid out in rows, of which only those near the window exist.

import { indexAt } from "../format.js";
import { thumbnailSize } from "../size.js";
import { afterThumbnails } from "../thumbnail.js";

// In pixels. The style sheet agrees with the heights.
const [GAP, CAPTION, WORDS, SEQUENCE_INSET] = [10, 27, 36, 6];

/** @template Entry */
export class Grid {
  /** @type {Entry[]} */
  #entries = [];
  /** @type {Map<Entry, HTMLElement>} */
  #drawn = new Map();
  /** Where each row starts, and where one more would. */
  #rows = [{ start: 0 }];
  #span = 1;
  #perRow = 1;
  #width = 0;
  /** Without words. */
  #rowHeight = Infinity;
  #scroller;
  #list;
  #client;

  /**
   * @param {HTMLElement} scroller @param {HTMLElement} list
   * @param {object} client
   * @param {(entry: Entry) => HTMLElement} client.build
   * @param {(entry: Entry) => unknown} client.hasWords
   * @param {() => void} client.moved Called after scrolling, and after a change of layout.
   */
  constructor(scroller, list, client) {
    this.#scroller = scroller;
    this.#list = list;
    this.#client = client;
    scroller.addEventListener("scroll", () => this.#follow(), { passive: true });
    // The arrow keys need a neighbour to go to, however fast they repeat.
    list.addEventListener("focusin", () => queueMicrotask(() => this.#draw(0, true)));
    new ResizeObserver(() => this.rearrange()).observe(scroller);
  }

  /** @param {Entry[]} entries @param {number} span Pictures in each. @param {Place} [place] */
  replace(entries, span, place) {
    this.#span = span;
    this.#drawn.clear();
    this.#list.replaceChildren();
    this.#lay(entries);
    this.#scrollTo(place);
    // What is in sight is painted first.
    this.#draw(0);
    afterThumbnails().then(() => this.#follow());
  }

  /** Keeps the first entry in sight where it is. @param {Entry[]} entries */
  rearrange(entries = this.#entries) {
    if (!this.#list.clientWidth) return;
    const [place, before] = [this.place, this.#rows[this.#rowOf(this.place.index)]?.start];
    this.#lay(entries);
    if (this.#rows[this.#rowOf(place.index)]?.start !== before) this.#scrollTo(place);
    this.#follow();
  }

  /** @returns {Place} */
  get place() {
    const row = this.#rowAt(this.#top);
    return {
      index: row * this.#perRow,
      offset: this.#scroller.scrollTop && this.#top - this.#rows[row].start,
    };
  }

  /** How many entries lie above the window's lower edge, or `screens` further down. */
  reached(screens = 0) {
    const row = this.#rowAt(this.#top + (1 + screens) * this.#scroller.clientHeight);
    return Math.min(this.#entries.length, (row + 1) * this.#perRow);
  }

  /** How many entries lie in the rows that fit in the window whole, or with `partly` at all. */
  screenful(partly = false) {
    const rows = this.#scroller.clientHeight / this.#rowHeight;
    return this.#perRow * Math.max(1, partly ? Math.ceil(rows) : Math.floor(rows));
  }

  /** @param {number} index */
  elementAt(index) {
    this.#draw(0, true, index);
    return this.#drawn.get(this.#entries[index]);
  }

  /** The index of the entry that has the focus, or -1. */
  get focused() {
    const found = [...this.#drawn].find(([, element]) => element.contains(document.activeElement));
    return found ? this.#entries.indexOf(found[0]) : -1;
  }

  get #top() {
    return this.#scroller.scrollTop - this.#list.offsetTop;
  }

  /** @param {number} index */
  #rowOf = (index) => Math.floor(index / this.#perRow);

  /** @param {number} y */
  #rowAt = (y) => Math.max(0, indexAt(this.#rows, y));

  /** @param {Place} [place] */
  #scrollTo(place) {
    const row = place && this.#rows[Math.min(this.#rowOf(place.index), this.#rows.length - 1)];
    const moved = row && (place.index || place.offset);
    this.#scroller.scrollTop = moved ? this.#list.offsetTop + row.start + place.offset : 0;
  }

  /** @param {Entry[]} entries */
  #lay(entries) {
    const [room, span] = [this.#list.clientWidth + GAP, this.#span];
    this.#entries = entries;
    this.#perRow = Math.max(1, Math.round(room / (thumbnailSize() + GAP) / span));
    this.#width = room / this.#perRow - GAP;
    const inset = span > 1 ? SEQUENCE_INSET : 0;
    const picture = (((this.#width - inset * (span + 1)) / span) * 9) / 16;
    this.#rowHeight = Math.round(picture) + inset + CAPTION + GAP;
    this.#rows = [{ start: 0 }];
    let start = 0;
    for (let n = 0; n < entries.length; n += this.#perRow) {
      const words = entries.slice(n, n + this.#perRow).some(this.#client.hasWords);
      start += this.#rowHeight + (words ? WORDS : 0);
      this.#rows.push({ start });
    }
    this.#list.style.height = `${start}px`;
    this.#list.style.setProperty("--entry-width", `${this.#width}px`);
    this.#list.style.setProperty("--span", String(span));
  }

  #follow() {
    if (!this.#list.clientWidth) return;
    this.#draw(this.#scroller.clientHeight);
    this.#client.moved();
  }

  /** The indexes in sight or within `margin` pixels of it, and the rows beside `kept`. @param {number} margin @param {number} kept */
  #near(margin, kept) {
    const bottom = this.#top + this.#scroller.clientHeight;
    const spans = [[this.#rowAt(this.#top - margin), this.#rowAt(bottom + margin)]];
    if (kept >= 0) spans.push([Math.max(0, this.#rowOf(kept) - 1), this.#rowOf(kept) + 1]);
    return spans.flatMap(([first, last]) => {
      const [from, to] = [
        first * this.#perRow,
        Math.min((last + 1) * this.#perRow, this.#entries.length),
      ];
      return Array.from({ length: to - from }, (_, n) => from + n);
    });
  }

  /** @param {number} margin @param {boolean} [adding] Nothing is taken out. @param {number} [kept] */
  #draw(margin, adding = false, kept = this.focused) {
    const present = adding
      ? [...this.#drawn.keys()].map((entry) => this.#entries.indexOf(entry))
      : [];
    const near = [...new Set([...present, ...this.#near(margin, kept)])].sort((a, b) => a - b);
    const wanted = new Set(near.map((index) => this.#entries[index]));
    for (const [entry, element] of this.#drawn) {
      if (wanted.has(entry)) continue;
      element.remove();
      this.#drawn.delete(entry);
    }
    // Those that stay are not moved in the document, and so keep the focus.
    let next = this.#list.firstElementChild;
    for (const index of near) {
      const element = this.#placed(index);
      if (element === next) next = element.nextElementSibling;
      else this.#list.insertBefore(element, next);
    }
  }

  /** @param {number} index */
  #placed(index) {
    const entry = this.#entries[index];
    const element = this.#drawn.get(entry) ?? this.#client.build(entry);
    this.#drawn.set(entry, element);
    element.style.left = `${(index % this.#perRow) * (this.#width + GAP)}px`;
    element.style.top = `${this.#rows[this.#rowOf(index)].start}px`;
    element.ariaPosInSet = String(index + 1);
    element.ariaSetSize = "-1";
    return element;
  }
}
