// The search box, and what any view can add to the search last made.

import { may } from "../allowed.js";
import { rememberShot, rememberUpload } from "../api.js";
import { byId, part } from "../dom.js";
import { count } from "../format.js";
import { tell } from "../toast.js";
import { activate, activeStep, draft, edit, onDraft } from "./draft.js";
import { blankStep, USUAL_FEATURES } from "./query.js";

const box = byId("text", HTMLInputElement);

/** @template Item @param {Item[]} items @param {Item[]} unwanted */
export function without(items, unwanted) {
  const gone = new Set(unwanted);
  return items.filter((item) => !gone.has(item));
}

/** Those with a picture; it says so if there are none. @param {PlacedShot[]} shots */
function pictured(shots) {
  const seen = shots.filter(({ video }) => video.kind !== "sound");
  if (!seen.length) tell("That needs a picture; this is only sound.");
  seen.forEach(rememberShot);
  return seen;
}

/** A hit of a sequence speaks for its own step. @param {PlacedShot[]} shots */
const byStep = (shots) =>
  Map.groupBy(shots, ({ step = activeStep() }) => Math.min(step, draft().steps.length - 1));

/** @param {PlacedShot[]} shots @param {(step: Step, ids: number[]) => unknown} change */
function editWith(shots, change) {
  if (!shots.length) return false;
  return edit((_, { steps }) => {
    for (const [n, own] of byStep(shots))
      change(
        steps[n],
        own.map(({ id }) => id),
      );
  });
}

/** @param {number} shot */
const asExample = (shot) => ({ shot, features: USUAL_FEATURES });

/** @param {PlacedShot[]} shots */
export function addExamples(shots) {
  editWith(pictured(shots), ({ examples }, ids) => {
    const known = examples.map(({ shot }) => shot ?? 0);
    examples.push(...without(ids, known).map(asExample));
  });
}

/** @param {PlacedShot} shot */
export const addExample = (shot) => addExamples([shot]);

/** Closes the player, and searches with it. @param {import("../uploads.js").Upload} upload */
export function addUpload(upload) {
  rememberUpload(upload);
  edit(({ examples }) => {
    if (examples.some((example) => example.upload === upload.id)) return;
    examples.push({ upload: upload.id, features: USUAL_FEATURES });
  });
}

/** A new search, by these alone. @param {PlacedShot[]} shots */
export function findSimilar(shots) {
  const examples = pictured(shots).map(({ id }) => asExample(id));
  if (!examples.length) return;
  edit((_, query) => {
    query.steps = [{ ...blankStep(), examples }];
  });
}

/** Marking them the same way again takes the mark off. @param {PlacedShot[]} shots @param {"more" | "less"} way */
export function mark(shots, way) {
  const other = way === "more" ? "less" : "more";
  editWith(pictured(shots), (step, ids) => {
    const added = without(ids, step[way]);
    step[way] = added.length ? [...step[way], ...added] : without(step[way], ids);
    step[other] = without(step[other], ids);
  });
}

/** Leaves them out, with what is folded into them. @param {PlacedShot[]} shots */
export function hideSeen(shots) {
  const all = shots.flatMap((shot) => [
    shot,
    ...(shot.folded ?? []).map((id) => ({ ...shot, id })),
  ]);
  const hide = (/** @type {Step} */ step, /** @type {number[]} */ ids) => {
    step.seen = [...new Set([...step.seen, ...ids])];
  };
  const restore = (/** @type {Step} */ step, /** @type {number[]} */ ids) => {
    step.seen = without(step.seen, ids);
  };
  if (!editWith(all, hide)) return;
  const hidden = new Set(all.map(({ id }) => id)).size;
  tell(`${count(hidden, "shot")} hidden`, { label: "Undo", run: () => editWith(all, restore) });
}

/** @param {PlacedShot[]} shots */
export function searchWithin(shots) {
  edit((step) => {
    step.videos = [...new Set(shots.map(({ video }) => video.id))];
  }, 0);
}

onDraft(() => {
  const { text } = draft().steps[0];
  if (box.value.trim() !== text.trim()) box.value = text;
});

if (!may("picture")) box.placeholder = "Type words that are said";
else if (!may("words")) box.placeholder = "Describe what is seen";

box.addEventListener("focus", () => activate(0));

box.addEventListener("input", () => {
  draft().steps[0].text = box.value;
});

part("query").addEventListener("submit", (event) => {
  event.preventDefault();
  draft().steps[0].text = box.value;
  edit();
});
