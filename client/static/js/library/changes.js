// What is done to the library shows at once, without waiting for the next look at its status.

import { forgetShots } from "../api.js";
import { causeOf } from "../dom.js";
import { watchStatus } from "../status.js";
import { tell } from "../toast.js";

/** @type {(() => unknown)[]} */
const listeners = [];

/** @param {() => unknown} listener */
export const onChange = (listener) => listeners.push(listener);

export function announceChange() {
  forgetShots();
  for (const listener of listeners) listener();
  watchStatus();
}

/** For an action that has no place of its own to say what went wrong. @param {Promise<unknown>} action */
export const attempt = (action) => action.then(announceChange, (error) => tell(causeOf(error)));
