// The panel beside the search: the topic, its clock, and the way out of it.

import { may } from "../allowed.js";
import { url } from "../api.js";
import { onCard } from "../card.js";
import { byId, fill, icon, make, part } from "../dom.js";
import { clock, count } from "../format.js";
import { current } from "../player/current.js";
import { declarePlayerKeys } from "../player/keys.js";
import { draft, edit } from "../search/draft.js";
import { reveal } from "../search/panel.js";
import { asExample, description } from "../topics/brief.js";
import { showClip, watchButton } from "../topics/watching.js";
import { answer, isKnownItem, markAnswers } from "./answering.js";
import { secondsLeft } from "./clock.js";
import { goOn, taskName } from "./interludes.js";
import { drawAnswers } from "./list.js";
import { answers, onAnswers } from "./outbox.js";

const LAST_SECONDS = 30;

const finishing = byId("finishing", HTMLDialogElement);

/** @param {StudyTask} task */
export function showTask(task) {
  const { text = "", examples = [], known_item = false } = task.topic ?? {};
  part("task").hidden = false;
  part("task-title").textContent = taskName(task);
  fill(part("task-text"), description(text));
  fill(part("task-examples"), ...examples.map(exampleItem));
  part("task-clip").hidden = !known_item;
  if (known_item) showClip(part("task-clip"), url("/participation/target"), true);
  part("task-finish").textContent = known_item ? "Give up" : "Finish this topic";
  onCard((card) => markAnswers([card]));
  onAnswers(drawAll);
  drawAll();
}

/** As the manual form does. @param {StudyTask} task @param {boolean} resumed */
export function beginSearching({ topic }, resumed) {
  const examples = may("examples") ? (topic?.examples ?? []).map(asExample) : [];
  if (examples.length && !resumed) edit((step) => Object.assign(step, { examples }), 0);
  if (!may("box")) reveal(may("concepts") ? "concepts" : "describe");
}

/** @param {TopicExample} example @param {number} n */
function exampleItem(example, n) {
  const title = `example ${n + 1}`;
  const isIt = (/** @type {Example} */ { shot, upload }) =>
    upload ? upload === example.upload : shot === example.shot;
  const onclick = () =>
    edit(
      ({ examples }) => draft().steps[0].examples.some(isIt) || examples.push(asExample(example)),
      0,
    );
  const use = {
    type: "button",
    class: "use",
    "data-needs": "examples",
    title: `Search with ${title}`,
    onclick,
  };
  const picture = watchButton(title, url(`/participation/examples/${example.number}`), example);
  return make("li", {}, picture, make("button", use, icon("search")));
}

function drawAll() {
  drawAnswers();
  markAnswers(document.querySelectorAll(".card"));
  drawPlayerButton();
}

function drawPlayerButton() {
  const isAnswer = answers().some(({ shot }) => shot === current()?.shot?.id);
  const labels = isKnownItem() ? ["This is it", "Tried"] : ["Add to answers", "Remove answer"];
  part("player-answer-label").textContent = labels[Number(isAnswer)];
  part("player-answer").classList.toggle("primary", !isAnswer);
}

/** @param {string} note */
export function drawClock(note) {
  const left = secondsLeft();
  const text = left > -1 ? clock(Math.ceil(left)) : `+${clock(-left)}`;
  for (const face of [part("task-clock"), part("player-clock")]) {
    if (face.textContent !== text) face.textContent = text;
    face.classList.toggle("problem", left <= LAST_SECONDS);
  }
  const said = note || (left > 0 ? "" : "The time is up. Please finish when you can.");
  if (part("task-note").textContent !== said) part("task-note").textContent = said;
  if (current()) drawPlayerButton();
}

function answerFromPlayer() {
  const shot = current()?.shot;
  if (shot) answer([shot]);
}

part("player-answer").addEventListener("click", answerFromPlayer);
declarePlayerKeys([
  {
    keys: ["a"],
    label: "Answer with this shot",
    needs: "answers",
    run: ({ repeat }) => repeat || answerFromPlayer(),
  },
]);

part("task-finish").addEventListener("click", () => {
  const given = isKnownItem()
    ? "The clip has not been found."
    : `You have ${count(answers().length, "answer")}.`;
  part("finishing-text").textContent = `${given} You cannot come back to this topic.`;
  finishing.returnValue = "";
  finishing.showModal();
});

finishing.addEventListener("close", () => finishing.returnValue && goOn());
