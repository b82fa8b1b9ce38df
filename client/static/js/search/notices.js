// What stands in place of the results, or above them.

import { may } from "../allowed.js";
import { fill, icon, make, notice, part } from "../dom.js";
import { holdings, workList } from "../status.js";
import { addressOf } from "./encoding.js";
import { asks, blankStep, isFiltered } from "./query.js";

/** @import { Run } from "./run.js" */

const place = part("search-notice");

/** @param {Run} run @param {Status} [library] */
export function showNotice(run, library) {
  if (run.failed) return;
  const asked = run.steps.length > 0;
  const nothingYet = library?.shots === 0 && !run.entries.length;
  const untouched = run.address.href === addressOf({ ...run.query, steps: [blankStep()] }).href;
  part("welcome").hidden = !untouched || nothingYet || (!library && may("library"));
  part("welcome-library").textContent = library ? holdings(library) : "";
  part("results").hidden = nothingYet;
  // The results of the search before are still there, under whatever stood above them.
  if (asked && !run.first && !nothingYet && place.querySelector(".doubt")) return;
  const content =
    library && nothingYet ? emptyLibrary(library, asked) : !untouched && remark(run, library);
  if ((content || null)?.outerHTML !== place.firstElementChild?.outerHTML) fill(place, content);
}

/** @param {Status} status @param {boolean} asked */
function emptyLibrary(status, asked) {
  if (status.pending) {
    const advice = asked
      ? "Results will appear here as soon as the first video is ready."
      : "You can search already: results appear as each video is ready.";
    return notice("picture", "Indexing your footage", advice, workList(status));
  }
  const add = make(
    "a",
    { class: "button primary", href: "/library" },
    icon("folder"),
    "Add a folder",
  );
  const advice = "Add a folder of video. Your files are only read, never changed.";
  return notice("picture", "The library is empty", advice, add, workList(status));
}

/** @param {Run} run @param {Status} [library] */
function remark({ steps, first, query }, library) {
  if (!steps.length) {
    const advice = may("box filters")
      ? "Type in the search box, or add a concept or an example. Filters only narrow a search."
      : "Use Refine to build a search.";
    return notice("search", "Say what to find", advice);
  }
  if (first && !first.hits.length) return notice("search", "Nothing found", advice(query, library));
  return first?.notice ? make("p", { class: "doubt" }, icon("info"), first.notice) : null;
}

/** @param {Query} query @param {Status} [library] */
function advice({ steps }, library) {
  if (library?.pending)
    return "Indexing is still under way; results will appear here as they are found.";
  if (steps.filter(asks).length > 1) return "Allow more time between the steps, or remove one.";
  if (steps.some(isFiltered)) return "Remove a filter above, or try other words.";
  if (!may("picture")) return "Take a part out of the search, or try another.";
  return "Try fewer or other words, or describe the picture in the search box.";
}
