// One topic's pool: the shot in hand, the list of them all, and the verdict's controls.

import { byId, fill, icon, make, notice, part } from "../dom.js";
import { count } from "../format.js";
import { thumbnail } from "../thumbnail.js";
import { clearScreen, showShot } from "./screen.js";

const list = part("judging-shots");

/** @param {Judged} judged */
const wordsFor = ({ relevant, source }) =>
  (relevant === null ? "Not judged" : relevant ? "Relevant" : "Not relevant") +
  (source === "qrels" ? ", by the qrels" : "");

/** @param {Pool} pool */
export function layOut(pool) {
  const { topic, examples, shots } = pool;
  fill(part("judging-topic"), make("b", {}, topic.id), " ", topic.text);
  const example = (/** @type {string} */ src) =>
    make("div", { class: "frame" }, make("img", { src, alt: "An example" }));
  fill(part("judging-examples"), ...examples.map(example));
  const option = (/** @type {PooledShot} */ shot, /** @type {number} */ n) =>
    make("div", { id: `pooled-${n}`, class: "frame", role: "option" }, thumbnail(shot, true));
  fill(list, ...shots.map(option));
  for (const n of shots.keys()) markShot(pool, n);
  part("judging-stage").hidden = part("judging-pool").hidden = !shots.length;
  part("judging-empty").hidden = shots.length > 0;
  if (shots.length) return;
  clearScreen();
  fill(part("judging-empty"), notice("check", "Nothing to judge", reasonForNone(pool)));
}

/** @param {Pool} pool */
function reasonForNone({ topic, missing }) {
  if (topic.known_item)
    return "This is a known-item task: its target says which answers are right.";
  if (missing) return "The videos of its answers have left the library. Add them again to judge.";
  return "Answers appear here when a participant has finished the topic.";
}

/** @param {Pool} pool @param {number} n */
export function markShot({ shots }, n) {
  const [{ relevant }, option] = [shots[n], part(`pooled-${n}`)];
  option.dataset.relevant = String(relevant);
  option.ariaLabel = `Shot ${n + 1}: ${wordsFor(shots[n])}`;
  option.querySelector(".corner")?.remove();
  if (relevant === null) return;
  option.append(make("span", { class: "corner" }, icon(relevant ? "check" : "close")));
}

/** @param {Pool} pool @param {number} n */
export function present({ topic, shots, missing }, n) {
  const [shot, option] = [shots[n], part(`pooled-${n}`)];
  list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  option.ariaSelected = "true";
  option.scrollIntoView({ block: "nearest" });
  list.setAttribute("aria-activedescendant", option.id);
  part("judging-yes").ariaPressed = String(shot.relevant === true);
  part("judging-no").ariaPressed = String(shot.relevant === false);
  part("judging-state").textContent = `Shot ${n + 1} of ${shots.length}: ${wordsFor(shot)}`;
  Object.assign(byId("judging-progress", HTMLProgressElement), {
    max: topic.pooled,
    value: topic.judged,
  });
  const gone = missing ? `; ${count(missing, "shot")} not in the library` : "";
  part("judging-count").textContent = `${topic.judged} of ${topic.pooled} judged${gone}`;
  showShot(shot);
}

/** @param {(n: number) => unknown} choose */
export function onChoosing(choose) {
  list.addEventListener("click", ({ target }) => {
    const option = target instanceof Element && target.closest("[role=option]");
    if (option) choose([...list.children].indexOf(option));
  });
}

export const shotsAbreast = () => getComputedStyle(list).gridTemplateColumns.split(" ").length;
