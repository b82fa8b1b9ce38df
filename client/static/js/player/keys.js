// The player's keys.

import { part } from "../dom.js";
import { declareKeys } from "../keymap.js";

/** Letters work in its menus too, where nothing is typed. @param {import("../keymap.js").Binding[]} bindings @param {string} [needs] By all of them. */
export function declarePlayerKeys(bindings, needs) {
  const everywhere = bindings.map((one) => ({
    needs,
    ...one,
    typing: /^[a-z]$/i.test(one.keys[0]),
  }));
  declareKeys("Player", part("player"), everywhere);
}
