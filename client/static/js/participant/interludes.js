// What covers the page while no topic is being worked on.

import { send } from "../api.js";
import { byId, causeOf, fill, make, part } from "../dom.js";
import { clock, count } from "../format.js";
import { spoken } from "./clock.js";
import { sendLog } from "./log.js";
import { questionnaire, sendReplies } from "./questions.js";
import { ask, heard, showAlone } from "./server.js";

/** @typedef {{title: string, body: import("../dom.js").Child[], button: string}} Interlude */

const [dialog, form, button] = [
  byId("interlude", HTMLDialogElement),
  part("interlude-form"),
  part("interlude-on"),
];
let [shown, problem] = ["", ""];

/** @param {string} text */
const paragraph = (text) => make("p", { dir: "auto" }, text);

/** @param {StudyTask} task */
export const taskName = ({ practice, number, count }) =>
  `${practice ? "Practice" : "Topic"} ${number} of ${count}`;

/** @param {StudyScreen} screen */
const limit = ({ time_limit, strict }) =>
  strict
    ? `You have ${spoken(time_limit)}, and may finish sooner.`
    : `Take about ${spoken(time_limit)}, and finish when you are done.`;

/** @param {StudyTask} task @returns {Omit<Interlude, "button">} */
function outcome({ topic, solved, seconds_used, answers }) {
  if (solved)
    return { title: "You found it", body: [paragraph(`That took ${spoken(seconds_used)}.`)] };
  const kept = topic?.known_item
    ? "The clip was not found."
    : `You gave ${count(answers.length, "answer")}.`;
  return { title: "Time is up", body: [paragraph(kept)] };
}

/** Only a guide, so it is the page's own. @param {StudyScreen} screen */
function countdown({ break_length, participant, step }) {
  const key = `vire-break ${participant} ${step}`;
  const began = Number(sessionStorage.getItem(key) ?? Date.now());
  sessionStorage.setItem(key, String(began));
  const element = make("p", { class: "task-clock time", role: "timer" });
  const tick = () =>
    element.replaceChildren(clock(Math.ceil(break_length - (Date.now() - began) / 1000)));
  tick();
  setInterval(tick, 500);
  return element;
}

/** @param {StudyScreen} screen @returns {Interlude} */
function interludeOf(screen) {
  const { stage, task } = screen;
  if (stage === "instructions") {
    const body = [...screen.instructions.split(/\n\s*\n/), `For each topic: ${limit(screen)}`];
    return { title: "Welcome", body: body.map(paragraph), button: "Begin" };
  }
  if (stage === "ready" && task) {
    const part =
      task.part > 1 && `This is part ${task.part}. Its tools may differ from those before.`;
    const texts = [
      task.practice && "This one does not count.",
      part,
      `The clock starts when you open the topic. ${limit(screen)}`,
    ];
    return {
      title: taskName(task),
      body: texts.map((text) => text && paragraph(text)),
      button: "Open the topic",
    };
  }
  if (stage === "topic" && task) return { ...outcome(task), button: "Go on" };
  if (stage === "break") {
    const advice = `Rest for ${spoken(screen.break_length)}, and go on when you are ready.`;
    return {
      title: "Time for a break",
      body: [paragraph(advice), countdown(screen)],
      button: "Go on",
    };
  }
  if (stage === "questionnaire")
    return { title: "A few questions", body: questionnaire(screen), button: "Hand in" };
  const text = `${screen.ended ? "The study has ended." : "You have finished."} You can close this tab.`;
  return { title: "Thank you", body: [paragraph(text)], button: "Sign out of the study" };
}

/** @param {StudyScreen} screen @param {string} note */
export function showInterlude(screen, note) {
  if (part("interlude-note").textContent !== (note || problem))
    part("interlude-note").textContent = note || problem;
  const now = [screen.step, screen.stage, screen.task?.solved, screen.task?.answers.length].join();
  if (!dialog.open) dialog.showModal();
  if (now === shown) return;
  shown = now;
  const { title, body, button: label } = interludeOf(screen);
  document.title = `${title} · VIRE`;
  part("interlude-study").textContent = `${screen.study} · ${screen.participant}`;
  part("interlude-title").textContent = title;
  fill(part("interlude-body"), ...body);
  Object.assign(button, { hidden: false, textContent: label });
  button.classList.toggle("primary", screen.stage !== "thanks");
  // A key that was meant for the results must not go on.
  (screen.stage === "ready" ? button : part("interlude-title")).focus();
}

export function hideInterlude() {
  shown = "";
  dialog.close();
}

/** After everything that is still on its way. */
export async function goOn() {
  const step = heard.screen?.step;
  problem = "";
  await Promise.all([sendReplies(), sendLog()]);
  await ask("POST", "/advance", { step }).catch((error) => {
    problem = causeOf(error);
  });
}

async function signOut() {
  await send("DELETE", "/participation");
  dispatchEvent(new Event("signed-out"));
  showAlone("Signed out", "This browser no longer holds your link.");
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  await (heard.screen?.stage === "thanks" ? signOut() : goOn()).catch((error) => {
    problem = causeOf(error);
  });
  form.ariaBusy = "false";
});
