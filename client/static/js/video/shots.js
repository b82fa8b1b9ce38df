// The shots as cards, scene by scene. Blocks out of sight keep their height but hold no cards.

import { card } from "../card.js";
import { fill, make, part } from "../dom.js";
import { clock, count, length } from "../format.js";
import { declareOrder } from "../selection.js";
import { onResize, thumbnailSize } from "../size.js";

/** In pixels, as in video.css. */
const [GAP, CAPTION, WORDS, PADDING] = [10, 27, 34, 16];
const ROWS_IN_BLOCK = 3;
/** This pane is narrower than the search's, so its cards are smaller. */
const SHRUNK = 0.8;

/** @typedef {{title: string, detail: (Node | string)[], shots: PlacedShot[]}} Group */

const pane = part("video-shots");
/** @type {Group[]} */
let groups = [];
/** @type {Map<Element, PlacedShot[]>} */
let blocks = new Map();
/** @type {Map<number, number>} */
let numbers = new Map();
let columns = 0;

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) build(target);
      else if (!target.matches(":focus-within")) fill(target);
    }
  },
  { root: pane, rootMargin: "500px" },
);

/** @param {Element} block */
function build(block) {
  if (block.firstChild) return;
  const cards = blocks.get(block)?.map((shot) => {
    const { kind, name } = shot.video;
    const label =
      kind === "still" ? name : `${kind === "sound" ? "Part" : "Shot"} ${numbers.get(shot.id)}`;
    return card(shot, { click: "play", label });
  });
  fill(block, ...(cards ?? []));
}

/** @param {Footage} footage */
export function sceneGroups({ video, scenes }) {
  return scenes.map(({ number, start, end, shots }) => ({
    title: video.kind === "video" ? `Scene ${number}` : "",
    detail: [`${clock(start)} · ${length(end - start)} · ${count(shots.length, "shot")}`],
    shots,
  }));
}

/** @param {Footage} footage @param {Group[]} next @param {boolean} fromTop */
export function showShots({ video, shots }, next, fromTop) {
  groups = next;
  numbers = new Map(shots.map(({ id }, n) => [id, n + 1]));
  pane.dataset.kind = video.kind;
  columns = 0;
  layOut();
  if (fromTop) pane.scrollTop = 0;
}

function layOut() {
  const width = pane.clientWidth - 2 * PADDING;
  if (width <= 0) return;
  const fitting = Math.floor((width + GAP) / (SHRUNK * thumbnailSize() + GAP));
  const across = pane.dataset.kind === "still" ? 1 : Math.max(1, fitting);
  pane.style.setProperty("--columns", String(across));
  pane.style.setProperty("--picture", `${(((width + GAP) / across - GAP) * 9) / 16}px`);
  if (across === columns) return;
  columns = across;
  watcher.disconnect();
  blocks = new Map();
  fill(pane, ...groups.flatMap(partsOf));
  for (const block of blocks.keys()) watcher.observe(block);
}

/** @param {Group} group */
function partsOf({ title, detail, shots }) {
  /** @type {HTMLElement[]} */
  const parts = title
    ? [make("header", {}, make("h2", {}, title), make("span", { class: "hint" }, ...detail))]
    : [];
  for (let first = 0; first < shots.length; first += columns * ROWS_IN_BLOCK) {
    const [block, own] = [make("ul"), shots.slice(first, first + columns * ROWS_IN_BLOCK)];
    const hasWords = own.some((shot) => shot.match || shot.transcript || shot.screen_text);
    block.style.setProperty("--rows", String(Math.ceil(own.length / columns)));
    block.style.setProperty("--below", `${CAPTION + (hasWords ? WORDS : 0) + GAP}px`);
    blocks.set(block, own);
    parts.push(block);
  }
  return parts;
}

/** @param {PlacedShot} shot */
export function revealShot({ id }) {
  const [block] = [...blocks].find(([, own]) => own.some((shot) => shot.id === id)) ?? [];
  if (!block) return;
  build(block);
  pane.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const own = block.querySelector(`[data-shot="${id}"]`);
  own?.setAttribute("aria-current", "true");
  own?.scrollIntoView({ block: "nearest" });
}

new ResizeObserver(layOut).observe(pane);
onResize(layOut);
declareOrder(pane, () => groups.flatMap(({ shots }) => shots));
