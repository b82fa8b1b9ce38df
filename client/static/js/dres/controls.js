// The keys and buttons that submit. A page has none of them until somebody has logged in.

import { icon, make, part } from "../dom.js";
import { declareKeys } from "../keymap.js";
import { selection, shotOf } from "../selection.js";
import { ACTIONS } from "../shot-actions.js";
import { openPanel } from "./panel.js";
import { isConnected, onDres } from "./state.js";
import { submitFrame, submitShots } from "./submitting.js";

function subjects() {
  const shot = shotOf(document.activeElement);
  return selection().length ? selection() : shot ? [shot] : [];
}

/** Whether S has shots to submit. A view with an S of its own then gives way. */
export const canSubmit = () => isConnected() && subjects().length > 0;

/** A key that is held down must not answer again and again. @param {() => unknown} run */
const once = (run) => (/** @type {KeyboardEvent} */ event) => event.repeat || run();

function addKeys() {
  declareKeys("DRES", null, [
    {
      keys: ["s"],
      label: "Submit the shot in focus, or the selection",
      run: once(() => submitShots(subjects())),
      when: canSubmit,
    },
    {
      keys: ["S"],
      label: "Type an answer, and see the verdicts",
      run: openPanel,
      when: isConnected,
      overDialogs: true,
    },
  ]);
  declareKeys("DRES", part("player"), [
    {
      keys: ["s"],
      label: "Submit the player’s frame",
      run: once(submitFrame),
      when: isConnected,
      typing: true,
    },
  ]);
}

/** @param {string} title @param {() => unknown} onclick */
const submitButton = (title, onclick) =>
  make("button", { type: "button", title, onclick }, icon("upload"), make("span", {}, "Submit"));

/** @param {Element} clock Shown in the player, which covers the bar. */
export function addControls(clock) {
  addKeys();
  const action = { label: "Submit to DRES", icon: "upload", keys: ["s"], run: submitShots };
  Object.assign(ACTIONS, { submit: { ...action, when: isConnected } });
  const forSelection = submitButton("Submit to DRES (S)", () => submitShots(selection()));
  const forFrame = submitButton("Submit this frame to DRES (S)", submitFrame);
  forSelection.className = "quiet";
  forFrame.append(clock);
  part("selection-actions").prepend(forSelection);
  part("player-close").before(forFrame);
  onDres(({ address }) => {
    forSelection.hidden = forFrame.hidden = !address;
  });
}
