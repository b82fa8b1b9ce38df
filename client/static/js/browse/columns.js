// The shots most like each shot of a timeline, fetched a few columns at a time and kept.

import { browse } from "../api.js";
import { Cache } from "../cache.js";
import { onStatus } from "../status.js";

export const ROWS = 8;
export const MOST_COLUMNS = 25;

/** @type {Cache<Column>} */
const columns = new Cache(600);
/** @type {Promise<unknown>} */
let anticipated = Promise.resolve();

onStatus((_, changed) => changed && columns.clear());

/** Nothing, unless it has been asked for. @param {{id: number}} shot @param {string[]} levels */
export const knownColumn = ({ id }, levels) => columns.peek(`${id} ${levels}`);

/** Asks while the timeline is still on its way. @param {Shot} shot @param {string[]} levels @param {number} width */
export function anticipate(shot, levels, width) {
  if (knownColumn(shot, levels)) return;
  anticipated = browse(shot.id, levels, width, ROWS).then(
    (found) => {
      for (const [id, column] of found) columns.set(`${id} ${levels}`, Promise.resolve(column));
    },
    // `columnsOf` asks again, and tells of the failure.
    () => {},
  );
}

/** With at most one request. @param {Shot[]} shots Neighbours, in order. @param {string[]} levels */
export async function columnsOf(shots, levels) {
  await anticipated;
  const isMissing = (/** @type {Shot} */ shot) => !knownColumn(shot, levels);
  const missing = shots.slice(shots.findIndex(isMissing), shots.findLastIndex(isMissing) + 1);
  /** @type {ReturnType<typeof browse> | undefined} */
  let asked;
  const columnOf = (/** @type {Shot} */ { id }) =>
    columns.get(`${id} ${levels}`, async () => {
      asked ??= browse(missing[missing.length >> 1].id, levels, missing.length, ROWS);
      return (await asked).get(id) ?? { concepts: {}, hits: [] };
    });
  return Promise.all(shots.map(columnOf));
}
