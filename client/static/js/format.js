/** As m:ss, or h:mm:ss. @param {number} seconds */
export function clock(seconds) {
  const whole = Math.floor(Math.max(0, seconds) + 0.001);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/** Sound has no frames, and so no timecode. @param {Shot} shot */
export const timecode = (shot) => shot.timecode ?? clock(shot.start);

/** @param {number} seconds */
export function length(seconds) {
  if (seconds < 9.95) return `${seconds.toFixed(1)} s`;
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return `${(seconds / 3600).toLocaleString("en", { maximumFractionDigits: 1 })} h`;
}

/** @param {number} number @param {string} noun */
export const count = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A concept's name as words. @param {string} name */
export const spaced = (name) => name.replaceAll("-", " ");

/** @param {number} value @param {number} lowest @param {number} highest */
export const clamp = (value, lowest, highest) => Math.max(lowest, Math.min(value, highest));

/**
 * The index of the last span that has begun by `time`, or -1.
 * @param {{start: number}[]} spans In order of their starts.
 * @param {number} time
 */
export function indexAt(spans, time) {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle].start <= time + 0.005) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
