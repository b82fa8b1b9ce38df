// What the timeline shows, lane by lane.

import { capital, clock, count, indexAt, length, spaced } from "../format.js";

/** In pixels. */
export const RULER = 26;
const HEIGHTS = { scenes: 22, shots: 64, text: 22, matches: 16, concept: 16 };

/** @param {Lane["kind"]} kind @param {string} name @param {LaneItem[]} items @returns {Lane} */
const lane = (kind, name, items) => ({ kind, name, items, height: HEIGHTS[kind] });

/**
 * @param {Footage} footage @param {Segment[]} said
 * @param {PlacedShot[]} hits Best first. @param {number} mostConcepts
 */
export function lanesOf({ video, shots, scenes, written, concepts }, said, hits, mostConcepts) {
  const isHeard = video.kind === "sound";
  const ofScenes = scenes.map(({ number, start, end, shots: own }) => {
    return {
      start,
      end,
      text: `Scene ${number} · ${count(own.length, "shot")}`,
      short: `${number}`,
    };
  });
  const ofShots = shots.map((shot, n) => {
    return {
      ...spanOf(shot),
      shot,
      text: `${isHeard ? "Part" : "Shot"} ${n + 1} · ${length(shot.end - shot.start)}`,
    };
  });
  const matches = hits.map((hit, n) => {
    return { ...spanOf(hit), text: `Match ${n + 1}`, strength: 1 - n / hits.length };
  });
  // A concept that is there throughout tells no moment from another.
  const isThroughout = (/** @type {ConceptPresence} */ { spans }) =>
    Number(spans.some(({ start, end }) => end - start > 0.9 * video.duration));
  const telling = concepts.toSorted((one, other) => isThroughout(one) - isThroughout(other));
  return [
    lane("scenes", "Scenes", isHeard ? [] : ofScenes),
    {
      ...lane("shots", isHeard ? "Parts" : "Shots", ofShots),
      ...(isHeard && { height: HEIGHTS.text }),
    },
    lane(
      "matches",
      "Matches",
      matches.sort((one, other) => one.start - other.start),
    ),
    lane("text", "Transcript", said),
    lane("text", "On screen", written),
    ...telling.slice(0, mostConcepts).map(conceptLane),
  ].filter(({ items }) => items.length);
}

/** @param {Span} span */
const spanOf = ({ start, end }) => ({ start, end });

/** @param {ConceptPresence} concept @returns {Lane} */
function conceptLane({ name, spans }) {
  const title = capital(spaced(name));
  const items = spans.map(({ start, end, confidence }) => {
    const text = `${title}, ${Math.round(100 * confidence)}%`;
    return { start, end, text, strength: 2 * confidence - 1 };
  });
  return lane("concept", title, items);
}

/** @param {Lane[]} lanes */
export const heightOf = (lanes) => lanes.reduce((sum, { height }) => sum + height, RULER);

/** The time, and what a lane holds at it. @param {Lane[]} lanes @param {number} time @param {number} y */
export function describeAt(lanes, time, y) {
  const found = lanes.find((_, n) => y >= RULER && y < heightOf(lanes.slice(0, n + 1)));
  const begun = found?.items.slice(0, indexAt(found.items, time) + 1) ?? [];
  const texts = begun.filter(({ end }) => end > time).map(({ text }) => text);
  return `${clock(time)}  ${texts.slice(-3).join(" · ")}`.trim();
}
