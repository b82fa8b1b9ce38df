// The search being edited: the one last made, with whatever has been typed since.

import { go } from "../address.js";
import { part } from "../dom.js";
import { tell } from "../toast.js";
import { addressOf, queryOf } from "./encoding.js";

// The server reads no request whose head is longer than 64 kB.
const LONGEST_ADDRESS = 60_000;

/** @type {Record<"text" | "examples" | "concepts" | "marked" | "steps", number>} */
export const LIMITS = JSON.parse(part("query").dataset.limits ?? "");

let query = queryOf(new URL("/", location.href));
let active = 0;
let submitted = false;
/** @type {(() => void)[]} */
const listeners = [];

export const draft = () => query;

/** The number of the step that the panel edits and that new examples join. */
export const activeStep = () => active;

/** @param {() => void} listener Called when the draft is replaced, or another step is active. */
export const onDraft = (listener) => listeners.push(listener);

/** @param {Query} made */
export function adopt(made) {
  query = structuredClone(made);
  active = Math.min(active, query.steps.length - 1);
  for (const listener of listeners) listener();
}

/** @param {number} step */
export function activate(step) {
  if (step === active) return;
  active = step;
  for (const listener of listeners) listener();
}

/**
 * Searches with the draft, changed. Returns whether the change was within the limits.
 * @param {(step: Step, query: Query) => unknown} [change] @param {number} [step]
 */
export function edit(change, step = active) {
  const next = structuredClone(query);
  change?.(next.steps[step], next);
  const address = addressOf(next);
  const refusal = next.steps.map(excess).find(Boolean);
  if (refusal || address.href.length > LONGEST_ADDRESS) {
    tell(`A search can have ${refusal ?? "only a few thousand hidden or marked shots"}.`);
    adopt(query);
    return false;
  }
  submitted = true;
  go(address);
  return true;
}

/** @param {Step} step */
function excess({ examples, concepts, more, less }) {
  if (examples.length > LIMITS.examples) return `at most ${LIMITS.examples} examples`;
  if (concepts.size > LIMITS.concepts) return `at most ${LIMITS.concepts} concepts`;
  if (Math.max(more.length, less.length) > LIMITS.marked)
    return `at most ${LIMITS.marked} shots marked each way`;
}

/** True once after each `edit`, and not after Back or a link. */
export function takeSubmission() {
  const was = submitted;
  submitted = false;
  return was;
}
