// Tasks and verdicts in words.

import { make } from "../dom.js";
import { clock } from "../format.js";
import { dres, secondsLeft } from "./state.js";

/** From the most telling to the least. @type {Record<string, string>} */
export const VERDICTS = {
  correct: "Correct",
  wrong: "Wrong",
  undecidable: "Undecidable",
  awaiting: "With the judges",
  counted: "Counted",
  unsure: "May have counted",
  sending: "Sending",
  queued: "Queued",
  solved: "Video solved",
  held: "Held back",
  rejected: "Rejected",
  failed: "Not sent",
  cancelled: "Cancelled",
};

/** @param {string} state */
export const verdictTag = (state) =>
  make("span", { class: "dres-verdict", "data-state": state }, VERDICTS[state]);

/** @param {DresSubmission} submission */
export const answerOf = ({ item, time, text }) =>
  text ? `“${text}”` : `${item}${time === null ? "" : ` at ${clock(time)}`}`;

/** @param {DresSubmission} submission */
export const outcomeOf = (submission) =>
  `${VERDICTS[submission.state]}: ${answerOf(submission)}. ${submission.message}`.trim();

/** @param {DresSubmission[]} submissions */
export function tally(submissions) {
  const groups = Map.groupBy(submissions, ({ state }) => state);
  return Object.entries(VERDICTS)
    .filter(([state]) => groups.has(state))
    .map(([state, label]) => `${groups.get(state)?.length} ${label.toLowerCase()}`)
    .join(" · ");
}

/** The time left, or why there is none. */
export function taskClock() {
  const task = dres()?.task;
  if (!task) return "";
  if (task.status === "RUNNING") return task.time_left === null ? "Open" : clock(secondsLeft());
  return ["ENDED", "IGNORED"].includes(task.status) ? "Ended" : "Next";
}
