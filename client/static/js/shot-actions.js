// What can be done with shots. Cards, their menu, the selection's bar and the keys all offer these.

import { browseAddress, go, play, videoAddress } from "./address.js";
import { may } from "./allowed.js";
import { rememberShot } from "./api.js";
import { collect } from "./collections/collect.js";
import { teachWith } from "./concepts/teach.js";
import { causeOf } from "./dom.js";
import { openExport } from "./exports/dialog.js";
import { count, timecode } from "./format.js";
import { openMenu } from "./menu.js";
import { answer } from "./participant/answering.js";
import { addExamples, findSimilar, hideSeen, mark, searchWithin } from "./search/form.js";
import { isSelected, selection } from "./selection.js";
import { copy, tell } from "./toast.js";
import { addToTopic } from "./topics/adding.js";
import { knownSets } from "./topics/api.js";
import { showWhy } from "./why.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string} icon
 * @property {string[]} keys
 * @property {(shots: PlacedShot[]) => unknown} run
 * @property {string} [needs] See allowed.js.
 * @property {boolean} [single] It takes one shot, and never the selection.
 * @property {(shot: PlacedShot) => unknown} [when]
 */

const inResults = () => location.pathname === "/";

/** @param {PlacedShot[]} shots */
const exportShots = (shots) =>
  openExport({ shots: shots.map(({ id }) => id) }, count(shots.length, "shot"));

/** @satisfies {Record<string, Action>} */
const TABLE = {
  answer: {
    label: "Answer, or take it back",
    needs: "answers",
    icon: "check",
    keys: ["a"],
    run: answer,
  },
  play: { label: "Play", icon: "play", keys: [" "], single: true, run: ([shot]) => play(shot) },
  browse: {
    label: "Browse from here",
    needs: "browsing",
    icon: "browse",
    keys: ["b"],
    single: true,
    run: ([shot]) => go(browseAddress(shot.id)),
  },
  video: {
    label: "Open the video’s page",
    needs: "library",
    icon: "film",
    keys: ["v"],
    single: true,
    run: ([shot]) => go(videoAddress(shot.video.id, shot.id)),
  },
  similar: {
    label: "Find similar",
    needs: "examples",
    icon: "search",
    keys: ["f"],
    run: findSimilar,
  },
  example: {
    label: "Use as example",
    needs: "examples",
    icon: "example",
    keys: ["e"],
    run: addExamples,
  },
  more: {
    label: "More like this",
    needs: "feedback",
    icon: "like",
    keys: ["m"],
    run: (shots) => mark(shots, "more"),
  },
  less: {
    label: "Less like this",
    needs: "feedback",
    icon: "unlike",
    keys: ["l"],
    run: (shots) => mark(shots, "less"),
    when: inResults,
  },
  hide: {
    label: "Hide as seen",
    needs: "filters",
    icon: "hide",
    keys: ["h"],
    run: hideSeen,
    when: inResults,
  },
  within: {
    label: "Search only this video",
    needs: "filters",
    icon: "filter",
    keys: ["V"],
    run: searchWithin,
  },
  collect: {
    label: "Add to the collection",
    needs: "owner",
    icon: "collection",
    keys: ["c"],
    run: (shots) => collect(shots),
  },
  collectIn: {
    label: "Add to another collection…",
    needs: "owner",
    icon: "collection",
    keys: ["C"],
    run: (shots) => collect(shots, { ask: true }),
  },
  export: { label: "Export…", needs: "library", icon: "download", keys: ["d"], run: exportShots },
  teach: {
    label: "Teach a concept…",
    needs: "owner",
    icon: "concept",
    keys: ["t"],
    run: (shots) => teachWith(shots),
  },
  topic: {
    label: "Add to a topic…",
    needs: "owner",
    icon: "edit",
    keys: ["T"],
    run: addToTopic,
    when: () => knownSets().length,
  },
  why: {
    label: "Why it matched",
    needs: "weighing",
    icon: "info",
    keys: ["w"],
    single: true,
    run: ([shot]) => showWhy(shot),
    when: ({ why }) => why,
  },
  path: {
    label: `Copy the file’s ${may("owner") ? "path" : "name"}`,
    needs: "library",
    icon: "copy",
    keys: ["p"],
    single: true,
    run: ([{ video }]) => copy(video.path ?? video.name),
  },
  timecode: {
    label: "Copy the timecode",
    icon: "copy",
    keys: ["P"],
    single: true,
    run: ([shot]) => copy(timecode(shot)),
    when: ({ video }) => video.kind !== "still",
  },
};

/** @typedef {keyof typeof TABLE} ActionName */

/** @type {Record<ActionName, Action>} */
export const ACTIONS = TABLE;

/** The actions that begin a group in the menu. */
const AFTER_A_LINE = [ACTIONS.similar, ACTIONS.collect, ACTIONS.why];

/** @param {Action} action @param {PlacedShot} shot */
export const appliesTo = ({ needs, when }, shot) => may(needs) && (!when || Boolean(when(shot)));

/** @param {Action} action @param {PlacedShot[]} shots */
export async function perform({ run, single }, shots) {
  if (single) rememberShot(shots[0]);
  try {
    await run(shots);
  } catch (error) {
    tell(causeOf(error));
  }
}

/** For a selected shot, it acts on the whole selection. @param {PlacedShot} shot @param {Element | DOMRect} anchor */
export function openShotMenu(shot, anchor) {
  const shots = isSelected(shot) ? selection() : [shot];
  const items = Object.values(ACTIONS).flatMap((action) => {
    const run = () => perform(action, action.single ? [shot] : shots);
    const item = { label: action.label, icon: action.icon, key: action.keys[0], run };
    return [
      ...(AFTER_A_LINE.includes(action) ? [null] : []),
      ...(appliesTo(action, shot) ? [item] : []),
    ];
  });
  // A line needs something below it.
  openMenu(
    anchor,
    "Actions",
    items.filter((item, n) => item || items[n + 1]),
  );
}
