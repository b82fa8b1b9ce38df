// Submitting, and telling what came of it.

import { causeOf } from "../dom.js";
import { count } from "../format.js";
import { current } from "../player/current.js";
import { clearSelection, isSelected } from "../selection.js";
import { tell } from "../toast.js";
import { cancelQueued, queueAgain, queueAnswers } from "./api.js";
import { dres, isUnderWay, onDres, refresh } from "./state.js";
import { answerOf, outcomeOf, tally, VERDICTS } from "./wording.js";

/** What this page has queued at one go, until all of it is settled. @type {Set<Set<number>>} */
const batches = new Set();
/** A verdict may be seen before this page has learnt that the submission is its own. */
let asking = 0;

/** @param {() => Promise<DresQueued>} ask @returns {Promise<boolean>} Whether the server took it. */
async function queue(ask) {
  asking++;
  try {
    const { queued, repeats } = await ask();
    if (queued.length) batches.add(new Set(queued));
    announce(queued, repeats);
    return true;
  } catch (error) {
    tell(`Not sent. ${causeOf(error)}`);
    return false;
  } finally {
    asking--;
    refresh();
  }
}

/** @param {number[]} queued @param {DresSubmission[]} repeats */
function announce(queued, repeats) {
  if (queued.length) {
    const left = repeats.length ? `, and leaving out ${repeats.length} sent before` : "";
    const action = queued.length > 1 ? { label: "Cancel", run: () => cancel(queued) } : undefined;
    tell(`Sending ${count(queued.length, "answer")}${left}…`, action);
  } else if (repeats.length > 1) tell(`Submitted already: ${tally(repeats)}.`);
  else {
    const [repeat] = repeats;
    const verdict = VERDICTS[repeat.state].toLowerCase();
    tell(`Submitted already: ${answerOf(repeat)} (${verdict}).`, resending(repeats));
  }
}

/** @param {DresAnswer[]} answers */
export const submit = (answers) => queue(() => queueAnswers(answers));

/** @param {number[]} ids */
export const resend = (ids) => queue(() => queueAgain(ids));

/** @param {number[]} ids */
export async function cancel(ids) {
  await cancelQueued(ids);
  await refresh();
}

/** @param {PlacedShot[]} shots */
export function submitShots(shots) {
  const run = async () => {
    const taken = await submit(shots.map(({ id }) => ({ shot: id })));
    if (taken && shots.every(isSelected)) clearSelection();
  };
  const task = dres()?.task;
  if (shots.length === 1 || task?.status !== "RUNNING" || task.rules.ad_hoc) return run();
  const label = `Submit all ${shots.length}`;
  return tell("This is not an ad-hoc task, and each wrong answer costs points.", { label, run });
}

export async function submitFrame() {
  const { shot, playback } = current() ?? {};
  if (!shot) return;
  await playback?.stepped();
  await submit([playback ? { video: shot.video.id, time: playback.time } : { shot: shot.id }]);
}

/** @param {DresSubmission[]} submissions */
function resending(submissions) {
  const open = submissions.filter(({ resendable, state }) => resendable && state !== "cancelled");
  if (!open.length) return;
  const label = open.some(({ state }) => state === "held") ? "Send anyway" : "Send again";
  return { label, run: () => resend(open.map(({ id }) => id)) };
}

/** @param {DresSubmission[]} submissions */
function tellOwn(submissions) {
  for (const batch of batches) {
    const own = submissions.filter(({ id }) => batch.has(id));
    if (own.some(isUnderWay)) continue;
    batches.delete(batch);
    const cause = own.findLast(({ message }) => message)?.message ?? "";
    if (own.length === 1) tell(outcomeOf(own[0]), resending(own));
    else if (own.length) tell(`${tally(own)}. ${cause}`.trim(), resending(own));
  }
}

/** @param {DresSubmission[]} now @param {DresSubmission[]} before */
function tellTeammates(now, before) {
  const settled = new Set(before.filter((each) => !isUnderWay(each)).map(({ id }) => id));
  const news = now.filter(({ id }) => !settled.has(id));
  const latest = (/** @type {string} */ verdict) => news.findLast(({ state }) => state === verdict);
  const told = latest("correct") ?? latest("wrong");
  if (told) tell(`From a teammate. ${outcomeOf(told)}`);
}

onDres((now, before) => {
  if (asking) return;
  const sameTask = before && now.task?.key === before.task?.key;
  if (sameTask && !batches.size && now.submissions !== before.submissions)
    tellTeammates(now.submissions, before.submissions);
  tellOwn(now.submissions);
  if (before?.address && now.expired && !before.expired) tell(`${now.problem}`);
  const runs = (/** @type {DresState} */ { task }) => task?.status === "RUNNING" && task.key;
  if (before?.task && runs(now) && runs(now) !== runs(before)) tell(`${now.task?.name} has begun.`);
});
