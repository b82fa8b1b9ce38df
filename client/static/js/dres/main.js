// DRES in the bar. The rest comes to life once somebody has logged in.

import { make, part } from "../dom.js";
import { addControls } from "./controls.js";
import { startLogging } from "./logging.js";
import "./marks.js";
import { openPanel } from "./panel.js";
import { isConnected, onDres, refresh } from "./state.js";
import { tally, taskClock } from "./wording.js";

const TICK = 250;

const [barClock, playerClock] = [make("span", { class: "time" }), make("span", { class: "time" })];
const button = make(
  "button",
  { type: "button", class: "quiet dres-button", "data-state": "off", onclick: openPanel },
  make("span", { class: "light" }),
  "DRES",
  barClock,
);
let begun = false;

function tick() {
  const words = taskClock();
  for (const clock of [barClock, playerClock, part("dres-clock")]) {
    if (clock.textContent !== words) clock.textContent = words;
  }
}

onDres(({ address, task, problem, submissions }) => {
  const activity = problem ? "trouble" : task?.status === "RUNNING" ? "running" : "idle";
  button.dataset.state = address ? activity : "off";
  button.title =
    problem ?? (task ? `${task.name}\n${tally(submissions)}`.trim() : "Take part in a competition");
  tick();
  if (begun || !address) return;
  begun = true;
  addControls(playerClock);
  startLogging();
  setInterval(tick, TICK);
});

if (["owner", "viewer"].includes(document.body.dataset.role ?? "owner")) {
  part("status").before(button);
  refresh();
  // A teammate may have logged in meanwhile.
  addEventListener("focus", () => isConnected() || refresh());
}
