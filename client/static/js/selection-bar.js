// The bar of actions on the selected shots.

import { fill, icon, make, part } from "./dom.js";
import { length } from "./format.js";
import { keyName } from "./key-list.js";
import { clearSelection, onSelection, selection } from "./selection.js";
import { ACTIONS, appliesTo, perform } from "./shot-actions.js";

/** @type {[import("./shot-actions.js").ActionName, string][]} */
const OFFERED = [
  ["answer", "Answer"],
  ["collect", "Collect"],
  ["export", "Export"],
  ["teach", "Teach a concept"],
  ["topic", "Add to a topic"],
  ["more", "More like these"],
  ["less", "Less like these"],
  ["example", "Use as examples"],
  ["hide", "Hide as seen"],
];

const bar = part("selection");

const buttons = OFFERED.map(([name, label]) => {
  const onclick = () => perform(ACTIONS[name], selection());
  const title = `${label} (${keyName(ACTIONS[name].keys[0])})`;
  return make(
    "button",
    { type: "button", class: "quiet", title, onclick },
    icon(ACTIONS[name].icon),
    make("span", {}, label),
  );
});

fill(part("selection-actions"), ...buttons);
part("selection-clear").addEventListener("click", clearSelection);

onSelection(() => {
  const shots = selection();
  bar.hidden = !shots.length;
  if (!shots.length) return;
  const seconds = shots.reduce((sum, { start, end }) => sum + end - start, 0);
  part("selection-count").textContent =
    `${shots.length.toLocaleString("en")} selected · ${length(seconds)}`;
  for (const [n, [name]] of OFFERED.entries())
    buttons[n].hidden = !appliesTo(ACTIONS[name], shots[0]);
});
