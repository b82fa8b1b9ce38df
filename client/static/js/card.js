// One shot, wherever it is shown.

import { browseAddress, videoLink } from "./address.js";
import { may } from "./allowed.js";
import { rememberShot } from "./api.js";
import { icon, make } from "./dom.js";
import { clock, length, timecode } from "./format.js";
import { keyName } from "./key-list.js";
import { scrubbable } from "./preview.js";
import { said } from "./said.js";
import { extendTo, isSelected, onSelection, shotOf, standsFor, toggle } from "./selection.js";
import { ACTIONS, openShotMenu, perform } from "./shot-actions.js";
import { thumbnail } from "./thumbnail.js";
import { copy } from "./toast.js";

/** @import { ActionName } from "./shot-actions.js" */

/** The buttons that each card shows when pointed at, until they are built. @type {WeakMap<Element, ActionName[]>} */
const unbuilt = new WeakMap();
/** @type {((card: Element) => unknown)[]} */
const listeners = [];

/** @param {(card: Element) => unknown} listener Called with each new card. */
export const onCard = (listener) => listeners.push(listener);

/**
 * @param {PlacedShot} shot
 * @param {object} options
 * @param {"play" | "browse"} options.click What a click on the picture does.
 * @param {string} [options.label] In place of the video's name.
 * @param {boolean} [options.lazy]
 * @param {boolean} [options.hit] It is among the results of the search, and takes feedback.
 */
export function card(shot, { click, label, lazy, hit }) {
  const frame =
    click === "play"
      ? make("button", { type: "button" })
      : make("a", { href: browseAddress(shot.id).href });
  frame.className = "frame";
  frame.ariaLabel = `${ACTIONS[click].label}: ${shot.video.name} at ${clock(shot.start)}, ${badge(shot)}`;
  frame.append(thumbnail(shot, lazy), make("span", { class: "badge" }, badge(shot)));
  scrubbable(frame, shot);
  const element = make(
    "li",
    { class: "card", "data-shot": shot.id },
    frame,
    caption(shot, label),
    said(shot),
  );
  frame.addEventListener("click", (event) => {
    if (selects(/** @type {MouseEvent} */ (event), element, shot)) event.preventDefault();
    else if (click === "play") perform(ACTIONS.play, [shot]);
    else rememberShot(shot);
  });
  standsFor(element, shot);
  const other = click === "play" ? "browse" : "play";
  /** @type {ActionName[]} */
  const names = hit ? ["more", "less", other] : [other, "similar"];
  // Without feedback, there is room for the example.
  if (hit && !may(ACTIONS.more.needs)) names.unshift("example");
  names.push("collect", "answer");
  unbuilt.set(
    element,
    names.filter((name) => may(ACTIONS[name].needs)),
  );
  showSelected(element);
  for (const listener of listeners) listener(element);
  return element;
}

export const placeholder = () =>
  make("li", { class: "card placeholder", "aria-hidden": "true" }, make("div", { class: "frame" }));

/** @param {PlacedShot} shot */
function badge({ video, start, end }) {
  if (video.offline) return "Offline";
  return video.kind === "still" ? "Still" : length(end - start);
}

/** Tab passes these by: the menu and the keys do the same. @param {PlacedShot} shot @param {string} [label] */
function caption(shot, label = shot.video.name) {
  const { id, path, name, kind } = shot.video;
  const time = { type: "button", class: "time", tabindex: -1, title: "Copy the timecode" };
  return make(
    "div",
    { class: "caption" },
    make(
      "a",
      { class: "name", href: videoLink(id, shot.id), tabindex: -1, title: path ?? name },
      label,
    ),
    kind !== "still" &&
      make("button", { ...time, onclick: () => copy(timecode(shot)) }, timecode(shot)),
  );
}

/** Shift selects a range, and Ctrl one shot. @param {MouseEvent} event @param {Element} card @param {PlacedShot} shot */
function selects({ shiftKey, ctrlKey, metaKey }, card, shot) {
  if (shiftKey) extendTo(card);
  else if (ctrlKey || metaKey) toggle(shot);
  return shiftKey || ctrlKey || metaKey;
}

/** Most cards are never pointed at, and icons are slow to build. @param {Element} card */
function buildButtons(card) {
  const [names, shot] = [unbuilt.get(card), shotOf(card)];
  if (!names || !shot) return;
  unbuilt.delete(card);
  const onclick = (/** @type {MouseEvent} */ event) => selects(event, card, shot) || toggle(shot);
  const check = {
    type: "button",
    class: "check",
    role: "checkbox",
    tabindex: -1,
    title: "Select (X)",
  };
  const menu = make(
    "button",
    { type: "button", title: "All actions", "aria-haspopup": "menu" },
    icon("more"),
  );
  menu.addEventListener("click", () => openShotMenu(shot, menu));
  card
    .querySelector(".frame")
    ?.after(
      make(
        "button",
        { ...check, "aria-checked": String(isSelected(shot)), onclick },
        icon("check"),
      ),
      make("div", { class: "actions" }, ...names.map((name) => actionButton(name, shot)), menu),
    );
}

/** @param {ActionName} name @param {PlacedShot} shot */
function actionButton(name, shot) {
  const action = ACTIONS[name];
  const title = `${action.label} (${keyName(action.keys[0])})`;
  const onclick = () => perform(action, [shot]);
  return make(
    "button",
    { type: "button", tabindex: -1, title, "data-action": name, onclick },
    icon(action.icon),
  );
}

/** @param {Element} card */
function showSelected(card) {
  const shot = shotOf(card);
  const selected = Boolean(shot && isSelected(shot));
  if (selected === card.classList.contains("selected")) return;
  card.classList.toggle("selected", selected);
  buildButtons(card);
  card.querySelector(".check")?.setAttribute("aria-checked", String(selected));
}

/** @param {Event} event */
const cardOf = ({ target }) => (target instanceof Element ? target.closest(".card") : null);

onSelection(() => document.querySelectorAll(".card").forEach(showSelected));

for (const type of ["pointerover", "focusin"]) {
  addEventListener(type, (event) => {
    const card = cardOf(event);
    if (card) buildButtons(card);
  });
}

addEventListener("contextmenu", (event) => {
  const [card, { target }] = [cardOf(event), event];
  const shot = shotOf(card);
  // The name and the words keep the browser's own menu.
  if (
    !shot ||
    event.defaultPrevented ||
    !(target instanceof Element) ||
    target.closest(".caption, .said")
  )
    return;
  event.preventDefault();
  const open = () => openShotMenu(shot, new DOMRect(event.clientX, event.clientY));
  // Where the menu is asked for by the press, the release would close it again.
  if (event.buttons) addEventListener("pointerup", () => setTimeout(open), { once: true });
  else open();
});
