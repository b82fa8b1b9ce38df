// The collections, and one of them: /collections?id=3

import { amend, changed, go, here } from "../address.js";
import { may } from "../allowed.js";
import { byId, failure, fill, make, notice, part } from "../dom.js";
import { clock, count } from "../format.js";
import { onStatus } from "../status.js";
import { actOn } from "./actions.js";
import * as api from "./api.js";
import { collecting, lastUsed, markUsed } from "./collect.js";
import { complain, forgetHistory, offerUndo } from "./edits.js";
import { showList } from "./list.js";
import { pause } from "./monitor.js";
import { saveNote } from "./notes.js";
import { Sheet } from "./sheet.js";
import { hideTrimming, showTrimming } from "./trimming.js";

const HOW = may("owner")
  ? "Select shots in the results or the browser, or mark a range in the player, and press C."
  : "The library’s owner collects clips here.";

const view = part("collections-view");
const name = byId("collection-name", HTMLInputElement);

/** @type {Collection[]} */
let all = [];
/** @type {Sheet | undefined} */
let sheet;
/** Counts loads, so that only the latest is shown. */
let turn = 0;
let listed = "";

/** @param {number | null} id */
const addressOf = (id) => changed(new URL("/collections", location.href), { id });

export async function show() {
  const entering = view.hidden;
  view.hidden = false;
  document.title = "Collections · VIRE";
  if (here().searchParams.has("play")) pause();
  await load();
  if (entering) part("clips").focus();
}

export function hide() {
  if (view.hidden) return;
  view.hidden = true;
  turn += 1;
  saveNote();
  hideTrimming();
  forgetHistory();
}

async function load() {
  const own = ++turn;
  try {
    await sheet?.settled();
    all = await api.getCollections();
    if (own !== turn) return;
    const asked = here().searchParams.get("id");
    const found =
      all.find(({ id }) => id === Number(asked ?? lastUsed())) ?? (asked ? null : all[0]);
    if (!found) return showNotice(asked ? noSuch() : noneYet());
    if (!asked) amend(changed(here(), { id: found.id }));
    if (found.id !== sheet?.collection.id) open(found);
    await sheet?.refresh();
  } catch (error) {
    if (own === turn) showNotice(failure("The collections cannot be shown", error, load));
  }
}

/** @param {Collection} collection */
function open(collection) {
  saveNote();
  forgetHistory();
  markUsed(collection.id);
  const opened = new Sheet(collection, () => opened === sheet && !view.hidden && draw(opened));
  sheet = opened;
  actOn(opened);
}

/** @param {Sheet} sheet */
function draw(sheet) {
  const { collection, order } = sheet;
  part("collection-notice").hidden = true;
  part("collection").hidden = false;
  document.title = `${collection.name} · VIRE`;
  if (document.activeElement !== name) name.value = collection.name;
  part("collection-total").textContent =
    `${count(order.length, "clip")} · ${clock(Math.round(collection.duration))}`;
  part("collection-empty").hidden = order.length > 0;
  for (const id of ["clips", "clip-editor"]) part(id).hidden = !order.length;
  for (const id of ["play", "export"])
    byId(`collection-${id}`, HTMLButtonElement).disabled = !order.length;
  all = all.map((each) => (each.id === collection.id ? collection : each));
  drawSide();
  showList(sheet);
  showTrimming(sheet);
}

function drawSide() {
  const now = JSON.stringify([all, sheet?.collection.id]);
  if (now === listed) return;
  listed = now;
  const list = part("collection-list");
  const hadFocus = list.contains(document.activeElement);
  fill(list, ...all.map(entry));
  if (hadFocus) /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"))?.focus();
}

/** @param {Collection} collection */
function entry({ id, name, clip_count }) {
  const link = { href: addressOf(id).href, "aria-current": id === sheet?.collection.id && "page" };
  const size = make("span", { class: "hint" }, clip_count.toLocaleString("en"));
  return make("li", {}, make("a", link, make("span", { dir: "auto" }, name), size));
}

/** @param {Element} content */
function showNotice(content) {
  saveNote();
  sheet = undefined;
  hideTrimming();
  drawSide();
  part("collection").hidden = true;
  part("collection-notice").hidden = false;
  fill(part("collection-notice"), content);
}

const toSearch = () => make("a", { class: "button primary", href: "/" }, "Search");
const noneYet = () => notice("collection", "No collections yet", HOW, toSearch());
const noSuch = () =>
  notice(
    "collection",
    "There is no such collection",
    "It may have been deleted. Choose another, or make a new one.",
  );

async function create() {
  const taken = new Set(all.map((each) => each.name));
  let free = "Untitled";
  for (let n = 2; taken.has(free); n++) free = `Untitled ${n}`;
  const { id } = await api.createCollection(free);
  go(addressOf(id));
  await load();
  name.select();
}

async function rename() {
  const typed = name.value.trim();
  if (typed) await sheet?.edit((id) => api.renameCollection(id, typed)).catch(complain);
  await load();
  name.value = sheet?.collection.name ?? "";
}

async function discard() {
  if (!sheet) return;
  const { id, name } = sheet.collection;
  saveNote();
  await sheet.settled();
  await api.deleteCollection(id);
  amend(addressOf(null));
  await load();
  offerUndo(`Deleted ${name}`, async () => {
    await api.restoreCollection(id);
    go(addressOf(id));
  });
}

const catchUp = () => view.hidden || load();

fill(part("collection-empty"), notice("collection", "Nothing here yet", HOW, toSearch()));
part("collection-new").addEventListener("click", () => create().catch(complain));
part("collection-delete").addEventListener("click", () => discard().catch(complain));
name.addEventListener("change", rename);
name.addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Escape") name.value = sheet?.collection.name ?? "";
  if (!isComposing && ["Enter", "Escape"].includes(key)) name.blur();
});
addEventListener("focus", catchUp);
collecting.addEventListener("change", catchUp);
onStatus((_, changed) => changed && catchUp());
