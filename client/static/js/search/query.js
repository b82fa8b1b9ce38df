// A search as the page holds it, and as the REST API takes it.

import { may } from "../allowed.js";

export const FEATURES = ["meaning", "colour", "edges", "motion"].filter(may);
export const USUAL_FEATURES = FEATURES.filter((name) => name !== "motion" || !may("visual"));

/** What a step holds as one string, with the defaults. A range is "min..max". */
export const PLAIN = {
  text: "",
  picture: "",
  words: "",
  words_in: "all",
  within: "30",
  folder: "",
  recorded: "",
  duration: "",
  video_duration: "",
  faces: "",
};

/** @returns {Step} */
export const blankStep = () => ({
  ...PLAIN,
  examples: [],
  concepts: new Map(),
  weights: new Map(),
  fields: [],
  videos: [],
  more: [],
  less: [],
  seen: [],
});

/** @param {Step} step */
const ranksByItself = ({ text, picture, words, examples, more, concepts }) =>
  Boolean(`${text}${picture}${words}`.trim() || examples.length || more.length) ||
  [...concepts.values()].some(({ strict }) => !strict);

/** Filters alone do not. @param {Step} step */
export const asks = (step) => ranksByItself(step) || step.concepts.size > 0;

/** A step that is still empty is passed over. @param {Query} query */
export const askedSteps = ({ steps }) => steps.flatMap((step, n) => (asks(step) ? [n] : []));

/** @param {string} range One value alone is both its ends. */
export function endsOf(range) {
  const [min, max = min] = range.split("..");
  return [min, max];
}

/** @param {Query} query */
export function requestOf(query) {
  const { steps, fusion, group_by, fold } = query;
  const [first, ...later] = askedSteps(query).map((n) => steps[n]);
  const then = later.map((step) => ({ ...questionOf(step, fusion), within: number(step.within) }));
  return {
    ...questionOf(first, fusion),
    ...withoutBlanks({ then }),
    fusion,
    group_by,
    fold: fold && may("folding"),
  };
}

/** @param {Step} step @param {string} fusion */
function questionOf(step, fusion) {
  const { text, picture, words, words_in, examples } = step;
  // Strict concepts rank only where nothing else does.
  const ranking = [...step.concepts].filter(([, { strict }]) => !strict || !ranksByItself(step));
  // Without descriptions, the search box is for words.
  const typed = may("picture") ? { text, picture, words } : { words: text };
  return withoutBlanks({
    ...typed,
    words_in: words_in === PLAIN.words_in ? "" : words_in,
    examples,
    concepts: conceptsOf(ranking),
    feedback: withoutBlanks({ relevant: step.more, irrelevant: step.less }),
    filters: filtersOf(step),
    weights: fusion === "borda" ? {} : Object.fromEntries(step.weights),
  });
}

/** @param {Step} step */
function filtersOf(step) {
  const { videos, folder, seen } = step;
  const fields = [...Map.groupBy(step.fields, ([name]) => name)];
  return withoutBlanks({
    videos,
    folder,
    seen,
    catalogue: Object.fromEntries(fields.map(([name, own]) => [name, own.map((pair) => pair[1])])),
    recorded: boundsOf(step.recorded, String),
    duration: boundsOf(step.duration, number),
    video_duration: boundsOf(step.video_duration, number),
    faces: boundsOf(step.faces, number),
    concepts: conceptsOf([...step.concepts].filter(([, { strict }]) => strict)),
  });
}

/** @param {[string, Wish][]} wishes */
const conceptsOf = (wishes) =>
  Object.fromEntries(wishes.map(([name, { wanted }]) => [name, Number(wanted)]));

/** What is no number goes as it is, for the server to name. @param {string} text */
const number = (text) => (Number.isFinite(Number(text)) ? Number(text) : text);

/** @param {string} range @param {(end: string) => unknown} read */
function boundsOf(range, read) {
  const [min, max] = endsOf(range).map((end) => end && read(end));
  return withoutBlanks({ min, max });
}

/** @param {Record<string, any>} fields */
function withoutBlanks(fields) {
  const isBlank = (/** @type {any} */ value) =>
    typeof value !== "number" && !Object.keys(value).length;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isBlank(value)));
}

/** @param {Step} step */
export const isFiltered = (step) => Object.keys(filtersOf(step)).length > 0;
