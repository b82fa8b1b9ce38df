// /concepts shows them all, and /concepts?name= one that was taught.

import { amend, changed, here } from "../address.js";
import { byId, failure, fill, make, part } from "../dom.js";
import { count } from "../format.js";
import { declareKeys } from "../keymap.js";
import { onStatus } from "../status.js";
import { exportUrl, getConcept, listConcepts, pageOf, searchBy, taughtIn } from "./api.js";
import { Editor } from "./editing.js";
import { showExamples } from "./examples.js";
import "./importing.js";
import { showOverview } from "./overview.js";
import { showReview } from "./review.js";
import { showSettings } from "./settings.js";
import { teachWith } from "./teach.js";

const view = part("concepts-view");
/** @type {ConceptListing} */
let listing = { concepts: [], methods: [] };
/** @type {Editor | null} */
let editor = null;
/** The name in the address that is on show; "" for all of them. @type {string | null} */
let shown = null;

/** @param {URL} address */
export function show(address) {
  view.hidden = false;
  const name = address.searchParams.get("name") ?? "";
  if (name !== shown) load(name);
}

export function hide() {
  view.hidden = true;
  [shown, editor] = [null, null];
  showOnly(null);
}

/** @param {string | null} id */
function showOnly(id) {
  for (const each of ["concept-overview", "concept-page", "concept-notice"])
    part(each).hidden = each !== id;
}

/** @param {string} name */
async function load(name) {
  [shown, editor] = [name, null];
  try {
    const [concept] = await Promise.all([name ? getConcept(name) : null, loadListing()]);
    if (shown !== name) return;
    showOnly(concept ? "concept-page" : "concept-overview");
    document.title = `${concept?.title ?? "Concepts"} · VIRE`;
    editor = concept && new Editor(concept, draw);
    editor?.draw();
    // After the dialog that made it, the keys can go straight on.
    if (!document.activeElement?.checkVisibility() || document.activeElement === document.body)
      part("concept-best").querySelector("button")?.focus();
  } catch (error) {
    if (shown !== name) return;
    const title = name ? "This concept cannot be shown" : "The concepts cannot be shown";
    fill(
      part("concept-notice"),
      failure(title, error, () => load(name)),
    );
    showOnly("concept-notice");
  }
}

async function loadListing() {
  listing = await listConcepts();
  showOverview(listing);
  showLinks();
}

function showLinks() {
  /** @param {string} name @param {string} href @param {string} title */
  const link = (name, href, title) => {
    const current = name === shown ? "page" : null;
    return make("li", {}, make("a", { href, dir: "auto", "aria-current": current }, title));
  };
  const list = part("concept-links");
  const focused = [...list.children].findIndex((each) => each.contains(document.activeElement));
  const taught = taughtIn(listing).map(({ name, title }) => link(name, pageOf(name).href, title));
  fill(list, link("", "/concepts", "All concepts"), ...taught);
  list.children[focused]?.querySelector("a")?.focus();
}

/** @param {Editor} own */
function draw(own) {
  if (own !== editor) return;
  const { name, title, sense, reason, problem, found } = own.concept;
  if (name !== shown) {
    shown = name;
    amend(changed(here(), { name }));
    showLinks();
  }
  part("concept-title").textContent = title;
  part("concept-name").textContent = name;
  part("concept-found").textContent = problem ? "" : `Likely in ${count(found, "shot")}`;
  part("concept-undo").ariaDisabled = String(!own.canUndo);
  byId("concept-search", HTMLAnchorElement).href = searchBy(name);
  byId("concept-export", HTMLAnchorElement).href = exportUrl(name);
  const why = reason && `${sense === "sound" ? "Heard" : "Seen"}, because ${reason}.`;
  part("concept-reason").textContent = problem ?? why;
  part("concept-reason").classList.toggle("problem", problem !== null);
  showSettings(own, listing.methods);
  showExamples(own);
  showReview(own);
}

// A dialog may have changed or replaced the concept on show.
for (const id of ["teach", "concept-importer"])
  part(id).addEventListener("close", () => editor?.reload());

part("concept-new").addEventListener("click", () => teachWith([]));
part("concept-undo").addEventListener("click", () => editor?.undo());
part("concept-delete").addEventListener("click", () => editor?.delete());
declareKeys("Teaching a concept", part("concept-page"), [
  {
    keys: ["Ctrl+z"],
    label: "Undo",
    needs: "owner",
    run: () => editor?.undo(),
    when: () => editor?.canUndo,
  },
]);

// A failure here leaves the old list, and the change that caused it has said its own piece.
document.addEventListener("concepts-changed", () => view.hidden || loadListing().catch(() => {}));

// While videos arrive, the shots under review stay put; but one that waits for them starts to work.
onStatus((_, isChanged) => {
  if (isChanged && shown && editor && !editor.concept.best.length) editor.reload();
});
