// Brief confirmations, some with an action such as Undo.

import { causeOf, fill, make, part, topDialog } from "./dom.js";
import { declareKeys } from "./keymap.js";

/** @typedef {{label: string, run: () => unknown}} ToastAction */

const [BRIEFLY, PER_LETTER, WITH_ACTION] = [1500, 45, 8000];

const toast = part("toast");
let timer = 0;
/** @type {ToastAction | undefined} */
let offered;

/** Ctrl+Z runs an action whose label is "Undo". @param {string} message @param {ToastAction} [action] */
export function tell(message, action) {
  offered = action;
  raise();
  const button =
    action && make("button", { type: "button", class: "primary", onclick: act }, action.label);
  fill(toast, message, button);
  clearTimeout(timer);
  timer = setTimeout(expire, action ? WITH_ACTION : BRIEFLY + PER_LETTER * message.length);
}

/** Only what lies inside a modal dialog can be pressed while that is open. */
function raise() {
  toast.remove();
  (topDialog() ?? document.body).append(toast);
  toast.showPopover();
}

function expire() {
  if (toast.matches(":hover, :focus-within")) timer = setTimeout(expire, BRIEFLY);
  else dismiss();
}

function dismiss() {
  offered = undefined;
  document.body.append(toast);
}

async function act() {
  const action = offered;
  dismiss();
  try {
    await action?.run();
  } catch (error) {
    tell(causeOf(error));
  }
}

/** @param {string} text */
export function copy(text, name = text) {
  (navigator.clipboard?.writeText(text) ?? copyByCommand(text)).then(
    () => tell(`Copied ${name}`),
    () => tell(`The browser did not allow copying ${name}`),
  );
}

/** A page that comes from another machine over plain HTTP has no `clipboard`. @param {string} text */
async function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", supply);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", supply);
  if (!isCopied) throw new Error("Copying was refused.");
}

// It outlives the dialog that it was shown in.
addEventListener("close", ({ target }) => target === toast.parentElement && raise(), true);

declareKeys("Everywhere", null, [
  {
    keys: ["Ctrl+z"],
    label: "Undo, while that is offered",
    run: act,
    when: () => offered?.label === "Undo",
    overDialogs: true,
  },
]);
