// A participant's page: the ordinary search and browser, opened only while a topic's clock runs.

import { opening } from "../allowed.js";
import { holdRequests } from "../api.js";
import { causeOf } from "../dom.js";
import { isWorking, secondsLeft } from "./clock.js";
import { confineHistory, forgetAddress } from "./history.js";
import { hideInterlude, showInterlude } from "./interludes.js";
import { startLog } from "./log.js";
import { lastRefusal, onAnswers, sendLeftovers } from "./outbox.js";
import { AWAY, ask, heard, showAlone } from "./server.js";
import { beginSearching, drawClock, showTask } from "./task.js";

// Milliseconds.
const [TICK, POLL, POLL_AT_THE_END] = [100, 3000, 300];

// Seconds. Less is only the difference between two readings.
const WORTH_RESUMING = 2;

/** @type {"waiting" | "working" | "over" | "gone"} */
let phase = "waiting";

/** @param {StudyScreen} [screen] */
const taskOf = (screen) => screen?.task && [screen.task.practice, screen.task.number].join();

/** @param {() => void} openViews */
export function takePart(openViews) {
  if (!opening) return;
  const follow = () => heard.screen && phase !== "gone" && draw(heard.screen, openViews);
  onAnswers(follow);
  setInterval(follow, TICK);
  addEventListener("signed-out", () => leave());
  // The browser may have kept an earlier topic's page alive, for Back.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  if (!isWorking()) forgetAddress();
  startLog();
  sendLeftovers();
  follow();
  setTimeout(poll, POLL);
}

/** @param {StudyScreen} screen @param {() => void} openViews */
function draw(screen, openViews) {
  const note = heard.awaySince ? AWAY : lastRefusal();
  // A new page holds nothing of the topic before. Time can come back if the server was down.
  if (
    taskOf(screen) !== taskOf(opening) ||
    (phase === "over" && isWorking() && secondsLeft() > WORTH_RESUMING)
  )
    return leave(() => location.replace("/"));
  if (!isWorking()) {
    if (phase === "working") closeViews();
    return showInterlude(screen, note);
  }
  if (phase === "waiting" && screen.task) {
    phase = "working";
    hideInterlude();
    showTask(screen.task);
    const resumed = confineHistory(screen);
    openViews();
    beginSearching(screen.task, resumed);
  }
  drawClock(note);
}

function closeViews() {
  phase = "over";
  holdRequests((address) => !address.includes("/participation"));
  for (const media of document.querySelectorAll("video")) media.pause();
  setTimeout(poll, POLL_AT_THE_END, true);
}

/** @param {() => void} [then] */
function leave(then) {
  phase = "gone";
  holdRequests(() => true);
  then?.();
}

/** It keeps the clock true, and hears of what another tab or the researcher did. */
async function poll(once = false) {
  try {
    await ask("GET", "");
    if (!once) setTimeout(poll, POLL);
  } catch (error) {
    leave(() => showAlone("This page is closed", causeOf(error)));
  }
}
