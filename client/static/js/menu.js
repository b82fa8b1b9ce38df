// A menu of actions that drops from a button.

import { icon, make, topDialog } from "./dom.js";
import { clamp } from "./format.js";
import { keyName } from "./key-list.js";

/** @typedef {{label: string, run: () => unknown, icon?: string, key?: string}} MenuItem */

const MARGIN = 6;

/**
 * Shows a popover below `anchor`, or above it where there is no room, and removes it once closed.
 * @param {HTMLElement} panel @param {Element | DOMRect} anchor
 */
export function dropFrom(panel, anchor) {
  panel.popover = "auto";
  (topDialog() ?? document.body).append(panel);
  panel.showPopover();
  const { left, top, bottom } = anchor instanceof Element ? anchor.getBoundingClientRect() : anchor;
  const { offsetWidth: width, offsetHeight: height } = panel;
  const fits = bottom + height + 2 * MARGIN <= innerHeight;
  panel.style.left = `${clamp(left, MARGIN, innerWidth - width - MARGIN)}px`;
  panel.style.top = `${Math.max(MARGIN, fits ? bottom + MARGIN : top - height - MARGIN)}px`;
  panel.addEventListener("toggle", () => panel.matches(":popover-open") || panel.remove());
}

/** @param {Element | DOMRect} anchor @param {string} label @param {(MenuItem | null)[]} items Null draws a line. */
export function openMenu(anchor, label, items) {
  const before = document.activeElement;
  const menu = make("div", { class: "menu", role: "menu", "aria-label": label });
  const close = () => {
    menu.hidePopover();
    if (before instanceof HTMLElement) before.focus({ preventScroll: true });
  };
  menu.append(...items.map((item) => (item ? entry(item, close) : make("hr"))));
  const entries = [...menu.querySelectorAll("button")];
  menu.addEventListener("keydown", (event) => {
    const at = entries.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) entries.at(next % entries.length)?.focus();
    else if (["Escape", "Tab"].includes(event.key)) close();
    else return;
    event.preventDefault();
  });
  dropFrom(menu, anchor);
  entries[0]?.focus({ preventScroll: true });
}

/** @param {MenuItem} item @param {() => void} close */
function entry({ label, run, icon: symbol, key }, close) {
  const onclick = () => {
    close();
    run();
  };
  const cap = key && make("kbd", { "aria-hidden": "true" }, keyName(key));
  return make(
    "button",
    { type: "button", role: "menuitem", onclick },
    symbol && icon(symbol),
    label,
    cap,
  );
}
