// Bars in groups, as SVG. Widths are percentages, so a plot fits its place without scaling its text.

import { make } from "../dom.js";

/** @typedef {{series: number, value: number | null, low?: number | null, high?: number | null, title: string}} Bar */
/** @typedef {{label: string, bars: Bar[]}} Group */
/** @typedef {{ticks: number[], label: (tick: number) => string}} Axis */

const [TOP, HEIGHT, FOOT, SLANTED_FOOT] = [8, 150, 22, 64];
const COLOURS = 8;
const [MOST_LABELS, LONGEST_LABEL] = [40, 14];
// The part of a group's width that its bars fill.
const FILLED = 0.7;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {number} series */
const colourOf = (series) => `series-${series % COLOURS}`;
/** @param {number} share */
const across = (share) => `${(100 * share).toFixed(3)}%`;

/** Round numbers from zero to at least `highest`. @param {number} highest @param {number[]} steps */
export function ticksTo(highest, steps) {
  const step = steps.find((each) => highest <= 5 * each) ?? Math.ceil(highest / 5);
  const count = Math.max(1, Math.ceil(highest / step - 1e-9));
  return Array.from({ length: count + 1 }, (_, n) => Number((n * step).toFixed(6)));
}

/** @param {string} description @param {Group[]} groups @param {Axis} axis @param {number} room In letters. */
export function barPlot(description, groups, { ticks, label }, room) {
  const y = (/** @type {number} */ value) => TOP + HEIGHT * (1 - value / Math.max(...ticks));
  const slanted = groups.some((group) => (group.label.length + 1) * groups.length > room);
  const every = Math.ceil(groups.length / MOST_LABELS);
  const grid = ticks.flatMap((tick) => [
    draw("line", { class: "grid", x2: "100%", y1: y(tick), y2: y(tick) }),
    draw("text", { x: -6, y: y(tick) + 4, "text-anchor": "end" }, label(tick)),
  ]);
  const marks = groups.flatMap(({ label: name, bars }, n) => {
    const width = FILLED / groups.length / bars.length;
    const left = (n + (1 - FILLED) / 2) / groups.length;
    const drawn = bars.flatMap((bar, k) => drawBar(bar, left + k * width, width, y));
    return n % every ? drawn : [...drawn, drawName(name, (n + 0.5) / groups.length, slanted)];
  });
  const height = TOP + HEIGHT + (slanted ? SLANTED_FOOT : FOOT);
  const svg = { role: "img", "aria-label": description, width: "100%", height };
  return make("div", { class: "plot" }, draw("svg", svg, ...grid, ...marks));
}

/** @param {Bar} bar @param {number} left @param {number} width @param {(value: number) => number} y */
function drawBar({ series, value, low, high, title }, left, width, y) {
  if (value === null) return [];
  // A zero stays in sight, and so differs from a value that is missing.
  const height = Math.max(1.5, y(0) - y(value));
  const box = { x: across(left + 0.04 * width), width: across(0.92 * width), height };
  const bar = draw(
    "rect",
    { class: colourOf(series), ...box, y: y(0) - height },
    draw("title", {}, title),
  );
  if (low == null || high == null) return [bar];
  const whisker = draw("path", { class: "whisker", d: `M-5 ${y(low)}h10m-5 0V${y(high)}m-5 0h10` });
  return [bar, draw("svg", { x: across(left + width / 2) }, whisker)];
}

/** @param {string} name @param {number} middle @param {boolean} slanted */
function drawName(name, middle, slanted) {
  const short = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
  /** @type {Record<string, string | number>} */
  const pose = slanted
    ? { "text-anchor": "end", transform: "translate(3 12) rotate(-40)" }
    : { "text-anchor": "middle", y: 16 };
  return draw("svg", { x: across(middle), y: TOP + HEIGHT }, draw("text", pose, short));
}

/** @param {number} series */
export function swatch(series) {
  const square = draw("rect", { class: colourOf(series), width: 10, height: 10, rx: 2 });
  return draw("svg", { class: "swatch", width: 10, height: 10, "aria-hidden": "true" }, square);
}

/** A bar for a table's cell. @param {number} share @param {number | null} series */
export function shareBar(share, series) {
  const colour = series === null ? "share" : colourOf(series);
  const bar = draw("rect", { class: colour, width: across(share), height: 10, rx: 2 });
  return draw("svg", { width: "100%", height: 10, "aria-hidden": "true" }, bar);
}
