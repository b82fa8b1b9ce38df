// Importing qrels, and saying what became of every line.

import { byId, causeOf, fill, make, part } from "../dom.js";
import { count } from "../format.js";
import { tell } from "../toast.js";
import { forgetQrels, sendQrels } from "./api.js";

const MOST_NAMED = 12;

const dialog = byId("qrels-dialog", HTMLDialogElement);
const forgetting = byId("qrels-forget", HTMLButtonElement);
const overruling = byId("qrels-overrule", HTMLButtonElement);

/** @param {string[]} names */
const listed = (names) => names.slice(0, MOST_NAMED).join(", ") + (names[MOST_NAMED] ? "…" : "");

/** @param {QrelsOutcome} outcome @param {boolean} overruled */
function sentences(outcome, overruled) {
  const { unjudged_lines, unmatched_topics, topics_without_lines, unplaced } = outcome;
  return [
    `${count(outcome.imported, "judgement")} taken from ${count(outcome.lines, "line")}.`,
    unjudged_lines && `Passed over as pooled but not judged: ${count(unjudged_lines, "line")}.`,
    unmatched_topics.length &&
      `Passed over: ${count(outcome.unmatched_lines, "line")} of ${count(unmatched_topics.length, "topic")} that this study does not judge (${listed(unmatched_topics)}).`,
    topics_without_lines.length && `Topics not in the file: ${listed(topics_without_lines)}.`,
    unplaced &&
      `Not in the library: ${count(unplaced, "judged shot")}, such as ${listed(outcome.unplaced_examples)}. They are kept, and those that are relevant (${outcome.unplaced_relevant}) count as not found.`,
    outcome.disagreements &&
      `The file disagrees with ${count(outcome.disagreements, "verdict")} given here. ${overruled ? "The file now holds." : "Your verdicts stand."}`,
  ].filter((each) => typeof each === "string");
}

/** @param {string} study @param {File} file @param {() => unknown} done */
export async function importQrels(study, file, done, overrule = false) {
  const show = (/** @type {string} */ title, /** @type {Node[]} */ ...body) => {
    part("qrels-title").textContent = `${title} ${file.name}`;
    fill(part("qrels-outcome"), ...body);
  };
  show("Importing", make("p", {}, "Reading…"));
  forgetting.hidden = overruling.hidden = true;
  if (!dialog.open) dialog.showModal();
  try {
    const outcome = await sendQrels(study, file, overrule);
    show("Imported", ...sentences(outcome, overrule).map((text) => make("p", {}, text)));
    overruling.hidden = overrule || !outcome.disagreements;
    overruling.onclick = () => importQrels(study, file, done, true);
    forgetting.hidden = false;
    forgetting.onclick = () => forget(study).then(done, (error) => tell(causeOf(error)));
    done();
  } catch (error) {
    show(
      "Nothing was imported from",
      make("p", { class: "problem", role: "alert" }, causeOf(error)),
    );
  }
}

/** @param {string} study */
async function forget(study) {
  await forgetQrels(study);
  dialog.close();
  tell("The imported qrels are removed. Verdicts given here stay.");
}
