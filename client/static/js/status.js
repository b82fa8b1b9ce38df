// Watches the library, shows how indexing goes, and tells the views when there is more to find.

import { getStatus } from "./api.js";
import { causeOf, make, part } from "./dom.js";
import { count, length } from "./format.js";

const [BUSY_POLL, IDLE_POLL] = [1000, 4000];

/** @type {((status: Status, changed: boolean) => void)[]} */
const listeners = [];
let version = "";
let [timer, polls] = [0, 0];

/** `changed` says that answers given before may be out of date. @param {(typeof listeners)[0]} listener */
export const onStatus = (listener) => listeners.push(listener);

/** Call it again after a change: one that is undone before the next look would go unseen. */
export async function watchStatus() {
  clearTimeout(timer);
  const own = ++polls;
  const busy = document.hidden && version ? true : await poll(own);
  if (own === polls) timer = setTimeout(watchStatus, busy ? BUSY_POLL : IDLE_POLL);
}

/** @param {number} own */
async function poll(own) {
  const status = await getStatus().catch((error) => {
    show("trouble", "No connection", causeOf(error));
  });
  if (!status || own !== polls) return false;
  showStatus(status);
  const before = version;
  const backlog = status.backlog.map(({ stage, videos }) => [stage, videos]);
  version = JSON.stringify([status.videos, status.shots, status.seconds, backlog]);
  for (const listener of listeners) listener(status, before !== "" && before !== version);
  return status.pending > 0;
}

/** @param {Status} status */
export const holdings = ({ videos, shots, seconds }) =>
  `${count(videos, "video")} · ${count(shots, "shot")} · ${length(seconds)}`;

/** Pending work may be waiting for a disk or a model, which is not progress. @param {Status} status */
const isBlocked = ({ running, problems }) =>
  !running.length && problems.some(({ state }) => state === "blocked");

/** @param {Status} status */
function showStatus(status) {
  const { pending, failed, videos, paused } = status;
  const blocked = isBlocked(status);
  const doing = paused ? "Paused" : blocked ? "Held up" : "Indexing";
  const [toGo, idle] = [pending.toLocaleString("en"), paused ? doing : count(videos, "video")];
  const summary = [pending ? `${doing}: ${toGo} to go` : idle, failed && `${failed} failed`];
  const state = failed || blocked ? "trouble" : paused ? "paused" : pending ? "busy" : "ready";
  show(state, summary.filter(Boolean).join(" · "), holdings(status));
}

/** @param {string} state @param {string} summary @param {string} detail */
function show(state, summary, detail) {
  part("status").dataset.state = state;
  part("status").title = detail;
  part("status-text").textContent = summary;
}

/** What is running, and what went wrong. @param {Status} status */
export function workList({ running, problems }) {
  const notes = [...running, ...problems.filter(({ state }) => state !== "running")];
  return make("ul", { class: "work" }, ...notes.map(stageNote));
}

/** @param {StageNote} note */
function stageNote({ name, stage, state, message, share }) {
  const running = state === "running";
  const done = running && share !== null ? `, ${Math.round(100 * share)}%` : "";
  const what = running ? "" : `${stage}${state === "done" ? "" : ` ${state}`}: `;
  return make(
    "li",
    { class: state },
    make("h3", {}, name),
    make("p", { class: "hint" }, `${what}${message ?? stage}${done}`),
    running && make("progress", { value: share, "aria-label": name }),
  );
}
