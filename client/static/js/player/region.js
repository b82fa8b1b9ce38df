// Searching with the frame on show, or with a region that is drawn on it.

import { may } from "../allowed.js";
import { byId, causeOf, part } from "../dom.js";
import { clamp } from "../format.js";
import { addUpload } from "../search/form.js";
import { tell } from "../toast.js";
import { uploadFrame } from "../uploads.js";
import { current } from "./current.js";
import { declarePlayerKeys } from "./keys.js";
import { endShuttle } from "./shuttle.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Region In shares of the picture. */

const MIDDLE = { x: 0.3, y: 0.3, width: 0.4, height: 0.4 };
const [KEY_STEP, SMALLEST] = [0.02, 0.02];
// In pixels. A shorter drag is a click.
const LEAST_DRAG = 8;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const [element, still] = [byId("video", HTMLVideoElement), byId("still", HTMLImageElement)];
const [stage, area] = [part("stage"), part("region-area")];

/** @type {Region | undefined} */
let region;
let searching = false;

function pictureShape() {
  const shape = still.hidden
    ? element.videoWidth / element.videoHeight
    : still.naturalWidth / still.naturalHeight;
  return Number.isFinite(shape) ? shape : 0;
}

/** @param {Region | undefined} drawn */
function show(drawn) {
  if (!drawn && area.contains(document.activeElement)) part("toggle").focus();
  region = drawn;
  area.hidden = !drawn;
  if (!drawn) return;
  area.style.setProperty("--shape", String(pictureShape()));
  for (const [name, share] of Object.entries(drawn))
    area.style.setProperty(`--${name}`, `${100 * share}%`);
}

export const clearRegion = () => show(undefined);

/** Resolves to the time of the frame on show. */
async function freeze() {
  endShuttle();
  return (await current()?.playback?.step(0)) ?? 0;
}

async function search() {
  const [own, drawn] = [current(), region];
  if (!own?.shot || own.shot.video.kind === "sound" || searching) return;
  searching = true;
  stage.dataset.working = "";
  try {
    const upload = await uploadFrame(own.shot.video, await freeze(), drawn);
    if (own === current()) addUpload(upload);
  } catch (error) {
    tell(causeOf(error));
  } finally {
    searching = false;
    delete stage.dataset.working;
  }
}

function begin() {
  if (region) return clearRegion();
  if (!pictureShape()) return;
  freeze().catch((error) => tell(causeOf(error)));
  show(MIDDLE);
  part("region-search").focus();
}

/** @param {KeyboardEvent} event */
function adjust({ key, shiftKey }) {
  if (!region) return;
  const [right, down] = ARROWS[key].map((amount) => amount * KEY_STEP);
  const { x, y, width, height } = region;
  const moved = { x: clamp(x + right, 0, 1 - width), y: clamp(y + down, 0, 1 - height) };
  const resized = {
    width: clamp(width + right, SMALLEST, 1 - x),
    height: clamp(height + down, SMALLEST, 1 - y),
  };
  show({ ...region, ...(shiftKey ? resized : moved) });
}

/** @param {PointerEvent} from @param {PointerEvent} to @returns {Region} */
function between(from, to) {
  const picture = area.getBoundingClientRect();
  /** @param {number[]} ends @param {number} edge @param {number} size */
  const span = (ends, edge, size) => {
    const [low, high] = ends.map((end) => (end - edge) / size).sort((a, b) => a - b);
    const start = clamp(low, 0, 1 - SMALLEST);
    return [start, clamp(high - start, SMALLEST, 1 - start)];
  };
  const [x, width] = span([from.clientX, to.clientX], picture.left, picture.width);
  const [y, height] = span([from.clientY, to.clientY], picture.top, picture.height);
  return { x, y, width, height };
}

stage.addEventListener("pointerdown", (from) => {
  const onButton = from.target instanceof Element && from.target.closest("button");
  if (!may("uploads") || from.button || onButton || !pictureShape()) return;
  const drag = new AbortController();
  const options = { signal: drag.signal };
  const follow = (/** @type {PointerEvent} */ to) => {
    if (!stage.hasPointerCapture(to.pointerId)) {
      if (Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) < LEAST_DRAG) return;
      // The click that ends the drag then goes to the stage, and does not play.
      stage.setPointerCapture(to.pointerId);
      if (!region) begin();
    }
    show(between(from, to));
  };
  const finish = () => {
    drag.abort();
    if (region) part("region-search").focus();
  };
  addEventListener("pointermove", follow, options);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, finish, options);
});

element.addEventListener("play", clearRegion);
part("player-frame").addEventListener("click", search);
part("player-region").addEventListener("click", begin);
part("region-search").addEventListener("click", search);
part("region-cancel").addEventListener("click", clearRegion);

const when = (/** @type {Element} */ target) => area.contains(target);
const shifted = Object.keys(ARROWS).map((key) => `Shift+${key}`);

declarePlayerKeys(
  [
    { keys: ["f"], label: "Search with this frame", run: search },
    { keys: ["r"], label: "Choose a region to search with", run: begin },
    { keys: Object.keys(ARROWS), label: "Move the region", run: adjust, when },
    { keys: shifted, label: "Resize the region", run: adjust, when },
    { keys: ["Escape"], label: "Drop the region", run: clearRegion, when: () => region },
  ],
  "uploads",
);
