// Below the row: the shots most like those in it, in columns or by video.

import { may } from "../allowed.js";
import { card, placeholder } from "../card.js";
import { fill, make, part } from "../dom.js";
import { count, spaced } from "../format.js";
import { afterThumbnails, fetchAhead } from "../thumbnail.js";
import { around, reach, Slots } from "./board.js";
import { columnsOf, knownColumn, ROWS } from "./columns.js";

/** @typedef {{levels: string[], view: string}} Settings */

/** Columns beyond each edge: once fewer than the first are there, up to the second are fetched. */
const [FEWEST_AHEAD, MOST_AHEAD] = [3, 6];

const [track, videoRows] = [part("track"), part("video-rows")];
const slots = new Slots(part("columns"));
/** @type {WeakSet<HTMLElement>} */
const filled = new WeakSet();
let latest = 0;

/** @param {Settings} settings */
export function clearSimilar({ levels, view }) {
  latest++;
  slots.clear();
  fill(videoRows);
  part("columns").hidden = view === "videos";
  track.dataset.concepts = String(levels.includes("conceptual"));
  track.style.setProperty("--rows", String(ROWS));
}

/** Holds the columns' places while the row moves, and fills those that are known. @param {Shot[]} shots @param {Settings} settings @param {number} middle */
export function drawSimilar(shots, { levels, view }, middle) {
  if (view === "videos") return;
  slots.update(() => {
    const empty = make("ol", {}, ...Array.from({ length: ROWS }, placeholder));
    return make("div", {}, make("div", { class: "concepts" }), empty);
  });
  slots.mark("data-current", middle);
  fillKnown(shots, levels);
}

/** @param {Shot[]} shots @param {string[]} levels */
function fillKnown(shots, levels) {
  const known = [...slots].filter(
    ([n, slot]) => !filled.has(slot) && knownColumn(shots[n], levels),
  );
  const places = [...(known[0]?.[1].querySelectorAll(".card") ?? [])];
  const inSight = places.filter((place) => place.getBoundingClientRect().top < innerHeight).length;
  for (const [index, slot] of known) {
    const show = (/** @type {Column} */ column) => {
      if (!filled.has(slot)) fillColumn(slot, column, levels, inSight);
    };
    // Whoever asked for it tells of a failure.
    knownColumn(shots[index], levels)?.then(show, () => {});
  }
}

/** Fills those in sight. @param {Shot[]} shots @param {Settings} settings */
export async function loadSimilar(shots, { levels, view }) {
  const own = ++latest;
  const found = await columnsOf(
    around(reach()).map((index) => shots[index]),
    levels,
  );
  if (own !== latest) return;
  if (view === "videos")
    showByVideo(
      found.flatMap(({ hits }) => hits),
      levels,
    );
  else fillKnown(shots, levels);
}

/** So that a step along the row finds its column and its pictures there. @param {Shot[]} shots @param {Settings} settings @param {number} middle */
export async function loadAhead(shots, { levels }, middle) {
  const own = latest;
  await afterThumbnails();
  const [left, right] = [Math.max(0, middle - reach()), middle + reach() + 1];
  const sides = [
    (/** @type {number} */ width) => shots.slice(right, right + width),
    (/** @type {number} */ width) => shots.slice(Math.max(0, left - width), left),
  ];
  for (const side of sides) {
    if (own !== latest) return;
    const enough = side(FEWEST_AHEAD).every((shot) => knownColumn(shot, levels));
    const ahead = side(enough ? FEWEST_AHEAD : MOST_AHEAD);
    fetchAhead([...ahead, ...(await columnsOf(ahead, levels)).flatMap(({ hits }) => hits)]);
    if (own === latest) fillKnown(shots, levels);
  }
}

/** @param {string[]} levels */
function nothingAlike(levels) {
  const advice =
    levels.join() === "lexical" && may("visual")
      ? "No words in common with other shots. Switch on Visual."
      : "Nothing alike was found. Try other levels, or another shot.";
  return make("p", { class: "hint" }, advice);
}

/** The first `inSight` cards are painted first. @param {HTMLElement} slot @param {Column} column @param {string[]} levels @param {number} inSight */
async function fillColumn(slot, { concepts, hits }, levels, inSight) {
  const tags = Object.entries(concepts).map(([name, present]) =>
    make("span", { class: present ? "present" : null }, `${present ? "" : "not "}${spaced(name)}`),
  );
  const cardOf = (/** @type {PlacedShot} */ hit) => card(hit, { click: "browse" });
  const list = hits.length
    ? make("ol", {}, ...hits.slice(0, inSight).map(cardOf))
    : nothingAlike(levels);
  fill(slot, make("div", { class: "concepts" }, ...tags), list);
  filled.add(slot);
  await afterThumbnails();
  if (slot.isConnected) list.append(...hits.slice(inSight).map(cardOf));
}

/** @param {PlacedShot[]} hits @param {string[]} levels */
function showByVideo(hits, levels) {
  const distinct = new Map(hits.map((hit) => [hit.id, hit])).values();
  const rows = [...Map.groupBy(distinct, (hit) => hit.video.id).values()];
  rows.sort((a, b) => b.length - a.length || a[0].video.id - b[0].video.id);
  const shown = make(
    "ol",
    {},
    ...(rows.length ? rows.map(videoRow) : [make("li", {}, nothingAlike(levels))]),
  );
  // Rows that stay the same keep their focus and their place.
  const listed = (/** @type {Element} */ list) =>
    [...list.querySelectorAll(".card")].map((own) => own.getAttribute("data-shot")).join();
  if (!rows.length || listed(shown) !== listed(videoRows)) fill(videoRows, ...shown.children);
}

/** @param {PlacedShot[]} hits */
function videoRow(hits) {
  const inOrder = hits.toSorted((a, b) => a.start - b.start);
  const tally = make("p", { class: "hint" }, count(hits.length, "similar shot"));
  return make(
    "li",
    {},
    make("header", {}, make("h2", {}, hits[0].video.name), tally),
    make("ol", {}, ...inOrder.map((hit) => card(hit, { click: "browse" }))),
  );
}
