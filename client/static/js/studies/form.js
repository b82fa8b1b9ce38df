// A plan's form, with the assignment that it would give beside it.

import { causeOf, fill, make, part } from "../dom.js";
import { previewPlan } from "./api.js";
import { assignment } from "./assignment.js";
import { check, group, labelled, line, lines, listed, row } from "./fields.js";
import { questionFields } from "./questions.js";
import { topicFields } from "./topics.js";
import { variantFields } from "./variants.js";

const PREVIEW_DELAY = 250;

const [form, preview] = [part("study-form"), part("study-preview")];
let timer = 0;
let asked = 0;

/**
 * @param {StudyPlan} plan It is changed in place. @param {StudyChoices} choices
 * @param {{id: number, name: string}[]} sets @param {() => void} changed
 */
export function showForm(plan, choices, sets, changed) {
  const set = (/** @type {Partial<StudyPlan>} */ change) => Object.assign(plan, change);
  const folders = lines(plan.folders.join("\n"), 2, (text) => set({ folders: listed(text, "\n") }));
  const instructions = lines(plan.instructions, 4, (instructions) => set({ instructions }));
  fill(
    form,
    labelled(
      "Name",
      line(plan.name, (name) => set({ name }), { dir: "auto" }),
    ),
    topicFields(plan, sets),
    variantFields(plan, choices),
    sessionFields(plan, set),
    labelled("Instructions", instructions),
    questionFields(plan, choices),
    labelled("Folders", folders, "Absolute paths, one on each line. Empty means all videos."),
  );
  form.oninput = () => {
    changed();
    clearTimeout(timer);
    timer = setTimeout(() => showPreview(plan), PREVIEW_DELAY);
  };
  clearTimeout(timer);
  fill(preview);
  showPreview(plan);
}

/** @param {StudyPlan} plan @param {(change: Partial<StudyPlan>) => unknown} set */
function sessionFields(plan, set) {
  const people = line([plan.participants].flat().join(", "), (text) =>
    set({ participants: /^\s*\d+\s*$/.test(text) ? Number(text) : listed(text, ",") }),
  );
  const load = line(plan.topics_each, (text) => set({ topics_each: text.trim() || null }), {
    placeholder: "About 12",
  });
  const limit = line(minutes(plan.time_limit), (text) => set({ time_limit: text }));
  const pause = line(minutes(plan.break), (text) => set({ break: text }));
  return group(
    "Sessions",
    labelled("Participants", people, "How many, or their labels with commas between."),
    row(
      labelled("Topics for each", load),
      labelled("Minutes for a topic", limit),
      labelled("Minutes of break", pause),
    ),
    check("Refuse late answers", plan.strict, (strict) => set({ strict })),
  );
}

/** As 12, or 1:30. @param {number | string} value */
function minutes(value) {
  if (typeof value === "string" || Number.isInteger(value)) return value;
  const seconds = Math.round(value * 60);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** @param {StudyPlan} plan */
async function showPreview(plan) {
  const own = ++asked;
  const problem = (/** @type {unknown} */ error) => [
    make("p", { class: "problem", role: "alert" }, causeOf(error)),
  ];
  const shown =
    plan.topic_set || plan.topics.length
      ? await previewPlan(plan).then(assignment, problem)
      : [make("p", { class: "hint" }, "Choose or write topics to see who would do what.")];
  if (own === asked) fill(preview, ...shown);
}

form.addEventListener("submit", (event) => event.preventDefault());
