// What only the page sees goes to the study's log. Searches, browsing and answers the server sees.

import { onAddress } from "../address.js";
import { Refusal, request, url } from "../api.js";
import { part } from "../dom.js";
import { current } from "../player/current.js";
import { onSelection, selection } from "../selection.js";
import { heard } from "./server.js";

// Milliseconds.
const [INTERVAL, REST] = [2000, 400];
const [MOST_AT_ONCE, MOST_WAITING, LONGEST_TEXT, MOST_IDS] = [25, 2000, 1500, 100];
const DAY = 86_400;

/** @type {{kind: string, detail: object, at: number}[]} */
const waiting = [];
let sending = Promise.resolve();

/** @param {string} kind @param {object} [detail] */
function log(kind, detail = {}) {
  if (waiting.length < MOST_WAITING) waiting.push({ kind, detail, at: performance.now() });
}

/** What cannot be sent now waits. */
export function sendLog() {
  sending = sending.then(async () => {
    while (waiting.length && !heard.awaySince && (await sendSome()));
  });
  return sending;
}

async function sendSome() {
  const some = waiting.splice(0, MOST_AT_ONCE);
  const events = some.map(({ at, ...event }) => ({
    ...event,
    ago: Math.min((performance.now() - at) / 1000, DAY),
  }));
  const [headers, body] = [{ "Content-Type": "application/json" }, JSON.stringify({ events })];
  try {
    await request(url("/participation/events"), { method: "POST", headers, body, keepalive: true });
    return true;
  } catch (error) {
    const isFinal = error instanceof Refusal && error.status < 500 && error.status !== 429;
    if (!isFinal) waiting.unshift(...some);
    return false;
  }
}

/** Once it has come to rest. @param {string} kind @param {() => object} detail */
function whenStill(kind, detail) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(() => log(kind, detail()), REST);
  };
}

function logPlayer() {
  const playing = () => ({ shot: current()?.shot?.id, time: current()?.playback?.time });
  for (const kind of ["play", "pause"])
    part("video").addEventListener(kind, () => log(kind === "play" ? "resume" : kind, playing()));
  part("video").addEventListener("seeked", whenStill("seek", playing));
}

/** Buttons and switches, by what they say. @param {Event} event */
function logPress({ target }) {
  const control = target instanceof Element && target.closest("button, summary, label");
  if (!control || control.closest("#interlude") || control.matches(".card > .frame")) return;
  const name = control.ariaLabel || control.getAttribute("title") || control.textContent || "";
  const shot = control.closest("[data-shot]")?.getAttribute("data-shot");
  // A label passes its click on to its input.
  if (control.matches("label") && !(target instanceof HTMLInputElement)) return;
  log("press", { control: name.trim().slice(0, 100), shot: shot ? Number(shot) : undefined });
}

export function startLog() {
  log("load", { width: innerWidth, height: innerHeight });
  onAddress(({ pathname, search }) =>
    log("view", { address: (pathname + search).slice(0, LONGEST_TEXT) }),
  );
  addEventListener("popstate", () => log("history"));
  addEventListener("click", logPress, true);
  const ids = () => selection().map(({ id }) => id);
  onSelection(
    whenStill("select", () => ({ count: ids().length, shots: ids().slice(0, MOST_IDS) })),
  );
  for (const list of [part("results-scroller"), part("board")]) {
    const place = () => ({
      view: location.pathname,
      top: Math.round(list.scrollTop),
      left: Math.round(list.scrollLeft),
    });
    list.addEventListener("scroll", whenStill("scroll", place), { passive: true });
  }
  logPlayer();
  document.addEventListener("visibilitychange", () => {
    log(document.hidden ? "hide" : "show");
    sendLog();
  });
  setInterval(sendLog, INTERVAL);
}
