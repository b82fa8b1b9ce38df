// The search view: it runs the search that the address names, and keeps it fresh while indexing.

import { keptPlace } from "../address.js";
import { byId, failure, fill, part, topDialog } from "../dom.js";
import { clearSelection } from "../selection.js";
import { onStatus } from "../status.js";
import { adopt, takeSubmission } from "./draft.js";
import { addressOf, queryOf } from "./encoding.js";
import {
  awaitList,
  awaitPictures,
  clearList,
  isInUse,
  placeWithout,
  roomForHits,
  showList,
} from "./list.js";
import { showNotice } from "./notices.js";
import { Run } from "./run.js";
import { showTools } from "./tools.js";

/** @import { Results } from "./run.js" */

const KEPT_RUNS = 12;

const [view, fresh] = [part("search"), part("fresh")];
/** The latest, by their addresses, so that Back is instant. @type {Map<string, Run>} */
const runs = new Map();
/** An answer is shown only while its search is this one. @type {Run | undefined} */
let run;
/** @type {Status | undefined} */
let library;

/** @param {URL} address */
export function show(address) {
  const [query, submitted, returning] = [queryOf(address), takeSubmission(), view.hidden];
  const { href } = addressOf(query);
  const { text, picture, words } = query.steps[0];
  document.title = [text || picture || words, "VIRE"].filter(Boolean).join(" · ");
  view.hidden = false;
  if (run?.address.href === href && !returning && (!submitted || run.waiting)) return;
  for (const id of ["to-results", "to-search"]) byId(id, HTMLAnchorElement).href = href;
  adopt(query);
  const known = submitted ? undefined : runs.get(href);
  enter(known?.first ? known : newRun(query, submitted));
}

export function hide() {
  view.hidden = true;
  // There the catalogue and transcripts are edited, of which the status says nothing.
  if (["/library", "/video"].includes(location.pathname)) outdate();
}

/** @param {Query} query @param {boolean} submitted */
function newRun(query, submitted) {
  const own = new Run(query);
  if (!submitted) own.place = keptPlace();
  else if (run?.first && onlyHidesOthers(run.query, query))
    own.place = placeWithout(query.steps.flatMap(({ seen }) => seen));
  return own;
}

/** @param {Query} before @param {Query} after */
function onlyHidesOthers(before, after) {
  const [one, other] = [before, after].map(
    (query) =>
      addressOf({ ...query, steps: query.steps.map((step) => ({ ...step, seen: [] })) }).href,
  );
  return one === other && addressOf(before).href !== addressOf(after).href;
}

/** @param {Run} own */
function enter(own) {
  run = own;
  runs.delete(own.address.href);
  runs.set(own.address.href, own);
  if (runs.size > KEPT_RUNS) runs.delete([...runs.keys()][0]);
  clearSelection();
  showTools(own);
  fresh.hidden = !own.newer;
  showNotice(own, library);
  if (own.first) showList(own);
  else if (own.steps.length) awaitList();
  else clearList();
  if (!own.address.search && !view.querySelector("#refine:focus-within")) part("text").focus();
  if (own.steps.length && (!own.first || own.outdated)) ask(own);
}

/** @param {Run} own */
async function ask(own) {
  Object.assign(own, { waiting: true, outdated: false });
  try {
    const results = await own.fetchFirst(roomForHits());
    if (own === run) await awaitPictures(results.hits.slice(own.place?.index));
    if (own === run) own.entries.length ? offer(own, results) : present(own, results);
  } catch (error) {
    if (own === run && !own.entries.length) showFailure(own, error);
  }
  own.waiting = false;
}

/** @param {Run} own @param {Results} results */
function present(own, results) {
  if (own.first) own.place = undefined;
  own.begin(results);
  fresh.hidden = true;
  showNotice(own, library);
  if (!view.hidden) showList(own);
}

/** @param {Run} own @param {Results} results */
function offer(own, results) {
  own.newer = own.differsFrom(results) ? results : undefined;
  fresh.hidden = !own.newer;
  presentNewerIfUnwatched();
}

function presentNewerIfUnwatched() {
  const watched = isInUse() || fresh.matches(":hover") || !part("selection").hidden;
  if (run?.newer && !watched && !view.hidden && !topDialog()) present(run, run.newer);
}

/** @param {Run} own @param {unknown} error */
function showFailure(own, error) {
  own.failed = true;
  clearList();
  const retry = () => enter(new Run(own.query));
  fill(part("search-notice"), failure("The search failed", error, retry));
}

function outdate() {
  for (const own of runs.values()) own.outdated = true;
}

fresh.addEventListener("click", () => run?.newer && present(run, run.newer));
document.addEventListener("concepts-changed", outdate);

onStatus((status, changed) => {
  // The first status may have been read after a search that found less.
  const missed = !library && (status.pending > 0 || (run?.first?.total === 0 && status.shots > 0));
  library = status;
  if (changed || missed) outdate();
  if (!run || view.hidden) return;
  showNotice(run, library);
  presentNewerIfUnwatched();
  if (run.steps.length && run.outdated && !run.waiting) ask(run);
});
