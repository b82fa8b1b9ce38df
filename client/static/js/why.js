// Why a hit matched, expert by expert.

import { make } from "./dom.js";
import { capital } from "./format.js";
import { dropFrom } from "./menu.js";

/** The weightiest first. @param {PlacedShot} shot */
const reasonsOf = ({ why = {} }) =>
  Object.entries(why).sort(([, a], [, b]) => (b.share ?? 0) - (a.share ?? 0) || a.rank - b.rank);

/** @param {Reason} reason */
const rankOf = ({ rank }) => Math.round(rank).toLocaleString("en");

/** @param {Reason} reason */
const shareOf = ({ share }) => (share === null ? "" : `${Math.round(100 * share)}%`);

/** In one line. @param {PlacedShot} shot */
export function whyLine(shot) {
  const reasons = reasonsOf(shot);
  return reasons.map(([expert, reason]) => {
    const facts = [`rank ${rankOf(reason)}`, reasons.length > 1 && shareOf(reason), reason.detail];
    return make("span", {}, make("b", {}, capital(expert)), ` ${facts.filter(Boolean).join(", ")}`);
  });
}

/** In full, by its card. @param {PlacedShot} shot */
export function showWhy(shot) {
  const number = (/** @type {string} */ text) => make("td", { class: "number" }, text);
  const rows = reasonsOf(shot).map(([expert, reason]) => {
    const name = make("th", { scope: "row" }, capital(expert));
    return make(
      "tr",
      {},
      name,
      number(rankOf(reason)),
      number(shareOf(reason)),
      make("td", {}, reason.detail),
    );
  });
  const titles = ["Expert", "Rank", "Share", "Detail"].map((title) => make("th", {}, title));
  const table = make(
    "table",
    { class: "table" },
    make("thead", {}, make("tr", {}, ...titles)),
    make("tbody", {}, ...rows),
  );
  const popup = make(
    "section",
    { class: "popup why", role: "status", "aria-label": "Why it matched" },
    table,
  );
  const card =
    document.activeElement?.closest(".card") ??
    document.querySelector(`.card[data-shot="${shot.id}"]`);
  dropFrom(popup, card ?? new DOMRect());
  card?.addEventListener("focusout", () => popup.remove(), { once: true });
}
