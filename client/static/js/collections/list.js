// The clips in their order. Only the rows in sight exist, so a list may be as long as it likes.

import { may } from "../allowed.js";
import { icon, make, part } from "../dom.js";
import { clamp } from "../format.js";
import { moveChosen } from "./edits.js";
import { lengthText, pointText } from "./points.js";

/** @import { Sheet } from "./sheet.js" */

const ROW = 72;
const SPARE_ROWS = 6;
// In pixels: how far a press has to travel to be a drag, and how near an edge a drag scrolls.
const [DRAG_FROM, EDGE] = [5, 40];

const [list, holder] = [part("clips"), part("clip-rows")];

/** @type {Sheet | undefined} */
let sheet;
/** @type {Map<number, {clip: Clip | undefined, element: HTMLElement}>} */
let rows = new Map();
let revealed = "";

export const rowsInSight = () => Math.max(1, Math.floor(list.clientHeight / ROW));

/** @param {Sheet} shown */
export function showList(shown) {
  sheet = shown;
  holder.style.height = `${sheet.order.length * ROW}px`;
  const [top, current] = [sheet.at * ROW, `${sheet.order[sheet.at]} at ${sheet.at}`];
  if (revealed !== current)
    list.scrollTop = clamp(list.scrollTop, top + ROW - list.clientHeight, top);
  revealed = current;
  draw();
}

function draw() {
  if (!sheet || !list.clientHeight) return;
  const { order, at } = sheet;
  const first = Math.max(0, Math.floor(list.scrollTop / ROW) - SPARE_ROWS);
  const stop = Math.min(order.length, first + rowsInSight() + 2 * SPARE_ROWS);
  // The current row is what a screen reader is on, so it exists wherever it is.
  const places = new Set([...Array.from({ length: stop - first }, (_, n) => first + n), at]);
  const before = rows;
  rows = new Map();
  for (const place of places) if (place < order.length) placeRow(sheet, place, before);
  for (const [id, { element }] of before) if (rows.get(id)?.element !== element) element.remove();
  list.setAttribute("aria-activedescendant", order.length ? `clip-${order[at]}` : "");
  sheet.need(at, at + 2);
  sheet.need(first, stop);
}

/** @param {Sheet} sheet @param {number} place @param {typeof rows} before */
function placeRow({ order, clips, chosen, at }, place, before) {
  const id = order[place];
  const [clip, known] = [clips.get(id), before.get(id)];
  const element = known && known.clip === clip ? known.element : row(id, clip);
  rows.set(id, { clip, element });
  element.style.top = `${place * ROW}px`;
  element.classList.toggle("current", place === at);
  element.ariaSelected = String(chosen.has(id));
  [element.ariaPosInSet, element.ariaSetSize] = [String(place + 1), String(order.length)];
  /** @type {Element} */ (element.querySelector(".clip-grip span")).textContent = String(place + 1);
  if (!element.isConnected) holder.append(element);
}

/** @param {number} id @param {Clip} [clip] */
function row(id, clip) {
  const grip = make("div", { class: "clip-grip" }, make("span"), icon("grip"));
  const attributes = { id: `clip-${id}`, class: "clip", role: "option" };
  if (!clip) return make("div", attributes, grip, make("div", { class: "frame" }));
  const { video, thumbnail: src, name, note } = clip;
  const picture = src
    ? make("img", { src, alt: "", draggable: "false" })
    : icon(video ? "sound" : "warning");
  const trouble = video ? video.offline && "Offline" : "Missing";
  const range =
    video?.kind === "still" ? "Still" : `${pointText(clip, "start")} – ${pointText(clip, "end")}`;
  const text = make(
    "div",
    { class: "clip-text" },
    make(
      "p",
      { class: "clip-name", title: video?.path },
      trouble && make("span", { class: "tag" }, trouble),
      name,
    ),
    make("p", { class: "hint time" }, range),
    note && make("p", { class: "clip-remark", dir: "auto" }, note),
  );
  const length = make("span", { class: "hint time" }, lengthText(clip.end - clip.start));
  return make("div", attributes, grip, make("div", { class: "frame" }, picture), text, length);
}

/** In rows from the top of the first. @param {number} y On the screen. */
const rowAt = (y) => (y - holder.getBoundingClientRect().top) / ROW;

/** @param {Sheet} sheet @param {PointerEvent} press @param {() => void} onClick */
function followDrag(sheet, press, onClick) {
  const ending = new AbortController();
  const { signal } = ending;
  let [y, moving] = [press.clientY, false];
  const gap = () => clamp(Math.round(rowAt(y)), 0, sheet.order.length);
  const end = () => {
    ending.abort();
    list.classList.remove("dragging");
  };
  const everyFrame = () => {
    if (signal.aborted) return;
    const { top, bottom } = list.getBoundingClientRect();
    list.scrollTop += (y - clamp(y, top + EDGE, bottom - EDGE)) / 2;
    list.style.setProperty("--drop", `${gap() * ROW}px`);
    list.classList.add("dragging");
    requestAnimationFrame(everyFrame);
  };
  const move = (/** @type {PointerEvent} */ { clientY }) => {
    y = clientY;
    if (moving || !may("owner") || Math.abs(y - press.clientY) < DRAG_FROM) return;
    moving = true;
    everyFrame();
  };
  const release = () => {
    end();
    if (moving) moveChosen(sheet, gap());
    else onClick();
  };
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", end, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && end(), { signal });
}

list.addEventListener("pointerdown", (event) => {
  const own = sheet;
  const onRow = event.target instanceof Element && event.target.closest(".clip");
  if (!own || !onRow || event.button !== 0) return;
  const place = Math.floor(rowAt(event.clientY));
  if (event.shiftKey) return own.choose(place, "range");
  if (event.ctrlKey || event.metaKey) return own.choose(place, "toggle");
  own.choose(place, own.chosen.has(own.order[place]) ? "keep" : "only");
  followDrag(own, event, () => own.choose(place));
});

list.addEventListener("scroll", draw);
new ResizeObserver(draw).observe(list);
