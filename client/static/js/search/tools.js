// The switches, buttons and keys that act on the results as a whole.

import { byId, causeOf, part } from "../dom.js";
import { openExport } from "../exports/dialog.js";
import { count } from "../format.js";
import { declareKeys } from "../keymap.js";
import { openMenu } from "../menu.js";
import { tell } from "../toast.js";
import { edit } from "./draft.js";
import "./dropping.js";
import { hideSeen } from "./form.js";
import { shotsSeen } from "./list.js";
import { togglePanel } from "./panel.js";
import { MOST_HITS, shotsOf } from "./run.js";
import { addStep } from "./steps.js";

/** @import { Run } from "./run.js" */

const EXPORTED = [20, 100, 1000];

const [form, exporter] = [byId("results-tools", HTMLFormElement), part("export-results")];
/** @type {Run | undefined} */
let run;

/** @param {Run} own */
export function showTools(own) {
  run = own;
  form.hidden = part("footline").hidden = !own.steps.length;
  form.group_by.value = own.query.group_by;
  form.fold.checked = own.query.fold;
}

/** @param {Run} own @param {number} best */
async function exportBest(own, best) {
  const { hits } = await own.fetch(0, best);
  const shots = hits.flatMap(shotsOf).map(({ id }) => id);
  const { text, picture, words } = own.query.steps[0];
  openExport({ shots }, text || picture || words || "Results");
}

function offerExports() {
  const own = run;
  if (!own?.total) return tell("There are no results to export.");
  const most = Math.min(own.total, Math.floor(MOST_HITS / own.steps.length));
  const items = [...EXPORTED.filter((best) => best < most), most].map((best) => ({
    label: `${best === own.total ? "All" : "The best"} ${count(best, "result")}`,
    run: () => exportBest(own, best).catch((error) => tell(causeOf(error))),
  }));
  openMenu(exporter, "Export", items);
}

exporter.addEventListener("click", offerExports);
part("hide-seen").addEventListener("click", () => hideSeen(shotsSeen()));

form.addEventListener("change", () =>
  edit((_, query) =>
    Object.assign(query, { group_by: form.group_by.value, fold: form.fold.checked }),
  ),
);

declareKeys("Search", part("search"), [
  { keys: ["r"], label: "Open or close Refine", run: togglePanel },
  {
    keys: ["Escape"],
    label: "Close Refine",
    run: togglePanel,
    when: (target) => target.closest("#refine"),
    typing: true,
  },
  { keys: ["n"], label: "Add a next step", needs: "sequences", run: addStep },
  {
    keys: ["H"],
    label: "Hide all results seen so far",
    needs: "filters",
    run: () => hideSeen(shotsSeen()),
  },
  { keys: ["D"], label: "Export the results", needs: "library", run: offerExports },
]);
