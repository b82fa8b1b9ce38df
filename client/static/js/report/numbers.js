// How each kind of figure is written, and the axis that it gets.

import { clock } from "../format.js";
import { ticksTo } from "./plot.js";

const ROUND = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10];
const ROUND_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 180, 300, 600, 900, 1800, 3600];

/** @type {Record<Measure["unit"], (value: number) => string>} */
const WRITERS = {
  precision: (value) => value.toFixed(3),
  count: (value) => value.toFixed(2),
  share: (value) => `${Math.round(100 * value)}%`,
  seconds: (value) => clock(Math.round(value)),
};

/** @param {Measure} measure @param {number | null} value */
export function written({ unit }, value) {
  if (value === null) return "–";
  return (value < 0 ? "−" : "") + WRITERS[unit](Math.abs(value));
}

/** @param {Measure} measure @param {{low: number | null, high: number | null}} interval */
export const range = (measure, { low, high }) =>
  low === null ? "–" : `${written(measure, low)} to ${written(measure, high)}`;

/** @param {number} p */
export const chance = (p) => (p < 0.001 ? "< 0.001" : p.toFixed(3));

/** @param {Measure} measure @param {(number | null)[]} values */
export function axisFor({ unit }, values) {
  const highest = Math.max(0, ...values.map(Number)) || 1;
  const ticks = ticksTo(highest, unit === "seconds" ? ROUND_SECONDS : ROUND);
  return { ticks, label: unit === "seconds" || unit === "share" ? WRITERS[unit] : String };
}
