// A menu of actions that drops from a button.

import { icon, make, topDialog } from "./dom.js";
import { clamp } from "./format.js";
import { keyName } from "./key-list.js";

/** @typedef {{label: string, run: () => unknown, icon?: string, key?: string}} MenuItem */

const MARGIN = 6;

/**
 * Shows a popover below, above or beside `anchor`, where there is room, and removes it once closed.
 * @param {HTMLElement} panel @param {Element | DOMRect} anchor
 */
export function dropFrom(panel, anchor) {
  panel.popover = "auto";
  (topDialog() ?? document.body).append(panel);
  panel.showPopover();
  const box = anchor instanceof Element ? anchor.getBoundingClientRect() : anchor;
  const { offsetWidth: width, offsetHeight: height } = panel;
  const [lowest, furthest] = [innerHeight - height - MARGIN, innerWidth - width - MARGIN];
  const top = [box.bottom + MARGIN, box.top - height - MARGIN].find((y) => y >= 0 && y <= lowest);
  const beside = box.right + MARGIN <= furthest ? box.right + MARGIN : box.left - width - MARGIN;
  panel.style.left = `${clamp(top === undefined ? beside : box.left, MARGIN, furthest)}px`;
  panel.style.top = `${top ?? clamp(box.top, MARGIN, lowest)}px`;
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
