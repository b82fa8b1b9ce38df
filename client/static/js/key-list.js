// The list of every declared key, by group.

import { byId, fill, make, part } from "./dom.js";
import { keyGroups } from "./keymap.js";

/** @import { Binding, KeyGroup } from "./keymap.js" */

/** @type {Record<string, string>} */
const NAMES = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  PageUp: "Page Up",
  PageDown: "Page Down",
};

const dialog = byId("keys", HTMLDialogElement);

/** A key as it is printed on the keyboard: "C" is Shift+C. @param {string} binding */
export function keyName(binding) {
  const [, modifiers, key] = /^((?:\w+\+)*)(.+)$/.exec(binding) ?? [];
  const shift = /^[A-Z]$/.test(key) ? "Shift+" : "";
  const name = `${modifiers}${shift}${NAMES[key] ?? (key.length > 1 ? key : key.toUpperCase())}`;
  return navigator.userAgent.includes("Mac") ? name.replace("Ctrl+", "⌘") : name;
}

/** @param {Binding} binding */
function row({ keys, label }) {
  const caps = keys.map((key) => make("kbd", {}, keyName(key)));
  return make("div", {}, make("dt", {}, label), make("dd", {}, ...caps));
}

/** Those of the whole page come first, then those of what is on show. @param {KeyGroup} group */
const distance = ({ within }) => (within ? (within.checkVisibility() ? 1 : 2) : 0);

export function showKeys() {
  if (dialog.open) return dialog.close();
  const inOrder = keyGroups.toSorted((one, other) => distance(one) - distance(other));
  const sections = [...Map.groupBy(inOrder, ({ title }) => title)].map(([title, groups]) => {
    const rows = groups.flatMap(({ bindings }) => bindings.map(row));
    return make("section", {}, make("h3", { class: "heading" }, title), make("dl", {}, ...rows));
  });
  fill(part("key-groups"), make("div", {}, ...sections));
  dialog.showModal();
}

part("show-keys").addEventListener("click", showKeys);
dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
