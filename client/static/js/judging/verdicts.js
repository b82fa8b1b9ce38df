// Verdicts show at once and are saved in order behind the judge, who can take them back.

import { causeOf } from "../dom.js";
import { tell } from "../toast.js";
import { askWhile } from "../unsaved.js";
import { putVerdict } from "./api.js";

/** @typedef {{study: string, pool: Pool, shot: PooledShot}} Place */

/** @type {(Place & {before: boolean | null})[]} */
const given = [];
/** @type {Promise<unknown>} */
let saving = Promise.resolve();
/** Of shots with verdicts on their way: how many, and what the server last held. */
const unsaved = /** @type {Map<PooledShot, {count: number, held: Judged}>} */ (new Map());

/** It says "change" with the place whose verdict has changed. */
export const verdicts = new EventTarget();

/** Resolves when the server has every verdict so far. */
export const saved = () => saving;

/** @param {string} study */
export const canUndo = (study) => given.at(-1)?.study === study;

/** @param {Place} place @param {boolean | null} relevant Null withdraws one's own verdict. */
export function give(place, relevant) {
  const { shot } = place;
  const before = shot.source === "person" ? shot.relevant : null;
  if (before === null && relevant === null) return;
  given.push({ ...place, before });
  save(place, relevant);
}

/** Returns where the verdict was. */
export function takeBack() {
  const last = given.pop();
  if (last) save(last, last.before);
  return last;
}

/** @param {Place} place @param {boolean | null} relevant */
function save(place, relevant) {
  const { study, pool, shot } = place;
  const held = { relevant: shot.relevant, source: shot.source };
  const pending = unsaved.get(shot) ?? { count: 0, held };
  unsaved.set(shot, pending);
  pending.count++;
  set(place, { relevant, source: relevant === null ? null : "person" });
  saving = saving.then(async () => {
    try {
      pending.held = await putVerdict(study, pool.topic.id, shot, relevant);
    } catch (error) {
      tell(`A verdict was not saved. ${causeOf(error)}`);
    }
    if (--pending.count) return;
    unsaved.delete(shot);
    set(place, pending.held);
  });
}

/** @param {Place} place @param {Judged} judged */
function set(place, judged) {
  Object.assign(place.shot, judged);
  place.pool.topic.judged = place.pool.shots.filter((shot) => shot.relevant !== null).length;
  verdicts.dispatchEvent(new CustomEvent("change", { detail: place }));
}

askWhile(() => unsaved.size);
