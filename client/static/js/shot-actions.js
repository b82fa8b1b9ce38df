// What can be done with shots. Cards, their menu, the selection's bar and the keys all offer these.

import { browseAddress, go, play, videoAddress } from "./address.js";
import { rememberShot } from "./api.js";
import { collect } from "./collections/collect.js";
import { teachWith } from "./concepts/teach.js";
import { causeOf } from "./dom.js";
import { openExport } from "./exports/dialog.js";
import { count, timecode } from "./format.js";
import { openMenu } from "./menu.js";
import { addExamples, findSimilar, hideSeen, mark, searchWithin } from "./search/form.js";
import { isSelected, selection } from "./selection.js";
import { copy, tell } from "./toast.js";
import { showWhy } from "./why.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string} icon
 * @property {string[]} keys
 * @property {(shots: PlacedShot[]) => unknown} run
 * @property {boolean} [single] It takes one shot, and never the selection.
 * @property {(shot: PlacedShot) => unknown} [when]
 */

const isOwner = () => document.body.dataset.role === "owner";
const inResults = () => location.pathname === "/";

/** @param {PlacedShot[]} shots */
const exportShots = (shots) =>
  openExport({ shots: shots.map(({ id }) => id) }, count(shots.length, "shot"));

/** @satisfies {Record<string, Action>} */
const TABLE = {
  play: { label: "Play", icon: "play", keys: [" "], single: true, run: ([shot]) => play(shot) },
  browse: {
    label: "Browse from here",
    icon: "browse",
    keys: ["b"],
    single: true,
    run: ([shot]) => go(browseAddress(shot.id)),
  },
  video: {
    label: "Open the video’s page",
    icon: "film",
    keys: ["v"],
    single: true,
    run: ([shot]) => go(videoAddress(shot.video.id)),
  },
  similar: { label: "Find similar", icon: "search", keys: ["f"], run: findSimilar },
  example: { label: "Use as example", icon: "example", keys: ["e"], run: addExamples },
  more: { label: "More like this", icon: "like", keys: ["m"], run: (shots) => mark(shots, "more") },
  less: {
    label: "Less like this",
    icon: "unlike",
    keys: ["l"],
    run: (shots) => mark(shots, "less"),
    when: inResults,
  },
  hide: { label: "Hide as seen", icon: "hide", keys: ["h"], run: hideSeen, when: inResults },
  within: { label: "Search only this video", icon: "filter", keys: ["V"], run: searchWithin },
  collect: {
    label: "Add to the collection",
    icon: "collection",
    keys: ["c"],
    run: (shots) => collect(shots),
    when: isOwner,
  },
  collectIn: {
    label: "Add to another collection…",
    icon: "collection",
    keys: ["C"],
    run: (shots) => collect(shots, { ask: true }),
    when: isOwner,
  },
  export: { label: "Export…", icon: "download", keys: ["d"], run: exportShots },
  teach: {
    label: "Teach a concept…",
    icon: "concept",
    keys: ["t"],
    run: (shots) => teachWith(shots),
    when: isOwner,
  },
  why: {
    label: "Why it matched",
    icon: "info",
    keys: ["w"],
    single: true,
    run: ([shot]) => showWhy(shot),
    when: ({ why }) => why,
  },
  path: {
    label: "Copy the file’s path",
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
export const appliesTo = ({ when }, shot) => !when || Boolean(when(shot));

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
  openMenu(anchor, "Actions", items);
}
