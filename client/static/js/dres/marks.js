// Verdicts on the cards of the shots that the team has submitted in this task.

import { shotOf } from "../selection.js";
import { onDres } from "./state.js";
import { VERDICTS, verdictTag } from "./wording.js";

const IN_ORDER = Object.keys(VERDICTS).filter((state) => state !== "cancelled");

/** @type {Map<number | null, DresSubmission[]>} */
let byVideo = new Map();
let adHoc = false;

/** @param {PlacedShot} shot */
function verdictOn({ video, start, end }) {
  const states = byVideo.get(video.id)?.map(({ time, state }) => {
    if (time === null || (start <= time && time < end)) return state;
    return adHoc && state === "correct" ? "solved" : "";
  });
  return states && IN_ORDER.find((state) => states.includes(state));
}

/** @param {Element} card */
function mark(card) {
  const shot = shotOf(card);
  const [state, tag] = [shot && verdictOn(shot), card.querySelector(".dres-verdict")];
  if (state === tag?.getAttribute("data-state")) return;
  tag?.remove();
  if (state) card.querySelector(".frame")?.append(verdictTag(state));
}

const newCards = new MutationObserver((changes) => {
  for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
    if (!(node instanceof Element)) continue;
    for (const card of node.matches(".card") ? [node] : node.querySelectorAll(".card")) mark(card);
  }
});

onDres(({ submissions, task }, before) => {
  if (submissions === before?.submissions && adHoc === Boolean(task?.rules.ad_hoc)) return;
  byVideo = Map.groupBy(submissions, ({ video }) => video);
  adHoc = Boolean(task?.rules.ad_hoc);
  document.querySelectorAll(".card").forEach(mark);
  // Views keep cards out of the page, and one may come back with an earlier task's verdict.
  if (submissions.length) newCards.observe(document.body, { childList: true, subtree: true });
});
