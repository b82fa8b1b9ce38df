// Each part of a step as a chip: a click edits it, and its cross takes it out.

import { icon, make } from "../dom.js";
import { count, spaced } from "../format.js";
import { getVideo } from "./api.js";
import { edit } from "./draft.js";
import { without } from "./form.js";
import { refine } from "./panel.js";
import { endsOf, PLAIN } from "./query.js";
import { framesOf } from "./samples.js";
import { factorText } from "./weights.js";

/**
 * @typedef {object} Chip
 * @property {string} label
 * @property {import("./panel.js").Tab} tab
 * @property {(step: Step, query: Query) => unknown} remove
 * @property {string} [field] The one to edit it in.
 * @property {string} [symbol]
 * @property {Element[]} [pictures]
 * @property {Promise<string>} [betterLabel]
 */

/** More things of one kind than this share a chip. */
const MOST_APART = 3;

/** @type {Record<string, string>} */
const PLACES = {
  speech: "Words spoken",
  screen: "Words on screen",
  catalogue: "Words in the catalogue",
};

/** @param {Query} query @param {number} n The step. */
export function chipsOf({ steps, fusion }, n) {
  const step = steps[n];
  const chips = [
    ...plainChips(step),
    ...sampleChips(step),
    ...conceptChips(step),
    ...filterChips(step),
    ...(fusion === "borda" ? (n ? [] : [BORDA]) : weightChips(step)),
  ];
  return chips.map((chip) => element(chip, n));
}

/** @param {Chip} chip @param {number} step */
function element({ label, tab, remove, field, symbol, pictures = [], betterLabel }, step) {
  const text = make("span", {}, label);
  const onclick = () => refine(tab, step, field);
  const open = make(
    "button",
    { type: "button", title: label, onclick },
    symbol && icon(symbol),
    text,
    ...pictures,
  );
  const cross = make(
    "button",
    { type: "button", title: `Remove: ${label}`, onclick: () => edit(remove, step) },
    icon("close"),
  );
  betterLabel?.then((better) => {
    text.textContent = open.title = better;
    cross.title = `Remove: ${better}`;
  });
  return make("li", { class: "chip" }, open, cross);
}

/** @param {string} range @param {string} [unit] */
function rangeText(range, unit = "") {
  const [min, max] = endsOf(range);
  if (min && max) return min === max ? `${min}${unit}` : `${min} to ${max}${unit}`;
  return min ? `from ${min}${unit}` : `up to ${max}${unit}`;
}

/** @type {[keyof typeof PLAIN, Chip["tab"], (value: string) => string][]} */
const PLAIN_CHIPS = [
  ["picture", "describe", (text) => `Picture: ${text}`],
  ["words", "describe", (text) => `Words: ${text}`],
  ["words_in", "describe", (place) => PLACES[place] ?? place],
  ["folder", "filters", (path) => `Folder: ${path.split(/[/\\]/).findLast(Boolean) ?? path}`],
  ["recorded", "filters", (range) => `Recorded ${rangeText(range)}`],
  ["duration", "filters", (range) => `Shot lasts ${rangeText(range, " s")}`],
  ["video_duration", "filters", (range) => `Video lasts ${rangeText(range, " s")}`],
  ["faces", "filters", (range) => `Faces: ${rangeText(range)}`],
];

/** @param {Step} step @returns {Chip[]} */
const plainChips = (step) =>
  PLAIN_CHIPS.filter(([field]) => step[field] !== PLAIN[field]).map(([field, tab, say]) => ({
    label: say(step[field]),
    tab,
    field,
    symbol: tab === "filters" ? "filter" : undefined,
    remove: (own) => Object.assign(own, { [field]: PLAIN[field] }),
  }));

/** @template Item @param {Item[]} items */
const inGroups = (items) => (items.length > MOST_APART ? [items] : items.map((item) => [item]));

/** @param {Step} step @returns {Chip[]} */
function sampleChips(step) {
  const kinds = /** @type {const} */ ([
    ["examples", "Example"],
    ["more", "More like"],
    ["less", "Less like"],
  ]);
  return kinds.flatMap(([kind, label]) =>
    inGroups(step[kind].map((each) => (typeof each === "number" ? { shot: each } : each))).map(
      (group, n) => ({
        label: group.length > 1 ? `${label} (${group.length})` : label,
        tab: "describe",
        pictures: framesOf(group.slice(-MOST_APART)),
        remove: (own) => own[kind].splice(n, group.length),
      }),
    ),
  );
}

/** @param {Step} step @returns {Chip[]} */
const conceptChips = (step) =>
  [...step.concepts].map(([name, { wanted, strict }]) => ({
    label: `${(strict ? ["Never", "Only"] : ["Without", "With"])[Number(wanted)]} ${spaced(name)}`,
    tab: "concepts",
    symbol: strict ? "filter" : "concept",
    remove: ({ concepts }) => concepts.delete(name),
  }));

/** @param {Step} step @returns {Chip[]} */
function filterChips({ videos, fields, seen }) {
  /** @type {Omit<Chip, "tab">[]} */
  const chips = [
    ...inGroups(videos).map((ids) => {
      const label = `In ${count(ids.length, "video")}`;
      const named =
        ids.length > 1
          ? undefined
          : getVideo(ids[0]).then(
              ({ name }) => `In ${name}`,
              () => label,
            );
      const remove = (/** @type {Step} */ own) =>
        Object.assign(own, { videos: without(own.videos, ids) });
      return { label, betterLabel: named, symbol: "film", remove };
    }),
    ...fields.map(([name, value], n) => ({
      label: `${name}: ${value}`,
      field: "field",
      remove: (/** @type {Step} */ own) => own.fields.splice(n, 1),
    })),
  ];
  if (seen.length) {
    const label = `${count(seen.length, "shot")} hidden`;
    chips.push({ label, symbol: "hide", field: "hide", remove: (own) => own.seen.splice(0) });
  }
  return chips.map((chip) => ({ tab: "filters", symbol: "filter", ...chip }));
}

/** @param {Step} step @returns {Chip[]} */
const weightChips = (step) =>
  [...step.weights].map(([expert, factor]) => ({
    label: `${expert} ${factorText(factor)}`,
    tab: "weights",
    symbol: "refine",
    remove: ({ weights }) => weights.delete(expert),
  }));

/** @type {Chip} */
const BORDA = {
  label: "Borda count",
  tab: "weights",
  symbol: "refine",
  remove: (_, query) => Object.assign(query, { fusion: "weighted" }),
};
