// The server's clock, counted on between its readings. It stands still while the server is away.

import { heard } from "./server.js";

/** Below zero after an advisory limit. */
export function secondsLeft() {
  const { screen, at, awaySince } = heard;
  if (!screen?.task) return Infinity;
  const since = screen.task.working ? ((awaySince || performance.now()) - at) / 1000 : 0;
  return screen.time_limit - screen.task.seconds_used - since;
}

/** What is asked for in the last moment would arrive too late. */
const LAST_MOMENT = 0.25;

export const isWorking = () =>
  Boolean(heard.screen?.task?.working) && (!heard.screen?.strict || secondsLeft() > LAST_MOMENT);

/** As people say it. @param {number} seconds */
export function spoken(seconds) {
  const [minutes, rest] = [Math.floor(Math.round(seconds) / 60), Math.round(seconds) % 60];
  const said = (/** @type {number} */ n, /** @type {string} */ unit) =>
    n ? [`${n} ${unit}${n === 1 ? "" : "s"}`] : [];
  return (
    [...said(minutes, "minute"), ...said(rest, "second")].join(" and ") || "less than a second"
  );
}
