// The dialog: logging in, the evaluation, the task, a typed answer and the settings.

import { byId, causeOf, fill, make, part } from "../dom.js";
import * as api from "./api.js";
import { showSubmissions } from "./list.js";
import { dres, onDres, refresh } from "./state.js";
import { submit } from "./submitting.js";

const dialog = byId("dres", HTMLDialogElement);
const input = (/** @type {string} */ name) => byId(`dres-${name}`, HTMLInputElement);
const [address, username, password, text] = ["address", "username", "password", "text"].map(input);
const [adHoc, wholeItem] = [input("ad-hoc"), input("whole-item")];
const [collection, sendLogs] = [input("collection"), input("send-logs")];
const evaluation = byId("dres-evaluation", HTMLSelectElement);
const itemNames = byId("dres-item-names", HTMLSelectElement);
const isOwner = document.body.dataset.role !== "viewer";

/** Why the last thing done here failed. */
let failure = "";
/** While a change is on its way, an older state must not put its control back. */
let changing = 0;
/** @type {DresEvaluation[]} */
let evaluations = [];

export async function openPanel() {
  failure = "";
  if (!dialog.open) dialog.showModal();
  show(dres());
  focusFirst();
  await refresh();
  if (document.activeElement?.closest("#dres header")) focusFirst();
  await listEvaluations();
}

function focusFirst() {
  const wanted = [address.value ? password : address, text, evaluation];
  wanted.find((control) => control.checkVisibility())?.focus();
}

async function listEvaluations() {
  if (!isOwner || !dres()?.address || dres()?.expired) return;
  evaluations = await api.getEvaluations().catch((error) => {
    failure = causeOf(error);
    return evaluations;
  });
  if (!evaluations.length) failure ||= "DRES lists no evaluation for this account yet.";
  showEvaluations(dres()?.evaluation);
  show(dres());
}

/** @param {DresEvaluation | null | undefined} chosen */
function showEvaluations(chosen) {
  const unlisted = chosen && !evaluations.some(({ id }) => id === chosen.id) ? [chosen] : [];
  const options = [...unlisted, ...evaluations].map(({ id, name, status }) => {
    const note = { CREATED: " (not started)", TERMINATED: " (over)" }[status] ?? "";
    return make("option", { value: id }, `${name}${note}`);
  });
  fill(evaluation, !chosen && make("option", { value: "", disabled: true }, "Choose…"), ...options);
  evaluation.value = chosen?.id ?? "";
}

/** @param {() => Promise<unknown>} work */
async function attempt(work) {
  changing++;
  failure = await work().then(() => "", causeOf);
  changing--;
  await refresh();
}

/** @param {string} name @param {string} words */
function write(name, words) {
  if (part(`dres-${name}`).textContent !== words) part(`dres-${name}`).textContent = words;
}

/** @param {DresState | undefined} state */
function show(state) {
  if (!state) return;
  const live = Boolean(state.address) && !state.expired;
  const problem = failure || state.problem || (state.log_problem && `Logs: ${state.log_problem}`);
  const shown = {
    problem,
    waiting: !isOwner && !(live && state.evaluation),
    "log-in": isOwner && !live,
    "log-out": isOwner && state.address,
    choice: isOwner && live,
    task: state.evaluation,
    rules: state.task,
    settings: isOwner && live,
  };
  for (const [name, is] of Object.entries(shown)) part(`dres-${name}`).hidden = !is;
  write("problem", problem || "");
  write("account", state.address ? `${state.username} at ${state.address}` : "");
  write("task-name", state.task?.name ?? "No task yet");
  const kind = new Set([state.evaluation?.name, state.task?.group, state.task?.type]);
  write("task-kind", [...kind].filter(Boolean).join(" · "));
  if (!changing) showChoices(state);
}

/** @param {DresState} state */
function showChoices({ task, settings }) {
  adHoc.checked = Boolean(task?.rules.ad_hoc);
  wholeItem.checked = Boolean(task?.rules.whole_item);
  sendLogs.checked = settings.send_logs;
  if (itemNames.value !== settings.item_names) itemNames.value = settings.item_names;
  if (document.activeElement !== collection) collection.value = settings.collection;
}

onDres((now, before) => {
  if (now.address && now.address !== before?.address) {
    [address.value, username.value] = [now.address, now.username ?? ""];
  }
  if (now.submissions !== before?.submissions) showSubmissions(now.submissions);
  if (now.evaluation?.id !== before?.evaluation?.id) showEvaluations(now.evaluation);
  show(now);
});

part("dres-log-in").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [button, secret] = [byId("dres-connect", HTMLButtonElement), password.value];
  password.value = "";
  button.disabled = true;
  await attempt(() => api.logIn(address.value, username.value, secret));
  button.disabled = false;
  focusFirst();
  if (!failure) await listEvaluations();
});

part("dres-typed").addEventListener("submit", async (event) => {
  event.preventDefault();
  const typed = text.value;
  if (typed.trim() && (await submit([{ text: typed }])) && text.value === typed) text.value = "";
});

part("dres-log-out").addEventListener("click", () => attempt(api.logOut).then(focusFirst));

/** @type {[Element, () => Promise<unknown>][]} */
const CHANGES = [
  [evaluation, () => api.chooseEvaluation(evaluation.value)],
  [adHoc, () => api.changeRules({ ad_hoc: adHoc.checked })],
  [wholeItem, () => api.changeRules({ whole_item: wholeItem.checked })],
  [itemNames, () => api.changeSettings({ item_names: itemNames.value })],
  [collection, () => api.changeSettings({ collection: collection.value })],
  [sendLogs, () => api.changeSettings({ send_logs: sendLogs.checked })],
];
for (const [control, change] of CHANGES) control.addEventListener("change", () => attempt(change));

dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
