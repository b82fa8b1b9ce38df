// A hit in the list of results: a card, or one for each step of a sequence.

import { card } from "../card.js";
import { icon, make } from "../dom.js";
import { count, length } from "../format.js";
import { shotsOf } from "./run.js";

/** @import { Run } from "./run.js" */

/** @param {PlacedShot} entry */
export const hasWords = (entry) =>
  shotsOf(entry).some(
    ({ match, transcript, screen_text }) => match?.text || transcript || screen_text,
  );

/** @param {Run} run @param {PlacedShot} entry @param {(hit: PlacedShot) => Promise<unknown>} toggleFold */
export function entryElement(run, entry, toggleFold) {
  const shots = shotsOf(entry);
  const cards = shots.map((shot, n) => stepCard(run, shot, n ? `Step ${n + 1}` : undefined));
  for (let n = 1; n < shots.length; n++) cards[n].append(gapBadge(shots[n - 1], shots[n]));
  if (entry.folded?.length) cards[0].append(foldBadge(run, entry, toggleFold));
  const element =
    run.steps.length > 1 ? make("li", { class: "sequence" }, make("ol", {}, ...cards)) : cards[0];
  element.classList.toggle("unfolded", Boolean(entry.leader) || run.unfolded.has(entry));
  return element;
}

/** @param {Run} run @param {PlacedShot} shot @param {string} [label] */
function stepCard({ query }, shot, label) {
  const own = card(shot, { click: "play", hit: true, label });
  if (query.steps[shot.step ?? 0].more.includes(shot.id)) {
    own.append(
      make("span", { class: "corner marked", title: "Marked: more like this" }, icon("like")),
    );
  }
  return own;
}

/** @param {Shot} before @param {Shot} shot */
function gapBadge(before, shot) {
  const gap = shot.start - before.end;
  return make(
    "span",
    { class: "corner" },
    icon("then"),
    gap < 0.05 ? "next" : `${length(gap)} later`,
  );
}

/** @param {Run} run @param {PlacedShot} hit @param {(hit: PlacedShot) => Promise<unknown>} toggleFold */
function foldBadge(run, hit, toggleFold) {
  const folded = hit.folded?.length ?? 0;
  const title = `${count(folded, "similar shot")} (O)`;
  const badge = make("button", { type: "button", class: "corner fold", tabindex: -1, title });
  const label = () => {
    badge.ariaExpanded = String(run.unfolded.has(hit));
    badge.closest(".results > li")?.classList.toggle("unfolded", run.unfolded.has(hit));
    badge.textContent = `${run.unfolded.has(hit) ? "−" : "+"}${folded}`;
  };
  badge.addEventListener("click", () => toggleFold(hit).then(label));
  label();
  return badge;
}
