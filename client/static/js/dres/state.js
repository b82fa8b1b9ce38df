// What the server knows of DRES. It is polled only while somebody is logged in.

import { causeOf } from "../dom.js";
import { getState } from "./api.js";

const [POLL, BUSY_POLL] = [800, 200];

/** @type {DresState | undefined} */
let state;
/** @type {((now: DresState, before: DresState | undefined) => unknown)[]} */
const listeners = [];
let [timer, asked, endsAt] = [0, 0, 0];

export const dres = () => state;

export const isConnected = () => Boolean(state?.address);

/** `submissions` is the same array for as long as they are unchanged. @param {(typeof listeners)[0]} listener */
export const onDres = (listener) => listeners.push(listener);

export const secondsLeft = () => Math.max(0, (endsAt - performance.now()) / 1000);

/** @param {DresSubmission} submission */
export const isUnderWay = ({ state }) => state === "queued" || state === "sending";

export async function refresh() {
  clearTimeout(timer);
  const [own, before] = [++asked, state];
  const now = await getState(before?.revision || null).then(
    (fresh) => ({ ...fresh, submissions: fresh.submissions ?? before?.submissions ?? [] }),
    (error) => before && { ...before, problem: causeOf(error) },
  );
  if (own !== asked || !now) return;
  state = now;
  if (now.task !== before?.task) setClock(now.task?.time_left ?? 0);
  if (now.address) timer = setTimeout(refresh, now.submissions.some(isUnderWay) ? BUSY_POLL : POLL);
  for (const listener of listeners) listener(now, before);
}

/** DRES counts in whole seconds, and following each of its readings would make the clock stutter. @param {number} seconds */
function setClock(seconds) {
  if (Math.abs(seconds - secondsLeft()) > 1.5) endsAt = performance.now() + 1000 * seconds;
}
