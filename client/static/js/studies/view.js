// The list of studies, and the one that the address names: a draft's form, or its progress.

import { go, here } from "../address.js";
import { byId, failure, fill, icon, make, notice, part } from "../dom.js";
import { save } from "../exports/renders.js";
import { capital } from "../format.js";
import { openMenu } from "../menu.js";
import { tell } from "../toast.js";
import { askWhile } from "../unsaved.js";
import * as api from "./api.js";
import { guarded, isConfirmed } from "./asking.js";
import { assignment } from "./assignment.js";
import { showForm } from "./form.js";
import { copyLinks, stopWatching, watchProgress } from "./progress.js";

const NEW = "new";

const [view, note, panel] = [part("studies-view"), part("study-notice"), part("study")];
const file = byId("study-file", HTMLInputElement);
/** By the address's id, the plans that have been changed since they were saved. @type {Map<string, StudyPlan>} */
const unsaved = new Map();
let visit = 0;

/** @param {URL} address */
export async function show(address) {
  const own = ++visit;
  stopWatching();
  view.hidden = false;
  try {
    const studies = await api.listStudies();
    const key = address.searchParams.get("id") ?? `${studies[0]?.id ?? ""}`;
    if (own !== visit) return;
    fill(part("study-list"), ...studies.map((study) => entry(study, key)));
    const paint = await load(key);
    if (own === visit) paint();
  } catch (error) {
    if (own === visit) showNote(failure("The study cannot be shown", error, () => show(address)));
  }
}

export function hide() {
  visit++;
  stopWatching();
  view.hidden = true;
}

/** @param {string | number} key */
const open = (key) => go(new URL(`/studies?id=${key}`, location.href));

/** @param {StudySummary} study @param {string} key */
function entry({ id, name, state }, key) {
  const link = { href: `/studies?id=${id}`, "aria-current": `${id}` === key && "page" };
  return make("li", {}, make("a", link, name, make("span", { class: "tag" }, state)));
}

/** Fetches all that is needed, and gives what will show it. @param {string} key */
async function load(key) {
  if (!key) return () => showNote(welcome());
  const study = key === NEW ? undefined : await api.getStudy(key);
  if (study && study.state !== "draft") {
    const [people, reach, design] = await Promise.all([
      api.getProgress(study.id),
      api.getReach(),
      api.getAssignment(study.id),
    ]);
    return () => {
      showPanel(study.name, study.state, startedActions(study));
      watchProgress(study, people, reach);
      fill(part("study-assignment"), ...assignment(design));
    };
  }
  const [choices, sets] = await Promise.all([api.getChoices(), api.getTopicSets()]);
  const plan = unsaved.get(key) ?? study?.plan ?? { ...structuredClone(choices.plan), topics: [] };
  return () => {
    showPanel(study?.name ?? "New study", "draft", draftActions(key, study?.id, plan));
    if (unsaved.has(key)) markUnsaved(key, plan);
    showForm(plan, choices, sets, () => markUnsaved(key, plan));
  };
}

function welcome() {
  const advice =
    "A study gives people topics to search for, against the clock, with variants of the system. " +
    "Fill in a form, or import a plan, and hand out personal links.";
  const start = make("a", { class: "button primary", href: `/studies?id=${NEW}` }, "Plan a study");
  return notice("info", "No studies yet", advice, start);
}

/** @param {Element} content */
function showNote(content) {
  document.title = "Studies · VIRE";
  fill(note, content);
  [note.hidden, panel.hidden] = [false, true];
}

/** @param {string} name @param {string} state @param {(Element | false)[]} actions */
function showPanel(name, state, actions) {
  document.title = `${name} · VIRE`;
  fill(part("study-title"), name);
  fill(part("study-state"), capital(state));
  fill(part("study-actions"), ...actions);
  part("study-draft").hidden = state !== "draft";
  part("study-live").hidden = state === "draft";
  [note.hidden, panel.hidden] = [true, false];
}

/** @param {string} key @param {StudyPlan} plan */
function markUnsaved(key, plan) {
  unsaved.set(key, plan);
  fill(part("study-state"), "Not saved");
}

/** @param {string} label @param {() => unknown} action @param {string} [look] */
const button = (label, action, look) =>
  make("button", { type: "button", class: look, onclick: guarded(action) }, label);

/** @param {string} key @param {number | undefined} id @param {StudyPlan} plan */
function draftActions(key, id, plan) {
  /** @param {(id: number) => unknown} then */
  async function keep(then) {
    const saved = await api.saveStudy(id, plan);
    unsaved.delete(key);
    try {
      await then(saved.id);
    } finally {
      open(saved.id);
    }
  }
  file.onchange = guarded(async () => {
    const [chosen] = file.files ?? [];
    file.value = "";
    unsaved.set(key, await api.readPlan(chosen));
    go(here());
  });
  return [
    button("Import…", () => file.click()),
    button("Export", () => exportPlan(plan)),
    id !== undefined && button("Delete…", () => remove(id, "Its plan goes for good.")),
    button("Save", () => keep(() => tell("Saved as a draft."))),
    button("Start", () => keep((saved) => api.turnStudy(saved, "start")), "primary"),
  ];
}

/** @param {PlannedStudy} study */
function startedActions({ id, state, plan }) {
  async function end() {
    const consequence = "Open topics close with the answers so far. It cannot be started again.";
    if (!(await isConfirmed("End the study for everybody?", consequence, "End the study"))) return;
    await api.turnStudy(id, "end");
    open(id);
  }
  function duplicate() {
    unsaved.set(NEW, { ...structuredClone(plan), name: `${plan.name} (copy)` });
    open(NEW);
  }
  const consequence = "Its answers, log and judgements go for good.";
  const items = [
    { label: "Log as CSV", icon: "download", run: () => save(api.logUrl(id, "csv"), "") },
    { label: "Log as JSON", icon: "download", run: () => save(api.logUrl(id, "json"), "") },
    { label: "Plan as a file", icon: "download", run: guarded(() => exportPlan(plan)) },
    { label: "Copy as a new draft", icon: "copy", run: duplicate },
    null,
    { label: "Delete the study…", icon: "trash", run: guarded(() => remove(id, consequence)) },
  ];
  const more = make("button", { type: "button" }, "More", icon("down"));
  more.addEventListener("click", () => openMenu(more, "Study", items));
  return [
    state === "running" && button("Copy all links", copyLinks),
    make("a", { class: "button", href: `/judging?study=${id}` }, "Judge"),
    make("a", { class: "button", href: `/report?study=${id}` }, "Report"),
    state === "running" && button("End…", end),
    more,
  ];
}

/** @param {StudyPlan} plan */
async function exportPlan(plan) {
  const blob = new Blob([await api.writePlan(plan)], { type: "application/yaml" });
  const href = URL.createObjectURL(blob);
  save(href, `${plan.name}.yaml`);
  URL.revokeObjectURL(href);
}

/** @param {number} id @param {string} consequence */
async function remove(id, consequence) {
  if (!(await isConfirmed("Delete the study?", consequence, "Delete"))) return;
  await api.deleteStudy(id);
  unsaved.delete(`${id}`);
  go(new URL("/studies", location.href));
}

askWhile(() => unsaved.size);
