// Brief confirmations.

import { part } from "./dom.js";

const toast = part("toast");
let timer = 0;

/** @param {string} message */
export function tell(message) {
  // Shown anew, it lies above a dialog that opened since.
  toast.togglePopover(false);
  toast.showPopover();
  toast.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => toast.togglePopover(false), 2500);
}

/** @param {string} text */
export function copy(text) {
  navigator.clipboard.writeText(text).then(
    () => tell(`Copied ${text}`),
    () => tell(`The browser did not allow copying ${text}`),
  );
}
