// The address is the state: an action changes it, and the views show whatever it says.

import { mayOpen } from "./allowed.js";

const PLAYER = ["play", "at", "until", "track"];
// Writing the history is slow, and browsers limit how often it may be done.
const SAVING_DELAY = 200;

/** @type {() => void} */
let render;
/** @type {object | undefined} */
let unsavedPlace;
let saving = 0;
/** @type {((address: URL) => unknown)[]} */
const listeners = [];

export const here = () => new URL(location.href);

/** @param {(address: URL) => unknown} listener Called before the views are, and may amend it. */
export const onAddress = (listener) => listeners.push(listener);

/**
 * Calls `show` now and whenever the address changes.
 * @param {string[]} paths Those of the views. @param {() => void} show
 */
export function followAddress(paths, show) {
  render = () => {
    for (const listener of listeners) listener(here());
    show();
  };
  addEventListener("popstate", () => {
    unsavedPlace = undefined;
    render();
  });
  addEventListener("pagehide", savePlace);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || link.hasAttribute("download")) return;
    if (link.origin !== location.origin || !paths.includes(link.pathname)) return;
    event.preventDefault();
    go(new URL(link.href));
  });
  render();
}

/** @param {URL} address @param {object | null} state */
export function go(address, state = null) {
  savePlace();
  if (address.href !== location.href) history.pushState(state, "", address);
  render();
}

/** For what is on show already, and is not worth a step of Back. @param {URL} address */
export function amend(address) {
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

/** Where the reader is in the view, for Back and for a reload. @param {object} place */
export function keepPlace(place) {
  unsavedPlace = place;
  clearTimeout(saving);
  saving = setTimeout(savePlace, SAVING_DELAY);
}

export const keptPlace = () => history.state?.place;

function savePlace() {
  const isNew = unsavedPlace && JSON.stringify(unsavedPlace) !== JSON.stringify(keptPlace());
  if (isNew) history.replaceState({ ...history.state, place: unsavedPlace }, "");
  unsavedPlace = undefined;
}

/** @param {URL} address @param {Record<string, string | number | null>} changes Null removes. */
export function changed(address, changes) {
  const copy = new URL(address);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) copy.searchParams.delete(name);
    else copy.searchParams.set(name, String(value));
  }
  return copy;
}

/** Keeps the browser's switches as they are. @param {number} shot */
export function browseAddress(shot) {
  const now = new URLSearchParams(location.pathname === "/browse" ? location.search : "");
  const kept = { shot, levels: now.get("levels"), view: now.get("view") };
  return changed(new URL("/browse", location.href), kept);
}

/** @param {number} id @param {number} [shot] The one to open it at. */
export const videoAddress = (id, shot) =>
  changed(new URL("/video", location.href), { id, shot: shot ?? null });

/** For an `href`: null where the reader has no such page. @param {number} id @param {number} [shot] */
export const videoLink = (id, shot) => (mayOpen("/video") ? videoAddress(id, shot).href : null);

/** @param {PlacedShot} shot */
export function play({ id, start, play_from = start, play_until, match }) {
  const at = play_from === start ? null : play_from;
  const track = match?.source === "speech" && match.track !== "0" ? match.track : null;
  go(changed(here(), { play: id, at, until: play_until ?? null, track }), { overView: true });
}

/** The view beneath the player. @param {URL} address */
export const withoutPlayer = (address) =>
  changed(address, Object.fromEntries(PLAYER.map((name) => [name, null])));

export function leavePlayer() {
  if (history.state?.overView) history.back();
  else go(withoutPlayer(here()));
}
