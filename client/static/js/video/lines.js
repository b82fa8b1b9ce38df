// A transcript's lines: a click plays from one, and the pencil corrects it in place.

import { fill, icon, make, part } from "../dom.js";
import { clock, indexAt } from "../format.js";
import { declareKeys } from "../keymap.js";
import { mayEdit } from "./api.js";
import { correctLine } from "./replacing.js";

/** The browser lays out only the blocks in sight. */
const IN_A_BLOCK = 40;

const list = part("video-lines");
/** One for all the lines: thousands of icons are slow to build. */
const pencil = make(
  "button",
  {
    type: "button",
    class: "quiet square",
    title: "Correct this line (E)",
    "aria-label": "Correct this line",
  },
  icon("edit"),
);

/** @type {Segment[]} */
let segments = [];
/** @type {Element[]} */
let items = [];
let video = 0;
/** @type {(time: number) => unknown} */
let choose;

/** @param {number} id @param {Segment[]} next @param {typeof choose} onChosen */
export function showLines(id, next, onChosen) {
  const [before, focused] = [id === video ? segments : [], placeOf(document.activeElement)];
  if (id !== video) list.scrollTop = 0;
  [video, segments, choose] = [id, next, onChosen];
  if (before.length === next.length && next.length) {
    // Only what differs is touched, so that a line being typed in is left alone.
    for (const [n, segment] of next.entries()) {
      if (JSON.stringify(segment) === JSON.stringify(before[n])) continue;
      const old = items[n];
      items[n] = line(segment);
      old.replaceWith(items[n]);
    }
  } else {
    items = next.map(line);
    fill(list);
    for (let n = 0; n < items.length; n += IN_A_BLOCK)
      list.append(make("ol", {}, ...items.slice(n, n + IN_A_BLOCK)));
  }
  if (focused >= 0 && !list.matches(":focus-within")) focusLine(Math.min(focused, next.length - 1));
  if (!list.querySelector("[tabindex='0']"))
    list.querySelector(".line")?.setAttribute("tabindex", "0");
}

/** @param {Segment} segment */
function line({ start, text, language }) {
  const words = make("span", { dir: "auto", lang: language }, text);
  const time = make("span", { class: "time" }, clock(start));
  return make(
    "li",
    {},
    make("button", { type: "button", class: "line", tabindex: -1 }, time, words),
  );
}

/** @param {EventTarget | null} target */
function placeOf(target) {
  const item = target instanceof Element && target.closest("#video-lines li");
  return item ? items.indexOf(item) : -1;
}

/** @param {number} place */
function focusLine(place) {
  const button = items[place]?.querySelector("button");
  if (!button) return;
  list.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  button.tabIndex = 0;
  button.focus();
}

/** @param {number} time */
export function revealLine(time) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = items[indexAt(segments, time)];
  item?.setAttribute("aria-current", "true");
  item?.scrollIntoView({ block: "nearest" });
}

const canEdit = () => mayEdit && segments[0]?.source !== "screen-text";

/** @param {number} place */
function edit(place) {
  const [item, segment, id] = [items[place], segments[place], video];
  if (!canEdit() || item.querySelector("textarea")) return;
  const field = make(
    "textarea",
    { "aria-label": `Line at ${clock(segment.start)}`, dir: "auto" },
    segment.text,
  );
  const close = () => {
    field.readOnly = true;
    if (field.matches(":focus")) focusLine(place);
    field.remove();
  };
  const save = async () => {
    const text = field.value.replace(/\s+/g, " ").trim();
    if (field.readOnly) return;
    field.readOnly = true;
    if (text === segment.text || (await correctLine(id, segment, text))) close();
    else field.readOnly = false;
  };
  field.addEventListener("blur", save);
  field.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    (event.key === "Enter" ? save : close)();
  });
  item.append(field);
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
}

for (const type of ["pointerover", "focusin"]) {
  list.addEventListener(type, ({ target }) => {
    const item = target instanceof Element && target.closest(".line")?.parentElement;
    if (item && canEdit() && pencil.parentElement !== item) item.append(pencil);
  });
}

list.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (pencil.contains(target)) edit(placeOf(target));
  else if (target.closest(".line")) choose(segments[placeOf(target)].start);
});

const onLine = (/** @type {Element} */ target) => target.matches("#video-lines .line");

declareKeys("A video’s transcript", part("video-view"), [
  {
    keys: ["ArrowUp", "ArrowDown"],
    label: "From line to line",
    run: ({ key, target }) => focusLine(placeOf(target) + (key === "ArrowUp" ? -1 : 1)),
    when: onLine,
  },
  {
    keys: ["e", "F2"],
    label: "Correct the line; Enter saves, Esc cancels",
    needs: "owner",
    run: ({ target }) => edit(placeOf(target)),
    when: onLine,
  },
]);
