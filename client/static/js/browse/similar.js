// Below the row: the shots most like those in it, in columns or by video.

import { browse } from "../api.js";
import { Cache } from "../cache.js";
import { card, placeholder } from "../card.js";
import { fill, make, part } from "../dom.js";
import { count } from "../format.js";
import { onStatus } from "../status.js";
import { around, reach, Slots } from "./board.js";

/** @typedef {{levels: string[], view: string}} Settings */

const ROWS = 8;
const MOST_COLUMNS = 25;

const [track, videoRows] = [part("track"), part("video-rows")];
const slots = new Slots(part("columns"));
/** @type {Cache<Column>} */
const columns = new Cache(600);
/** @type {WeakSet<HTMLElement>} */
const filled = new WeakSet();
let latest = 0;

onStatus((_, changed) => changed && columns.clear());

/** @param {Settings} settings */
export function clearSimilar({ levels, view }) {
  latest++;
  slots.clear();
  fill(videoRows);
  part("columns").hidden = view === "videos";
  track.dataset.concepts = String(levels.includes("conceptual"));
  track.style.setProperty("--rows", String(ROWS));
}

/** Holds the columns' places while the row moves. @param {Settings} settings @param {number} middle */
export function drawSimilar({ view }, middle) {
  if (view === "videos") return;
  slots.update(() => {
    const empty = make("ol", {}, ...Array.from({ length: ROWS }, placeholder));
    return make("div", {}, make("div", { class: "concepts" }), empty);
  });
  slots.mark("data-current", middle);
}

/** Fills them, with at most one request. @param {Shot[]} shots @param {Settings} settings @param {number} middle */
export async function loadSimilar(shots, { levels, view }, middle) {
  const own = ++latest;
  // One beyond each edge, so that a step along the row finds its column there.
  const steps = Math.min(reach() + 1, MOST_COLUMNS >> 1);
  const indexes = around(steps);
  /** @type {ReturnType<typeof browse> | undefined} */
  let asked;
  const columnOf = (/** @type {Shot} */ { id }) =>
    columns.get(`${id} ${levels}`, async () => {
      asked ??= browse(shots[middle].id, levels, 2 * steps + 1, ROWS);
      return (await asked).get(id) ?? { concepts: {}, hits: [] };
    });
  const found = await Promise.all(
    indexes.map(async (index) => {
      const slot = slots.at(index);
      const column = await columnOf(shots[index]);
      if (slot && !filled.has(slot)) fillColumn(slot, column, levels);
      return Math.abs(index - middle) <= reach() ? column.hits : [];
    }),
  );
  if (view === "videos" && own === latest) showByVideo(found.flat(), levels);
}

/** @param {string[]} levels */
function nothingAlike(levels) {
  const advice =
    levels.join() === "lexical"
      ? "No words in common with other shots. Switch on Visual."
      : "Nothing alike was found. Try other levels, or another shot.";
  return make("p", { class: "hint" }, advice);
}

/** @param {HTMLElement} slot @param {Column} column @param {string[]} levels */
function fillColumn(slot, { concepts, hits }, levels) {
  const tags = Object.entries(concepts).map(([concept, present]) => {
    const name = concept.replaceAll("-", " ");
    return make("span", { class: present ? "tag present" : "tag" }, present ? name : `not ${name}`);
  });
  const cards = hits.map((hit) => card(hit, { click: "browse" }));
  const list = hits.length ? make("ol", {}, ...cards) : nothingAlike(levels);
  fill(slot, make("div", { class: "concepts" }, ...tags), list);
  filled.add(slot);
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
  if (shown.innerHTML !== videoRows.innerHTML) fill(videoRows, ...shown.children);
}

/** @param {PlacedShot[]} hits */
function videoRow(hits) {
  const inOrder = hits.toSorted((a, b) => a.start - b.start);
  const tally = make("p", { class: "hint" }, count(hits.length, "similar shot"));
  return make(
    "li",
    {},
    make("header", {}, make("h2", {}, hits[0].video.name), tally),
    make("ol", {}, ...inOrder.map((hit) => card(hit, { click: "browse", lazy: true }))),
  );
}
