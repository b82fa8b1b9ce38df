// The best and the most doubtful shots, to confirm or reject.

import { here, leavePlayer, play } from "../address.js";
import { may } from "../allowed.js";
import { card } from "../card.js";
import { icon, make, part } from "../dom.js";
import { declareKeys } from "../keymap.js";

/** @import { Editor } from "./editing.js" */

const LISTS = /** @type {const} */ (["best", "doubtful"]);

const page = part("concept-page");
/** @type {Editor} */
let editor;
let method = "";

/** @param {"best" | "doubtful"} list */
const cardsIn = (list) => /** @type {HTMLElement[]} */ ([...part(`concept-${list}`).children]);

/** @param {HTMLElement} element */
const shotOf = (element) => Number(element.dataset.shot);

/** @param {Editor} current */
export function showReview(current) {
  const stale = current !== editor || method !== current.concept.method;
  [editor, method] = [current, current.concept.method];
  for (const list of LISTS) {
    if (stale) part(`concept-${list}`).replaceChildren();
    refill(list, editor.concept[list]);
    for (const verdict of ["yes", "no"])
      part(`concept-${list}-${verdict}`).toggleAttribute("disabled", !editor.concept[list].length);
  }
}

/**
 * Shots that stay keep their places, so that the next one is where the eye left it.
 * @param {"best" | "doubtful"} list @param {ConceptCandidate[]} shots
 */
function refill(list, shots) {
  const cards = cardsIn(list);
  const focused = cards.findIndex((each) => each.contains(document.activeElement));
  const newcomers = shots.filter(({ id }) => !cards.some((each) => shotOf(each) === id));
  for (const old of cards) {
    const staying = shots.find(({ id }) => id === shotOf(old));
    const next = staying ? null : newcomers.shift();
    if (staying) showConfidence(old, staying);
    else if (next) old.replaceWith(candidate(next));
    else old.remove();
  }
  part(`concept-${list}`).append(...newcomers.map(candidate));
  if (focused < 0 || cards[focused].isConnected) return;
  const heir = cardsIn(list)[focused] ?? cardsIn(list).at(-1) ?? page;
  /** @type {HTMLElement | null} */ (heir.querySelector(".card > .frame"))?.focus();
}

/** Played, it stops at its end: that is how a sound is listened to. @param {ConceptCandidate} shot */
const playable = (shot) => ({ ...shot, play_until: shot.end });

/** @param {ConceptCandidate} shot */
function candidate(shot) {
  const element = card(playable(shot), { click: "play" });
  /** @param {string} label @param {string} symbol @param {string} style @param {() => unknown} onclick */
  const button = (label, symbol, style, onclick) =>
    make("button", { type: "button", class: style, title: label, onclick }, icon(symbol));
  const heard = editor.concept.sense === "sound";
  const verdicts = make(
    "div",
    { class: "verdicts" },
    make("span", { class: "confidence time", title: "Confidence" }),
    heard && button("Listen", "speaker", "", () => play(playable(shot))),
    may("owner") && button("Confirm", "check", "yes", () => judge([element], true)),
    may("owner") && button("Reject", "close", "no", () => judge([element], false)),
  );
  // Words would make the rows uneven.
  element.querySelector(".said")?.remove();
  element.append(verdicts);
  showConfidence(element, shot);
  return element;
}

/** @param {Element} element @param {ConceptCandidate} shot */
function showConfidence(element, { confidence }) {
  element.querySelector(".confidence")?.replaceChildren(`${Math.round(100 * confidence)}%`);
}

/** @param {HTMLElement[]} cards @param {boolean} present */
async function judge(cards, present) {
  const open = cards.filter((each) => !each.dataset.verdict);
  if (!open.length) return;
  for (const each of open) each.dataset.verdict = present ? "yes" : "no";
  await editor.judge(open.map(shotOf), present);
  for (const each of open) delete each.dataset.verdict;
}

/** @param {(card: HTMLElement) => boolean} test */
const cardsWhere = (test) => (page.checkVisibility() ? LISTS.flatMap(cardsIn).filter(test) : []);
const inFocus = () => cardsWhere((each) => each.contains(document.activeElement));
const inPlayer = () => cardsWhere((each) => each.dataset.shot === here().searchParams.get("play"));

for (const list of LISTS) {
  part(`concept-${list}-yes`).addEventListener("click", () => judge(cardsIn(list), true));
  part(`concept-${list}-no`).addEventListener("click", () => judge(cardsIn(list), false));
}

for (const [key, verb] of [
  ["y", "Confirm"],
  ["n", "Reject"],
]) {
  const [keys, present] = [[key], key === "y"];
  const run = () => judge(inFocus(), present);
  declareKeys("Teaching a concept", page, [
    { keys, label: `${verb} the shot`, needs: "owner", run, when: () => inFocus().length },
  ]);
  const runAndLeave = () => {
    judge(inPlayer(), present);
    leavePlayer();
  };
  declareKeys("Teaching a concept", part("player"), [
    {
      keys,
      label: `${verb} the shot in the player`,
      needs: "owner",
      run: runAndLeave,
      when: () => inPlayer().length,
    },
  ]);
}
