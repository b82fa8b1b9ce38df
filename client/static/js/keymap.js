// Every key of the page is declared here by its view, so that the list under `?` is complete.

import { isOffered, may } from "./allowed.js";
import { topDialog } from "./dom.js";

/**
 * @typedef {object} Binding
 * @property {string[]} keys As `KeyboardEvent.key`, after any of "Ctrl+" (or ⌘), "Alt+" and, for
 *   keys with names, "Shift+".
 * @property {string} label
 * @property {(event: KeyboardEvent) => unknown} run
 * @property {(target: Element) => unknown} [when] Whether it applies, given what has the focus.
 * @property {string} [needs] See allowed.js.
 * @property {boolean} [typing] It applies in text fields too.
 * @property {boolean} [overDialogs] Of a key for any view: it applies in dialogs too.
 */

/** @typedef {{title: string, within: Element | null, bindings: Binding[]}} KeyGroup */

const TEXT_FIELDS =
  "textarea, select, input:not([type=radio], [type=checkbox], [type=range], [type=file])";

/** @type {KeyGroup[]} */
export const keyGroups = [];

/**
 * @param {string} title
 * @param {Element | null} within The view or dialog that must be on top; null for any view.
 * @param {Binding[]} bindings
 */
export function declareKeys(title, within, bindings) {
  const own = bindings.filter(({ needs }) => may(needs));
  if (own.length && isOffered(within)) keyGroups.push({ title, within, bindings: own });
}

/** @param {KeyboardEvent} event */
function nameOf(event) {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  // Many keyboards type a bracket with AltGr, which Windows reports as Ctrl and Alt.
  if (key.length === 1 && event.getModifierState("AltGraph")) return key;
  const shift = shiftKey && key.length > 1;
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${shift ? "Shift+" : ""}${key}`;
}

/** @param {KeyGroup} group @param {Element} target */
function bindingsInForce({ within, bindings }, target) {
  const dialog = target.closest("dialog:modal") ?? topDialog();
  if (!within) return dialog ? bindings.filter((binding) => binding.overDialogs) : bindings;
  return (dialog ? within === dialog : within.checkVisibility()) ? bindings : [];
}

addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.defaultPrevented || event.isComposing || !(target instanceof Element)) return;
  // A browser that fills in a field sends an event without a key.
  if (!event.key || target.closest("[role=menu]")) return;
  const [name, typing] = [nameOf(event), target.matches(TEXT_FIELDS)];
  // A view's own keys come before those of the whole page.
  const binding = keyGroups
    .toSorted((one, other) => Number(!one.within) - Number(!other.within))
    .flatMap((group) => bindingsInForce(group, target))
    .find((b) => b.keys.includes(name) && (b.typing || !typing) && (!b.when || b.when(target)));
  if (!binding) return;
  event.preventDefault();
  binding.run(event);
});
