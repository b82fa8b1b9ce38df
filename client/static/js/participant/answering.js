// Answering from a card, a selection or the player, and the marks on cards that are answers.

import { make } from "../dom.js";
import { count } from "../format.js";
import { clearSelection, selection } from "../selection.js";
import { tell } from "../toast.js";
import { answers, changeAnswers, lastRefusal } from "./outbox.js";
import { heard } from "./server.js";

export const isKnownItem = () => Boolean(heard.screen?.task?.topic?.known_item);

/** @param {PlacedShot} shot @returns {Answer} */
const answerOf = ({ id, start, end, thumbnail }) => ({ shot: id, start, end, thumbnail });

/** Shots that are all answers already are taken out again. @param {PlacedShot[]} shots */
export async function answer(shots) {
  const held = new Set(answers().map(({ shot }) => shot));
  const [given, fresh] = [shots.map(answerOf), shots.filter(({ id }) => !held.has(id))];
  if (isKnownItem()) return attempt(given, fresh.length > 0);
  if (selection().length && selection().every(({ id }, n) => id === shots[n]?.id)) clearSelection();
  if (!fresh.length) return withdraw(given);
  if (!(await changeAnswers("add", fresh.map(answerOf)))) tell(lastRefusal());
}

/** @param {Answer[]} given @param {boolean} isNew */
async function attempt(given, isNew) {
  if (given.length > 1) return tell("There is one clip to find: try one shot at a time.");
  if (isNew && !(await changeAnswers("add", given))) return tell(lastRefusal());
  if (!heard.screen?.task?.solved) tell("That is not the clip. Keep looking.");
}

/** @param {Answer[]} unwanted */
export function withdraw(unwanted) {
  const before = answers();
  changeAnswers("remove", unwanted);
  const run = () => Promise.all([changeAnswers("add", unwanted), changeAnswers("order", before)]);
  tell(`${count(unwanted.length, "answer")} removed`, { label: "Undo", run });
}

/** @param {Iterable<Element>} cards */
export function markAnswers(cards) {
  const places = new Map(answers().map(({ shot }, n) => [String(shot), n + 1]));
  for (const card of cards) {
    const place = places.get(card.getAttribute("data-shot") ?? "");
    const label = place ? (isKnownItem() ? "Tried" : `Answer ${place}`) : undefined;
    const old = card.querySelector(".answered");
    if (old?.textContent === label) continue;
    old?.remove();
    if (label)
      card.append(
        make("span", { class: `corner answered ${isKnownItem() ? "wrong" : ""}` }, label),
      );
  }
}
