// Changing a transcript. Every change can be undone.

import { causeOf, fill, part } from "../dom.js";
import { announceChange } from "../library/changes.js";
import { tell } from "../toast.js";
import { getTranscript, putTranscript, restoreTranscript } from "./api.js";

/**
 * Whether it succeeded. It starts from the server's transcript, which a script may have changed.
 * @param {number} id @param {string} done @param {(before: Transcript) => Promise<unknown>} act
 */
async function change(id, done, act) {
  fill(part("video-transcript-problem"));
  try {
    const before = await getTranscript(id);
    await act(before);
    const undo = () => (before.edited ? putTranscript(id, before) : restoreTranscript(id));
    tell(done, { label: "Undo", run: () => undo().then(announceChange) });
    announceChange();
    return true;
  } catch (error) {
    fill(part("video-transcript-problem"), causeOf(error));
    return false;
  }
}

/** @param {number} id @param {File} file */
export const replaceFromFile = (id, file) =>
  change(id, `The transcript is now that of ${file.name}`, () => putTranscript(id, file));

/** @param {number} id */
export const restoreOriginal = (id) =>
  change(id, "The original transcript is back", () => restoreTranscript(id));

/** An empty text removes the line. @param {number} id @param {Segment} line @param {string} text */
export const correctLine = (id, line, text) =>
  change(id, text ? "Corrected" : "Removed the line", ({ segments, edited }) => {
    const at = segments.findIndex((each) => JSON.stringify(each) === JSON.stringify(line));
    if (at < 0) throw new Error("That line has been changed elsewhere. Reload the page.");
    const corrected = { ...line, text, marks: [] };
    return putTranscript(id, { segments: segments.with(at, corrected), edited });
  });
