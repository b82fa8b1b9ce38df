// The concept on show, and changes to it: one at a time, in order, and each can be undone.

import { go } from "../address.js";
import { causeOf } from "../dom.js";
import { tell } from "../toast.js";
import { untilSaved } from "../unsaved.js";
import {
  changeConcept,
  deleteConcept,
  exportConcept,
  getConcept,
  importConcept,
  pageOf,
} from "./api.js";

/** @typedef {(now: ConceptInFull) => Promise<ConceptInFull>} Step */

export class Editor {
  /** @type {Step[]} */
  #undoing = [];
  #queue = Promise.resolve();

  /** @param {ConceptInFull} concept @param {(editor: Editor) => void} draw */
  constructor(concept, draw) {
    this.concept = concept;
    this.draw = () => draw(this);
  }

  get canUndo() {
    return this.#undoing.length > 0;
  }

  /** @param {ConceptChanges} changes */
  change(changes) {
    return this.#save(async (before) => {
      // An example that is no shot of this library can only come back from a copy.
      const lost = before.examples.some(({ id, shot }) => !shot && changes.forget?.includes(id));
      const copy = lost && (await exportConcept(before.name));
      const after = await changeConcept(before.name, changes);
      this.#undoing.push((now) =>
        copy
          ? importConcept(copy, now.title, true)
          : changeConcept(now.name, inverse(before, after, now)),
      );
      return after;
    });
  }

  /** @param {number[]} shots @param {boolean} present */
  judge(shots, present) {
    const sources = shots.map((shot) => ({ shot }));
    return this.change(present ? { examples: sources } : { counter_examples: sources });
  }

  reload() {
    return this.#then((now) => getConcept(now.name));
  }

  undo() {
    return this.#save(async (now) => (await this.#undoing.pop()?.(now)) ?? now);
  }

  delete() {
    return this.#save(async (now) => {
      const copy = await exportConcept(now.name);
      await deleteConcept(now.name);
      go(new URL("/concepts", location.href));
      const run = async () => go(pageOf((await importConcept(copy, null, false)).name));
      tell(`Deleted ${now.title}`, { label: "Undo", run });
      return now;
    });
  }

  /** @param {Step} step */
  #save(step) {
    return untilSaved(this.#then(step));
  }

  /** @param {Step} step */
  #then(step) {
    this.#queue = this.#queue.then(async () => {
      try {
        this.concept = await step(this.concept);
      } catch (error) {
        tell(causeOf(error));
      }
      this.draw();
    });
    return this.#queue;
  }
}

/**
 * What takes `after` back to `before`. Undoing a later change may have renumbered its examples.
 * @param {ConceptInFull} before @param {ConceptInFull} after @param {ConceptInFull} now
 * @returns {ConceptChanges}
 */
function inverse(before, after, now) {
  const [added, removed] = [onlyIn(after, before), onlyIn(before, after)];
  const restored = (/** @type {boolean} */ present) =>
    removed.flatMap(({ shot, ...own }) => (shot && own.present === present ? [{ shot }] : []));
  const forget = now.examples.filter(({ id, shot }) =>
    added.some((each) => (shot ? each.shot === shot : each.id === id)),
  );
  const { title: name, description, method, features } = before;
  return {
    name,
    description,
    method,
    features,
    examples: restored(true),
    counter_examples: restored(false),
    forget: forget.map(({ id }) => id),
  };
}

/** @param {ConceptInFull} one @param {ConceptInFull} other */
function onlyIn(one, other) {
  const ids = new Set(other.examples.map(({ id }) => id));
  return one.examples.filter(({ id }) => !ids.has(id));
}
