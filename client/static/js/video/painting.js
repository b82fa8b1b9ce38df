// Draws the lanes. A canvas costs the same at five shots and at five thousand.

import { make } from "../dom.js";
import { clamp, clock, indexAt } from "../format.js";
import { RULER } from "./lanes.js";
import { pictureOf } from "./pictures.js";

const COLOURS = /** @type {const} */ ([
  "panel",
  "raised",
  "line",
  "well",
  "text",
  "muted",
  "focus",
  "accent-wash",
]);
const STEPS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600];
/** In pixels. */
const [BETWEEN_MARKS, NARROWEST_LABEL, CUTS] = [80, 12, 6];

/** @typedef {Record<(typeof COLOURS)[number], string>} Palette */

/** The theme's colours, which only an element can resolve. @param {Element} within @returns {Palette} */
export function paletteOf(within) {
  const probe = within.appendChild(make("span"));
  const pairs = COLOURS.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return Object.fromEntries(pairs);
}

export class Painter {
  /** @param {CanvasRenderingContext2D} context @param {Sight} sight @param {Palette} palette */
  constructor(context, sight, palette) {
    this.context = context;
    this.sight = sight;
    this.palette = palette;
    context.font = "11px Inter, system-ui, sans-serif";
    context.textBaseline = "middle";
  }

  /** @param {Lane[]} lanes @param {number} aspect Of the picture. */
  paint(lanes, aspect) {
    this.#ruler();
    let top = RULER;
    for (const lane of lanes) {
      if (lane.items[0].shot?.thumbnail) this.#filmstrip(lane, top + 1, aspect);
      else if (lane.kind === "concept") this.#bars(lane, top + 5, lane.height - 10);
      else this.#bars(lane, top + 2, lane.height - 4);
      top += lane.height;
    }
  }

  /** @param {number} time @param {number} height @param {keyof Palette} colour */
  cursor(time, height, colour) {
    this.#fill(colour, Math.round(this.#x(time)) - 1, 0, 2, height);
  }

  /** @param {number} time */
  #x = (time) => (time - this.sight.start) * this.sight.scale;

  /** @param {keyof Palette} colour @param {[number, number, number, number]} box */
  #fill(colour, ...box) {
    this.context.fillStyle = this.palette[colour];
    this.context.fillRect(...box);
  }

  #ruler() {
    const { start, scale, width } = this.sight;
    const step = STEPS.find((each) => each * scale >= BETWEEN_MARKS) ?? BETWEEN_MARKS / scale;
    for (let n = Math.floor(start / step); this.#x(n * step) < width; n++) {
      const [time, x] = [n * step, Math.round(this.#x(n * step))];
      this.#fill("line", x, 8, 1, RULER - 8);
      this.context.fillStyle = this.palette.muted;
      const tenths = step < 1 ? `.${Math.round(time * 10) % 10}` : "";
      this.context.fillText(clock(time) + tenths, x + 5, RULER / 2 + 2);
    }
  }

  /** Those in sight, with their edges in pixels. @param {LaneItem[]} items */
  *#placed(items) {
    for (const item of items) {
      const [left, right] = [this.#x(item.start), this.#x(item.end)];
      if (left > this.sight.width) return;
      if (right > 0)
        yield { item, left: Math.max(left, 0), right: Math.min(right, this.sight.width + 1) };
    }
  }

  /** @param {Lane} lane @param {number} top @param {number} height */
  #bars({ kind, items }, top, height) {
    const { context } = this;
    const colour = /** @type {const} */ ({
      scenes: "accent-wash",
      shots: "raised",
      text: "raised",
      concept: "muted",
      matches: "focus",
    })[kind];
    let reached = -1;
    for (const { item, left, right } of this.#placed(items)) {
      if (right <= reached + 1 && right - left < 2) continue;
      const width = Math.max(1, right - left - (right - left > 3 ? 1 : 0));
      const isLabelled = item.strength === undefined && width > NARROWEST_LABEL;
      reached = right;
      context.globalAlpha = item.strength === undefined ? 1 : 0.3 + 0.6 * item.strength;
      this.#fill(kind === "text" && !isLabelled ? "line" : colour, left, top, width, height);
      context.globalAlpha = 1;
      if (isLabelled) this.#label(item, left + 4, top + height / 2 + 1, width - 8);
    }
  }

  /** @param {LaneItem} item @param {number} left @param {number} middle @param {number} room */
  #label({ text, short }, left, middle, room) {
    const widthOf = (/** @type {string} */ words) => this.context.measureText(words).width;
    let label = widthOf(text) > room ? (short ?? text) : text;
    const letters = [...label];
    let kept = Math.floor((letters.length * room) / widthOf(label));
    while (!short && widthOf(label) > room && kept > 1)
      label = `${letters.slice(0, --kept).join("").trim()}…`;
    this.context.fillStyle = this.palette.text;
    if (widthOf(label) <= room + 4) this.context.fillText(label, left, middle);
  }

  /** Each shot's own picture where there is room, and else an even sample with the cuts beneath. */
  #filmstrip(
    /** @type {Lane} */ { items, height: whole },
    /** @type {number} */ top,
    /** @type {number} */ aspect,
  ) {
    const height = whole - 3 - CUTS;
    const tile = height * clamp(aspect, 0.5, 2.4);
    const duration = items[items.length - 1].end;
    const hasRoom = (duration * this.sight.scale) / items.length >= tile / 2;
    if (!hasRoom) this.#sample(items, top, tile, height);
    let reached = -2;
    for (const { item, left, right } of this.#placed(items)) {
      if (hasRoom) this.#shot(item, Math.min(right, this.#x(item.end) - 2), top, tile, height);
      if (left - reached < 2) continue;
      reached = left;
      if (item.start >= this.sight.start)
        this.#fill("muted", Math.round(left), top + height + 1, 1, CUTS - 1);
    }
  }

  /** @param {LaneItem} item @param {number} right @param {number} top @param {number} tile @param {number} height */
  #shot({ start, shot }, right, top, tile, height) {
    const begins = this.#x(start);
    const first = begins + Math.max(0, Math.floor(-begins / tile)) * tile;
    for (let x = first; x < right; x += tile)
      this.#tile(shot, x, top, Math.min(tile, right - x), height, x === begins);
  }

  /** @param {LaneItem[]} items @param {number} top @param {number} tile @param {number} height */
  #sample(items, top, tile, height) {
    const { start, scale, width } = this.sight;
    for (let x = -((start * scale) % tile); x < width; x += tile) {
      const { shot } = items[Math.max(0, indexAt(items, start + (x + tile / 2) / scale))];
      this.#tile(shot, x, top, tile - 1, height, true);
    }
  }

  /**
   * A narrow tile shows part of the picture, never a squeezed one.
   * @param {PlacedShot | undefined} shot @param {number} x @param {number} top
   * @param {number} width @param {number} height @param {boolean} centred
   */
  #tile(shot, x, top, width, height, centred) {
    this.#fill("well", x, top, width, height);
    const image = shot && pictureOf(shot);
    if (!image) return;
    const part = Math.min(image.naturalWidth, (width * image.naturalHeight) / height);
    const from = centred ? (image.naturalWidth - part) / 2 : 0;
    const shown = (part * height) / image.naturalHeight;
    this.context.drawImage(image, from, 0, part, image.naturalHeight, x, top, shown, height);
  }
}
