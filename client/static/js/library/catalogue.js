// Importing a catalogue, and showing the rows that could not be used.

import { filesIn, whenSent } from "../concepts/dialogs.js";
import { byId, fill, make, part } from "../dom.js";
import { count } from "../format.js";
import { tell } from "../toast.js";
import { importCatalogue } from "./api.js";
import { announceChange } from "./changes.js";

const MOST_LISTED = 1000;

const form = byId("catalogue-form", HTMLFormElement);

/** @param {string} title @param {string[]} lines */
function listOf(title, lines) {
  const more = lines.length - MOST_LISTED;
  const listed = [...lines.slice(0, MOST_LISTED), ...(more > 0 ? [`And ${more} more`] : [])];
  return (
    lines.length > 0 &&
    make(
      "section",
      {},
      make("h3", { class: "heading" }, title),
      make("ul", {}, ...listed.map((line) => make("li", {}, line))),
    )
  );
}

part("catalogue-import").addEventListener("click", () => {
  form.reset();
  byId("catalogue-importer", HTMLDialogElement).showModal();
});

whenSent(form, async (data) => {
  const [key, dates] = ["key", "dates"].map((name) => String(data.get(name)).trim() || null);
  const { updated, unmatched, notes } = await importCatalogue(filesIn(data, "file")[0], key, dates);
  const outcome = `Updated ${count(updated, "video")}`;
  return () => {
    announceChange();
    if (!unmatched.length && !notes.length) return tell(outcome);
    part("catalogue-outcome-title").textContent = outcome;
    fill(
      part("catalogue-report"),
      listOf(`${count(unmatched.length, "row")} left out`, unmatched),
      listOf(count(notes.length, "note"), notes),
    );
    byId("catalogue-outcome", HTMLDialogElement).showModal();
  };
});
