// The line to the server: requests go one at a time, and wait for as long as it is away.

import { Refusal, request, url } from "../api.js";
import { byId, causeOf, part } from "../dom.js";

// Milliseconds.
const [RETRY, PATIENCE] = [1000, 10_000];

export const AWAY =
  "The server is not answering. Nothing is lost, and this page carries on by itself. " +
  "Time while the server is down does not count.";

/** What was last heard, and when the clock read as it says. */
export const heard = {
  screen: /** @type {StudyScreen | undefined} */ (undefined),
  at: 0,
  awaySince: 0,
};
/** @type {((screen: StudyScreen) => unknown)[]} */
const listeners = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {(screen: StudyScreen) => unknown} listener Also called when the server goes away. */
export const onScreen = (listener) => listeners.push(listener);

function announce() {
  for (const listener of listeners) if (heard.screen) listener(heard.screen);
}

/** Every route is harmless if repeated. Only a refusal rejects. @param {string} method @param {string} path @param {object} [body] */
export function ask(method, path, body) {
  const answer = queue.then(() => insist(method, path, body));
  queue = answer.catch(() => {});
  return answer;
}

/** @param {string} method @param {string} path @param {object} [body] @returns {Promise<StudyScreen>} */
async function insist(method, path, body) {
  const options = {
    method,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  for (;;) {
    const [at, signal] = [performance.now(), AbortSignal.timeout(PATIENCE)];
    try {
      const screen = await (
        await request(url(`/participation${path}`), { ...options, signal })
      ).json();
      Object.assign(heard, { screen, at, awaySince: 0 });
    } catch (error) {
      if (error instanceof Refusal && error.status < 500) throw error;
      heard.awaySince ||= performance.now();
    }
    announce();
    if (heard.screen && !heard.awaySince) return heard.screen;
    if (!heard.screen) showAlone("One moment", AWAY);
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
}

/** In place of the whole page. @param {string} title @param {string} text */
export function showAlone(title, text) {
  part("interlude-title").textContent = title;
  part("interlude-body").textContent = text;
  part("interlude-on").hidden = true;
  const dialog = byId("interlude", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
}

/** Nothing, if the link is no longer theirs. */
export const firstScreen = () =>
  ask("GET", "").catch((error) => void showAlone("This page is closed", causeOf(error)));
