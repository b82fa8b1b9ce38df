// The results of a search, and what stands in their place when there are none.

import { search } from "../api.js";
import { card, placeholder } from "../card.js";
import { byId, causeOf, failure, fill, make, notice, part } from "../dom.js";
import { count } from "../format.js";
import { holdings, onStatus, workList } from "../status.js";
import { tell } from "../toast.js";
import { fillForm } from "./form.js";
import { asksForSomething, queryOf } from "./query.js";

/** @typedef {Awaited<ReturnType<typeof search>>} Results */

const PAGE = 60;
const FIRST_SCREEN = 30;
const MOST_HITS = 10_000;

const [view, scroller, list] = [part("search"), part("results-scroller"), part("results")];
const [more, fresh] = [byId("more", HTMLButtonElement), part("fresh")];

/**
 * One search. An answer is shown only while its search is the current one.
 * @typedef {object} Run
 * @property {string} address
 * @property {Query} query
 * @property {Results} [results]
 * @property {Results} [newer] Found while indexing, and held back from under the pointer.
 * @property {boolean} [failed]
 * @property {boolean} [waiting] For an answer.
 * @property {boolean} [outdated] The library has changed since it was last asked.
 */

/** @type {Run | undefined} */
let run;
/** @type {Status | undefined} */
let library;
let scrolled = 0;

/** @param {URL} address */
export function showSearch(address) {
  const query = queryOf(address);
  document.title = [query.text || query.picture || query.words, "VIRE"].filter(Boolean).join(" · ");
  if (view.hidden) {
    view.hidden = false;
    scroller.scrollTop = scrolled;
  }
  if (run?.address === address.href && !run.failed) return;
  for (const id of ["to-results", "to-search"]) byId(id, HTMLAnchorElement).href = address.href;
  fillForm(query);
  start(address.href, query);
}

export function hideSearch() {
  if (!view.hidden) scrolled = scroller.scrollTop;
  view.hidden = true;
}

/** @param {string} address @param {Query} query */
function start(address, query) {
  run = { address, query };
  const asked = asksForSomething(query);
  part("results-tools").hidden = !asked;
  more.hidden = fresh.hidden = true;
  list.ariaBusy = String(asked);
  if (asked) {
    part("summary").textContent = "Searching…";
    // Earlier results stay until the new ones come, which is mostly at once.
    if (!list.children.length) fill(list, ...Array.from({ length: FIRST_SCREEN }, placeholder));
    ask(run);
  } else {
    fill(list);
    part("text").focus();
  }
  showNotice();
}

/** @param {Run} own */
async function ask(own) {
  Object.assign(own, { waiting: true, outdated: false });
  try {
    const wanted = Math.min(MOST_HITS, Math.max(PAGE, own.results?.hits.length ?? 0));
    const results = await search(own.query, 0, wanted);
    if (own === run) own.results?.hits.length ? offer(own, results) : show(own, results);
  } catch (error) {
    if (own === run && !own.results?.hits.length) showFailure(own, error);
  }
  own.waiting = false;
}

/** @param {Run} own @param {Results} results */
function show(own, results) {
  Object.assign(own, { results, newer: undefined, failed: false });
  fill(
    list,
    ...results.hits.map((hit, n) => card(hit, { click: "play", lazy: n >= FIRST_SCREEN })),
  );
  list.ariaBusy = "false";
  fresh.hidden = true;
  scroller.scrollTop = scrolled = 0;
  showTotal(own.query, results);
  showNotice();
}

/** @param {Query} query @param {Results} results */
function showTotal({ group_by = "shot" }, { hits, total }) {
  part("summary").textContent = total ? `${count(total, group_by)}, best first` : "No results";
  more.hidden = hits.length >= total;
}

/** @param {Run} own @param {Results} results */
function offer(own, results) {
  const digest = (/** @type {Results=} */ found) =>
    JSON.stringify([found?.total, found?.hits.map((hit) => [hit.id, hit.match, hit.transcript])]);
  own.newer = digest(results) === digest(own.results) ? undefined : results;
  fresh.hidden = !own.newer;
  showNewerIfUnwatched();
}

function showNewerIfUnwatched() {
  const inUse = scroller.matches(":hover, :focus-within") || scroller.scrollTop > 0;
  const covered = view.hidden || document.querySelector("dialog[open]");
  if (run?.newer && !inUse && !covered && !fresh.matches(":hover")) show(run, run.newer);
}

/** @param {Run} own @param {unknown} error */
function showFailure(own, error) {
  own.failed = true;
  fill(list);
  list.ariaBusy = "false";
  part("summary").textContent = "";
  const retry = () => start(own.address, own.query);
  fill(part("search-notice"), failure("The search failed", error, retry));
}

function showNotice() {
  if (!run || run.failed) return;
  const asked = asksForSomething(run.query);
  const nothingYet = library?.shots === 0 && !run.results?.hits.length;
  const welcome = !asked && !nothingYet && library !== undefined;
  part("welcome").hidden = !welcome;
  part("welcome-library").textContent = library ? holdings(library) : "";
  list.hidden = nothingYet;
  const place = part("search-notice");
  const content = library && nothingYet ? emptyLibrary(library, asked) : noResults(run.results);
  if (content?.outerHTML !== place.firstElementChild?.outerHTML) fill(place, content);
}

/** @param {Status} status @param {boolean} asked */
function emptyLibrary(status, asked) {
  if (status.pending) {
    const advice = asked
      ? "Results will appear here as soon as the first video is ready."
      : "You can search already: results appear as each video is ready.";
    return notice("picture", "Indexing your footage", advice, workList(status));
  }
  const advice = "Add a folder of video from a terminal. This page follows along by itself.";
  const command = make("pre", {}, "vire index FOLDER");
  return notice("picture", "The library is empty", advice, command, workList(status));
}

/** @param {Results} [results] */
function noResults(results) {
  if (!results || results.hits.length) return null;
  const advice = library?.pending
    ? "Indexing is still under way; results will appear here as they are found."
    : "Try fewer or other words, or describe the picture in the search box.";
  return notice("search", "Nothing found", advice);
}

/** @param {Run} own @param {Results} results */
async function showMore(own, results) {
  const next = await search(own.query, results.hits.length, PAGE);
  if (own !== run || own.results !== results) return;
  // Indexing may have moved a hit from one page to the next.
  const seen = new Set(results.hits.map((hit) => hit.id));
  const cards = next.hits
    .filter((hit) => !seen.has(hit.id))
    .map((hit) => card(hit, { click: "play" }));
  own.results = { hits: [...results.hits, ...next.hits], total: next.total };
  list.append(...cards);
  cards[0]?.querySelector("button")?.focus({ preventScroll: true });
  showTotal(own.query, own.results);
}

more.addEventListener("click", () => {
  if (run?.results) showMore(run, run.results).catch((error) => tell(causeOf(error)));
});

fresh.addEventListener("click", () => run?.newer && show(run, run.newer));

onStatus((status, changed) => {
  // The first status may have been read after a search that found less.
  const missed =
    !library && (status.pending > 0 || (run?.results?.total === 0 && status.shots > 0));
  library = status;
  showNotice();
  showNewerIfUnwatched();
  if (!run || !asksForSomething(run.query)) return;
  run.outdated ||= changed || missed;
  if (run.outdated && !run.waiting) ask(run);
});
