// One search and the hits fetched for it so far.

import { getShots, search } from "../api.js";
import { addressOf } from "./encoding.js";
import { askedSteps, requestOf } from "./query.js";

/** @typedef {Awaited<ReturnType<typeof search>>} Results */

const [FIRST_PAGE, PAGE] = [60, 120];
export const MOST_HITS = 10_000;

export class Run {
  /** What is listed: the hits, each followed by its folded shots if those are open. @type {PlacedShot[]} */
  entries = [];
  /** The first page, or nothing until that has come. @type {Results | undefined} */
  first;
  /** Found while indexing, and held back from under the pointer. @type {Results | undefined} */
  newer;
  /** Where the reader was. @type {Place | undefined} */
  place;
  /** @type {Set<PlacedShot>} */
  unfolded = new Set();
  total = 0;
  failed = false;
  waiting = false;
  /** The library has changed since it was last asked. */
  outdated = false;
  #fetched = 0;

  /** @param {Query} query */
  constructor(query) {
    this.query = query;
    this.address = addressOf(query);
    this.steps = askedSteps(query);
  }

  get hasMore() {
    return this.#fetched < this.total;
  }

  /** @param {number} offset @param {number} limit */
  async fetch(offset, limit) {
    const results = await search(requestOf(this.query), offset, Math.min(limit, MOST_HITS));
    for (const hit of results.hits) {
      hit.step = this.steps[0];
      for (const [n, shot] of hit.steps?.entries() ?? []) shot.step = this.steps[n];
      hit.steps?.splice(0, 1, hit);
    }
    return results;
  }

  /** Longer where the reader is to be put back further down. @param {number} inSight How many hits the window holds. */
  fetchFirst(inSight) {
    const above = this.first ? 0 : (this.place?.index ?? 0);
    return this.fetch(0, above + Math.max(FIRST_PAGE, inSight));
  }

  /** @param {Results} results */
  begin(results) {
    Object.assign(this, { first: results, newer: undefined, total: results.total, failed: false });
    this.entries = [...results.hits];
    this.#fetched = results.hits.length;
  }

  async extend() {
    const { first } = this;
    const { hits, total } = await this.fetch(this.#fetched, PAGE);
    if (first !== this.first) return;
    // Indexing may have moved a hit from one page to the next.
    const listed = new Set(this.entries.map(({ id }) => id));
    this.entries.push(...hits.filter(({ id }) => !listed.has(id)));
    this.#fetched += hits.length;
    this.total = hits.length ? total : this.#fetched;
  }

  /** Lists the shots folded into a hit behind it, or takes them out again. @param {PlacedShot} hit */
  async toggleFold(hit) {
    const opening = !this.unfolded.has(hit);
    const shots = opening ? await getShots(hit.folded ?? []) : [];
    this.entries = this.entries.filter(({ leader }) => leader !== hit);
    const at = this.entries.indexOf(hit);
    if (at < 0) return;
    const own = shots.map(({ folded, steps, why, ...shot }) => ({
      ...shot,
      step: hit.step,
      leader: hit,
    }));
    this.entries.splice(at + 1, 0, ...own);
    this.unfolded[opening ? "add" : "delete"](hit);
  }

  /** Whether a fresh first page would show anything else. @param {Results} results */
  differsFrom(results) {
    const digest = (/** @type {Results=} */ found) =>
      JSON.stringify([
        found?.total,
        found?.hits.slice(0, FIRST_PAGE).map((hit) => [hit.id, hit.match, hit.transcript]),
      ]);
    return digest(results) !== digest(this.first);
  }
}

/** The shots of an entry: one, or one for each step. @param {PlacedShot} entry */
export const shotsOf = (entry) => (entry.steps?.length ? entry.steps : [entry]);
