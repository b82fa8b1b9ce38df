// The answers in their order: dragged or moved by keys, played, and removed.

import { play } from "../address.js";
import { getShot } from "../api.js";
import { causeOf, fill, icon, make, part } from "../dom.js";
import { clamp, count, length } from "../format.js";
import { declareKeys } from "../keymap.js";
import { thumbnail } from "../thumbnail.js";
import { tell } from "../toast.js";
import { isKnownItem, withdraw } from "./answering.js";
import { answers, changeAnswers } from "./outbox.js";

const ACROSS = 2;
// In pixels. A shorter drag is a click.
const LEAST_DRAG = 6;
const EDGE = 24;
/** @type {Record<string, number>} */
const STEPS = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -ACROSS,
  ArrowDown: ACROSS,
  Home: -Infinity,
  End: Infinity,
};

const list = part("answers");
/** Elements are kept, so that the focus and a drag outlast a redrawing. @type {Map<number, HTMLElement>} */
let items = new Map();
let dragging = false;

/** @param {EventTarget | null} target */
const placeOf = (target) =>
  [...list.children].findIndex((item) => target instanceof Node && item.contains(target));

/** @param {number} place */
const focusOn = (place) =>
  list.children[clamp(place, 0, list.children.length - 1)]?.querySelector("button")?.focus();

export function drawAnswers() {
  if (dragging) return;
  const [held, focused] = [answers(), document.activeElement];
  const [place, before] = [placeOf(focused), items.size];
  items = new Map(held.map((each) => [each.shot, items.get(each.shot) ?? item(each)]));
  const wanted = [...items.values()];
  if (wanted.length !== before || wanted.some((each, n) => each !== list.children[n]))
    fill(list, ...wanted);
  for (const [n, { late, unsent }] of held.entries()) {
    const state = unsent ? "not sent yet" : late ? "late" : "";
    wanted[n].dataset.state = state;
    wanted[n].querySelector(".corner")?.replaceChildren(`${n + 1}${state && ` · ${state}`}`);
  }
  if (place >= 0 && focused instanceof HTMLElement && focused !== document.activeElement)
    focused.isConnected ? focused.focus() : focusOn(place);
  if (before && held.length > before && place < 0)
    wanted.at(-1)?.scrollIntoView({ block: "nearest" });
  list.classList.toggle("tries", isKnownItem());
  part("answers-title").textContent = isKnownItem() ? "Tries" : "Answers";
  part("answers-count").textContent = held.length ? count(held.length, "shot") : "";
  part("answers-hint").textContent = hint(held.length);
}

/** @param {number} held */
function hint(held) {
  if (isKnownItem()) return "When you think that you have it, press A on the shot, or its tick.";
  return held
    ? "Put the best first: drag them, or use Alt and the arrow keys."
    : "Press A on a shot that fits, or click its tick. It works in the player too.";
}

/** @param {Answer} answer */
function item(answer) {
  const onclick = () =>
    getShot(answer.shot).then(
      (shot) => play({ ...shot, play_from: shot.start, play_until: shot.end }),
      (error) => tell(causeOf(error)),
    );
  const remove = { type: "button", class: "remove", tabindex: -1, title: "Remove (Delete)" };
  return make(
    "li",
    { "data-shot": answer.shot },
    make(
      "button",
      { type: "button", class: "frame", title: "Play", onclick },
      thumbnail(answer, true),
      make("span", { class: "corner" }),
      make("span", { class: "badge" }, length(answer.end - answer.start)),
    ),
    !isKnownItem() &&
      make("button", { ...remove, onclick: () => withdraw([answer]) }, icon("close")),
  );
}

/** @param {number} from @param {number} to */
function move(from, to) {
  const order = [...answers()];
  const place = clamp(to, 0, order.length - 1);
  order.splice(place, 0, ...order.splice(from, 1));
  if (from !== place) changeAnswers("order", order);
}

list.addEventListener("pointerdown", (from) => {
  const start = placeOf(from.target);
  if (start < 0 || from.button || isKnownItem()) return;
  const [dragged, drag] = [list.children[start], new AbortController()];
  const follow = (/** @type {PointerEvent} */ { clientX: x, clientY: y, pointerId }) => {
    if (!dragging && Math.hypot(x - from.clientX, y - from.clientY) < LEAST_DRAG) return;
    // The click that ends the drag then goes to the list, and plays nothing.
    list.setPointerCapture(pointerId);
    dragging = true;
    dragged.classList.add("dragged");
    const { top = 0, bottom = 0 } = list.parentElement?.getBoundingClientRect() ?? {};
    list.parentElement?.scrollBy(0, y < top + EDGE ? -EDGE : y > bottom - EDGE ? EDGE : 0);
    const over = placeOf(document.elementFromPoint(x, y));
    if (over >= 0 && over !== placeOf(dragged))
      list.children[over][over < placeOf(dragged) ? "before" : "after"](dragged);
  };
  const finish = (/** @type {Event} */ { type }) => {
    drag.abort();
    dragged.classList.remove("dragged");
    const wasDragged = dragging;
    dragging = false;
    if (wasDragged && type === "pointerup") {
      const moved = answers().findIndex(({ shot }) => items.get(shot) === dragged);
      if (moved >= 0) move(moved, placeOf(dragged));
    }
    drawAnswers();
  };
  addEventListener("pointermove", follow, { signal: drag.signal });
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, finish, { signal: drag.signal });
});

const when = (/** @type {Element} */ target) => placeOf(target) >= 0;
const changeable = (/** @type {Element} */ target) => when(target) && !isKnownItem();

declareKeys("Your answers", part("task"), [
  { keys: ["g"], label: "Go to your answers", run: () => focusOn(0) },
  {
    keys: Object.keys(STEPS),
    label: "From answer to answer",
    run: ({ key, target }) => focusOn(placeOf(target) + STEPS[key]),
    when,
  },
  {
    keys: Object.keys(STEPS).map((key) => `Alt+${key}`),
    label: "Move it",
    run: ({ key, target }) => move(placeOf(target), placeOf(target) + STEPS[key]),
    when: changeable,
  },
  {
    keys: ["Delete", "Backspace"],
    label: "Remove it",
    run: ({ target }) => withdraw([answers()[placeOf(target)]]),
    when: changeable,
  },
]);
