// The zoomable timeline. The browser scrolls an empty strip, and a canvas paints what is in sight.

import { byId, fill, make, part } from "../dom.js";
import { clamp, clock, count, indexAt } from "../format.js";
import { declareKeys } from "../keymap.js";
import { describeAt, heightOf, lanesOf } from "./lanes.js";
import { Painter, paletteOf } from "./painting.js";
import { fetchLacking } from "./pictures.js";
import { playFrom } from "./playing.js";

const USUAL_CONCEPTS = 4;
const [STEP, MOST_SCALE, WIDEST, LEAST_DRAG] = [2, 600, 8e6, 4];

const [box, scroller, tip] = [part("lanes"), part("lanes-scroller"), part("lanes-tip")];
const canvas = byId("lanes-canvas", HTMLCanvasElement);

/** @type {Parameters<typeof showTimeline> | undefined} */
let shown;
/** @type {Lane[]} */
let lanes = [];
/** @type {import("./painting.js").Palette | undefined} */
let palette;
let [zoom, position, frame, allConcepts] = [1, 0, 0, false];
/** Where the pointer is, in pixels from the left. @type {number | undefined} */
let pointer;
/** @type {{x: number, left: number, moved: boolean} | undefined} */
let drag;
/** @type {(time: number) => unknown} */
let moved;

/** @param {(time: number) => unknown} listener */
export function onPosition(listener) {
  moved = listener;
}

/** @param {Footage} footage @param {Segment[]} said @param {PlacedShot[]} hits */
export function showTimeline(footage, said, hits) {
  const { video, concepts } = footage;
  if (shown?.[0].video.id !== video.id) [zoom, position, allConcepts] = [1, 0, false];
  shown = [footage, said, hits];
  box.hidden = video.kind === "still";
  lanes = lanesOf(footage, said, hits, allConcepts ? concepts.length : USUAL_CONCEPTS);
  fill(part("lane-names"), ...lanes.map(laneName));
  const more = concepts.length - USUAL_CONCEPTS;
  part("lanes-more").hidden = more <= 0;
  part("lanes-more").textContent = allConcepts ? "Fewer concepts" : count(more, "more concept");
  canvas.ariaValueMax = String(video.duration);
  canvas.style.height = `${heightOf(lanes)}px`;
  zoomBy(1, 0);
}

/** @param {Lane} lane */
function laneName({ kind, name, height }) {
  const item = make("li", { class: kind === "concept" && "minor", title: name }, name);
  item.style.height = item.style.lineHeight = `${height}px`;
  return item;
}

const duration = () => shown?.[0].video.duration || 1;

/** @returns {Sight} */
function sight() {
  const width = scroller.clientWidth || 1;
  const scale = (width * zoom) / duration();
  return { start: scroller.scrollLeft / scale, scale, width };
}

/** @param {number} x */
const timeAt = (x) => clamp(sight().start + x / sight().scale, 0, duration());

/** What is at `x` stays there. @param {number} factor @param {number} x */
function zoomBy(factor, x) {
  const [time, { width }] = [timeAt(x), sight()];
  const most = Math.max(4, Math.min(MOST_SCALE * duration(), WIDEST) / width);
  zoom = clamp(zoom * factor, 1, most);
  part("lanes-width").style.width = `${100 * zoom}%`;
  scroller.scrollLeft = time * sight().scale - x;
  part("lanes-out").ariaDisabled = part("lanes-fit").ariaDisabled = String(zoom === 1);
  repaint();
}

/** Around the position if that is in sight, and else the middle. @param {number} factor */
function zoomAtPosition(factor) {
  const { start, scale, width } = sight();
  const x = (position - start) * scale;
  zoomBy(factor, x >= 0 && x <= width ? x : width / 2);
}

function repaint() {
  if (!frame) frame = requestAnimationFrame(paint);
}

function paint() {
  frame = 0;
  const [context, now, height] = [canvas.getContext("2d"), sight(), heightOf(lanes)];
  if (!context || !shown || !box.checkVisibility()) return;
  const [width, tall] = [now.width, height].map((each) => Math.round(each * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== tall)
    Object.assign(canvas, { width, height: tall });
  canvas.style.width = `${now.width}px`;
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  palette ??= paletteOf(box);
  const painter = new Painter(context, now, palette);
  painter.paint(lanes, shown[0].video.width / shown[0].video.height);
  if (position > 0) painter.cursor(position, height, "focus");
  if (pointer !== undefined) painter.cursor(timeAt(pointer), height, "text");
  fetchLacking(repaint);
}

/** @param {number} time */
export function moveTo(time) {
  position = time;
  Object.assign(canvas, { ariaValueNow: time.toFixed(2), ariaValueText: clock(time) });
  const { start, scale, width } = sight();
  if (time < start || time > start + width / scale) scroller.scrollLeft = time * scale - width / 2;
  repaint();
  moved(time);
}

/** @param {"shots" | "scenes"} unit @returns {(event: KeyboardEvent) => void} */
const stepBy = (unit) => (event) => {
  const spans = shown?.[0][unit] ?? [];
  const at = indexAt(spans, event.key === "ArrowLeft" ? position - 0.01 : position);
  moveTo(spans[clamp(event.key === "ArrowLeft" ? at : at + 1, 0, spans.length - 1)].start);
};

const playHere = () => shown && playFrom(shown[0].shots, position);

canvas.addEventListener("pointerdown", ({ button, clientX, pointerId }) => {
  if (button !== 0) return;
  drag = { x: clientX, left: scroller.scrollLeft, moved: false };
  canvas.setPointerCapture(pointerId);
});

canvas.addEventListener("pointermove", ({ clientX, clientY, offsetX, offsetY, buttons }) => {
  if (drag && buttons && (drag.moved || Math.abs(clientX - drag.x) > LEAST_DRAG)) {
    drag.moved = true;
    scroller.scrollLeft = drag.left + drag.x - clientX;
  }
  pointer = offsetX;
  tip.hidden = false;
  tip.textContent = describeAt(lanes, timeAt(offsetX), offsetY);
  tip.style.left = `${Math.min(clientX + 12, innerWidth - tip.offsetWidth - 8)}px`;
  tip.style.top = `${clientY + 16}px`;
  repaint();
});

canvas.addEventListener("pointerleave", () => {
  [pointer, tip.hidden] = [undefined, true];
  repaint();
});

canvas.addEventListener("click", ({ offsetX }) => {
  if (drag?.moved) return;
  tip.hidden = true;
  moveTo(timeAt(offsetX));
  playHere();
});

canvas.addEventListener(
  "wheel",
  (event) => {
    const isSideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    const scrollsLanes = box.scrollHeight > box.clientHeight && !event.ctrlKey && !event.metaKey;
    if (isSideways || scrollsLanes) return;
    event.preventDefault();
    // A pinch comes as Ctrl with small steps.
    zoomBy(2 ** clamp(-event.deltaY / (event.ctrlKey ? 60 : 240), -0.6, 0.6), event.offsetX);
  },
  { passive: false },
);

scroller.addEventListener("scroll", repaint, { passive: true });
new ResizeObserver(repaint).observe(scroller);

function followTheme() {
  palette = undefined;
  repaint();
}
new MutationObserver(followTheme).observe(document.documentElement, { attributes: true });
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", followTheme);

part("lanes-in").addEventListener("click", () => zoomAtPosition(STEP));
part("lanes-out").addEventListener("click", () => zoomAtPosition(1 / STEP));
part("lanes-fit").addEventListener("click", () => zoomBy(0, 0));
part("lanes-more").addEventListener("click", () => {
  allConcepts = !allConcepts;
  if (shown) showTimeline(...shown);
});

const onCanvas = (/** @type {Element} */ target) => target === canvas;

declareKeys("A video’s timeline", box, [
  { keys: ["+", "="], label: "Zoom in", run: () => zoomAtPosition(STEP) },
  { keys: ["-"], label: "Zoom out", run: () => zoomAtPosition(1 / STEP) },
  { keys: ["0"], label: "Show all of it", run: () => zoomBy(0, 0) },
  { keys: ["ArrowLeft", "ArrowRight"], label: "By shot", run: stepBy("shots"), when: onCanvas },
  {
    keys: ["Shift+ArrowLeft", "Shift+ArrowRight"],
    label: "By scene",
    run: stepBy("scenes"),
    when: onCanvas,
  },
  { keys: ["Enter", " "], label: "Play from there", run: playHere, when: onCanvas },
]);
