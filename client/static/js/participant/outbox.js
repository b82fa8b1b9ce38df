// The answers: the server's, with the changes that are still on their way. Those outlast the tab.

import { opening } from "../allowed.js";
import { causeOf } from "../dom.js";
import { count } from "../format.js";
import { ask, heard, onScreen } from "./server.js";

const KEY = `vire-unsent ${JSON.stringify([opening?.study, opening?.participant])}`;
const PATHS = { add: "/answers", remove: "/answers/remove", order: "/answers/order" };

/** @type {AnswerChange[]} */
let unsent = [];
/** @type {(() => unknown)[]} */
const listeners = [];
let refusal = "";

/** @param {() => unknown} listener */
export function onAnswers(listener) {
  listeners.push(listener);
  onScreen(listener);
}

/** What the server last turned down, until it takes a later change. */
export const lastRefusal = () => refusal;

export const answers = () =>
  unsent
    .filter(({ step }) => step === heard.screen?.step)
    .reduce(applied, heard.screen?.task?.answers ?? []);

/** @param {Answer[]} some @param {Answer[]} others */
function apartFrom(some, others) {
  const unwanted = new Set(others.map(({ shot }) => shot));
  return some.filter(({ shot }) => !unwanted.has(shot));
}

/** @param {Answer[]} held @param {AnswerChange} change */
function applied(held, { kind, answers: named }) {
  if (kind === "remove") return apartFrom(held, named);
  if (kind === "add")
    return [...held, ...apartFrom(named, held).map((each) => ({ ...each, unsent: true }))];
  const byShot = new Map(held.map((each) => [each.shot, each]));
  return [...named.flatMap(({ shot }) => byShot.get(shot) ?? []), ...apartFrom(held, named)];
}

/** @param {AnswerChange[]} changes */
function keep(changes) {
  unsent = changes;
  if (unsent.length) localStorage.setItem(KEY, JSON.stringify(unsent));
  else localStorage.removeItem(KEY);
  for (const listener of listeners) listener();
}

/** Resolves to whether the server took it. @param {AnswerChange} change */
async function deliver(change) {
  const { kind, step, answers: named } = change;
  keep([...unsent, change]);
  try {
    await ask("POST", PATHS[kind], { step, shots: named.map(({ shot }) => shot) });
    refusal = "";
  } catch (error) {
    const what = kind === "add" ? count(named.length, "answer") : "A change to your answers";
    refusal = `${what} could not be saved. ${causeOf(error)}`;
  }
  keep(unsent.filter((other) => other !== change));
  return !refusal;
}

/** @param {AnswerChange["kind"]} kind @param {Answer[]} named */
export const changeAnswers = (kind, named) =>
  deliver({ kind, step: heard.screen?.step ?? 0, answers: named });

/** What an earlier page could not send. */
export function sendLeftovers() {
  for (const change of JSON.parse(localStorage.getItem(KEY) ?? "[]")) deliver(change);
}
