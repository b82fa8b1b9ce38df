// The words under a card, with those that matched marked.

import { make } from "./dom.js";

/** @param {PlacedShot} shot */
export function said({ match, transcript, screen_text }) {
  const text = match?.text || transcript || screen_text;
  if (!text) return null;
  const onScreen = match ? match.source === "screen-text" : !transcript;
  const tags = [onScreen && "On screen", match?.nearby && "Nearby"].map(
    (tag) => tag && make("span", { class: "tag" }, tag),
  );
  const content = match ? highlighted(match) : [text];
  return make("p", { class: "said", title: text, dir: "auto" }, ...tags, ...content);
}

// A card has room for two lines, and the first match has to be within them.
const LONGEST_LEAD = 30;

/** @param {Match} match */
function highlighted({ text, highlights }) {
  const points = [...text];
  const slice = (/** @type {number[]} */ ...ends) => points.slice(...ends).join("");
  const first = highlights[0]?.[0] ?? 0;
  let reached = 0;
  if (first > LONGEST_LEAD) {
    const space = points.indexOf(" ", first - LONGEST_LEAD);
    reached = space >= 0 && space < first ? space + 1 : first - LONGEST_LEAD / 3;
  }
  /** @type {(string | Node)[]} */
  const pieces = reached ? ["… "] : [];
  for (const [from, to] of highlights) {
    if (to <= reached) continue;
    pieces.push(slice(reached, from), make("mark", {}, slice(Math.max(from, reached), to)));
    reached = to;
  }
  return [...pieces, slice(reached)];
}
