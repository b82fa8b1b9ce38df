// The list of videos. Only the rows in sight exist, and only their pages are fetched.

import { keepPlace } from "../address.js";
import { make, part } from "../dom.js";
import { clamp } from "../format.js";
import { declareKeys } from "../keymap.js";
import { listVideos } from "./api.js";
import { placeholderRow, videoRow } from "./row.js";

/** In pixels, as in library.css. */
const ROW = 58;
const [PAGE, SPARE] = [100, 8];

const [scroller, body] = [part("videos-scroller"), part("videos-rows")];
const [above, below] = [0, 1].map(() => make("tr", { class: "spacer", "aria-hidden": "true" }));
body.append(above, below);

/**
 * @typedef {object} Source
 * @property {VideoListing} listing
 * @property {(total: number) => unknown} onTotal
 * @property {(error: unknown) => unknown} onError
 */

/** @type {Source | undefined} */
let source;
let total = 0;
/** By place in the list, as JSON, so that an unchanged row is left alone. @type {Map<number, string>} */
let videos = new Map();
/** The pages that are up to date. @type {Set<number>} */
let fresh = new Set();
/** @type {Map<number, {row: HTMLElement, json?: string}>} */
const drawn = new Map();
let isFetching = false;
/** The scroll position and the row to focus, once there are rows for them. @type {{top?: number, focus?: number}} */
let wanted = {};

/** @param {Source | undefined} next @param {number} [top] */
export function showRows(next, top = 0) {
  [source, videos, wanted] = [next, new Map(), { top }];
  refreshRows();
}

/** The rows on show stay until their successors have come. */
export function refreshRows() {
  fresh = new Set();
  fetchPages();
}

function inSight() {
  const top = wanted.top ?? scroller.scrollTop;
  const first = Math.max(0, Math.floor(top / ROW) - SPARE);
  return [first, Math.ceil((top + scroller.clientHeight) / ROW) + SPARE];
}

/** One request at a time, so that pages which were only scrolled past are never asked for. */
async function fetchPages() {
  const [own, ownFresh] = [source, fresh];
  const page = inSight()
    .map((place) => Math.floor(place / PAGE))
    .find((each) => !fresh.has(each));
  if (isFetching || !own || page === undefined) return;
  isFetching = true;
  try {
    const answer = await listVideos(own.listing, page * PAGE, PAGE);
    if (own === source) take(own, page, answer);
  } catch (error) {
    if (own === source) own.onError(error);
  }
  ownFresh.add(page);
  isFetching = false;
  fetchPages();
}

/** @param {Source} own @param {number} page @param {{videos: ListedVideo[], total: number}} answer */
function take(own, page, answer) {
  total = answer.total;
  for (const [n, video] of answer.videos.entries())
    videos.set(page * PAGE + n, JSON.stringify(video));
  part("videos-table").ariaRowCount = String(total + 1);
  own.onTotal(total);
  settle();
}

/** A list can be scrolled only once it has its rows, and is on show. */
function settle() {
  draw();
  if (wanted.top === undefined || !scroller.clientHeight) return;
  scroller.scrollTop = wanted.top;
  wanted.top = undefined;
  draw();
}

function draw() {
  const [first, end] = inSight().map((place) => Math.min(place, total));
  const focused = placeOfFocus();
  for (const [place, { row, json }] of drawn) {
    if (place >= first && place < end && json === videos.get(place)) continue;
    if (place === focused && place >= first && place <= end)
      wanted.focus ??= Math.min(place, total - 1);
    row.remove();
    drawn.delete(place);
  }
  let previous = /** @type {HTMLElement} */ (above);
  for (let place = first; place < end; place++) {
    const row = drawn.get(place)?.row ?? addRow(place, previous);
    previous = row;
  }
  above.style.height = `${first * ROW}px`;
  below.style.height = `${(total - end) * ROW}px`;
  const link = drawn.get(wanted.focus ?? -1)?.row.querySelector("a.name");
  if (!(link instanceof HTMLElement)) return;
  wanted.focus = undefined;
  link.focus({ preventScroll: true });
}

/** @param {number} place @param {Element} previous */
function addRow(place, previous) {
  const json = videos.get(place);
  const row = json ? videoRow(JSON.parse(json)) : placeholderRow();
  row.ariaRowIndex = String(place + 2);
  previous.after(row);
  drawn.set(place, { row, json });
  return row;
}

const placeOfFocus = () => [...drawn].find(([, { row }]) => row.matches(":focus-within"))?.[0];

/** @param {KeyboardEvent} event */
function move({ key }) {
  const rows = Math.floor(scroller.clientHeight / ROW) - 1;
  const steps = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -rows,
    PageDown: rows,
    Home: -total,
    End: total,
  };
  const from = placeOfFocus();
  const to = clamp(
    from === undefined ? 0 : from + steps[/** @type {"Home"} */ (key)],
    0,
    total - 1,
  );
  wanted.focus = to;
  scroller.scrollTop = clamp(scroller.scrollTop, (to - rows + 1) * ROW, to * ROW);
  draw();
}

function follow() {
  if (!source || (wanted.top !== undefined && !fresh.size)) return;
  settle();
  fetchPages();
  keepPlace({ top: scroller.scrollTop });
}

scroller.addEventListener("scroll", follow, { passive: true });
new ResizeObserver(follow).observe(scroller);

const onRow = (/** @type {Element} */ target) => target.closest("#videos-rows tr");

declareKeys("The library", part("library-view"), [
  {
    keys: ["ArrowDown"],
    label: "To the list of videos",
    run: move,
    when: (target) => target.matches("body, #text, #videos-filter"),
    typing: true,
  },
  {
    keys: ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"],
    label: "From video to video",
    run: move,
    when: onRow,
  },
  {
    keys: ["Delete"],
    label: "Remove the video from the index",
    run: () => document.activeElement?.closest("tr")?.querySelector("button")?.click(),
    when: onRow,
  },
]);
