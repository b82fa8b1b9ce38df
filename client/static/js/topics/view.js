// Sets of topics: /topics?set=3

import { amend, go } from "../address.js";
import { send, url } from "../api.js";
import { byId, causeOf, failure, fill, icon, make, notice, part, refill } from "../dom.js";
import { count } from "../format.js";
import { openMenu } from "../menu.js";
import { tell } from "../toast.js";
import { addTopic, createSet, getSet, knownSets, onSets, refreshSets, setAddress } from "./api.js";
import { causes, chooseFiles, openImporter, supply } from "./files.js";
import { askToDelete } from "./removing.js";
import { topicRow } from "./row.js";

const [ROWS_AT_ONCE, MOST_NAMED] = [100, 8];

const [view, rows] = [part("topics-view"), part("topic-rows")];
const name = byId("set-name", HTMLInputElement);
/** @type {WholeSet | undefined} */
let shown;
let [wanted, loads] = ["", 0];

/** @param {URL} address */
export function show({ searchParams: given }) {
  const asked = `${given.get("set")} ${history.state?.afresh}`;
  if (asked === wanted) return;
  if (view.hidden) part("topic-set").hidden = part("set-notice").hidden = true;
  [wanted, view.hidden, document.title] = [asked, false, "Topics · VIRE"];
  load(Number(given.get("set")));
}

export function hide() {
  [wanted, shown, view.hidden] = ["", undefined, true];
  loads++;
}

/** @param {number} id Or 0 for the first. */
async function load(id) {
  const own = ++loads;
  try {
    const [first] = await refreshSets();
    const set = id || first ? await getSet(id || first.id) : undefined;
    if (own === loads) present(set, set ? null : welcome());
  } catch (error) {
    const element = failure("These topics cannot be shown", error, () => load(id));
    if (own === loads) present(undefined, element);
  }
}

/** @param {WholeSet | undefined} set @param {HTMLElement | null} instead */
function present(set, instead) {
  shown = set;
  fill(part("set-notice"), instead);
  [part("set-notice").hidden, part("topic-set").hidden] = [!instead, !set];
  drawSets();
  if (!set) return;
  amend(setAddress(set.id));
  name.value = set.name;
  fill(rows);
  drawMore();
}

function welcome() {
  const advice = "A topic says what to find, in words and by example images and clips.";
  const actions = make(
    "div",
    { class: "tools" },
    make(
      "button",
      { type: "button", class: "primary", onclick: openImporter },
      icon("upload"),
      "Import a file",
    ),
    make("button", { type: "button", onclick: guarded(newSet) }, icon("edit"), "Write topics"),
  );
  return notice("search", "No topics yet", advice, actions);
}

function drawSets() {
  const link = (/** @type {TopicSet} */ { id, name, topic_count }) =>
    make(
      "a",
      { href: setAddress(id).href, "aria-current": id === shown?.id && "true" },
      name,
      make("span", { class: "hint time" }, topic_count.toLocaleString("en")),
    );
  refill(part("set-list"), ...knownSets().map((set) => make("li", {}, link(set))));
}

function drawMore(upTo = rows.children.length + ROWS_AT_ONCE) {
  const set = shown;
  if (!set) return;
  const next = set.topics.slice(rows.children.length, upTo);
  rows.append(...next.map((topic) => topicRow(set, topic, drawTotals)));
  drawTotals();
}

function drawTotals() {
  const topics = shown?.topics ?? [];
  part("set-total").textContent = count(topics.length, "topic");
  const left = topics.length - rows.children.length;
  const more = make("button", { type: "button", onclick: () => drawMore() }, `Show more (${left})`);
  const hint = "To add shots of the library to a topic, select them in any view and press Shift+T.";
  fill(part("topic-rows-end"), left > 0 ? more : make("p", { class: "hint" }, hint));
  const names = [...new Set(topics.flatMap(({ missing }) => missing.map((each) => each.name)))];
  const explained = names.map((each) =>
    Object.hasOwn(causes, each) && causes[each] !== "not found"
      ? `${each} (${causes[each]})`
      : each,
  );
  const others = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  part("set-missing").hidden = !names.length;
  part("set-missing-names").textContent =
    `Example files that are missing: ${explained.slice(0, MOST_NAMED).join(", ")}${others}`;
}

/** @param {() => Promise<unknown>} act */
const guarded = (act) => () => act().catch((error) => tell(causeOf(error)));

/** @param {string} id @param {(set: WholeSet) => unknown} act */
const onPress = (id, act) =>
  part(id).addEventListener(
    "click",
    guarded(async () => shown && act(shown)),
  );

async function newSet() {
  const taken = new Set((await refreshSets()).map((set) => set.name.toLowerCase()));
  let number = 1;
  while (taken.has(`topics ${number}`)) number++;
  const { id } = await createSet(`Topics ${number}`);
  await addTopic(id, {});
  go(setAddress(id));
}

onSets(drawSets);
part("set-new").addEventListener("click", guarded(newSet));
part("set-import").addEventListener("click", openImporter);

name.addEventListener("change", async () => {
  const set = shown;
  if (!set) return;
  try {
    if (name.value.trim())
      set.name = (await send("PATCH", `/topic-sets/${set.id}`, { name: name.value })).name;
    await refreshSets();
  } catch (error) {
    tell(causeOf(error));
  }
  if (set === shown) name.value = set.name;
});

onPress("topic-new", async (set) => {
  set.topics.push(await addTopic(set.id, {}));
  drawMore(Infinity);
  rows.lastElementChild?.querySelector("textarea")?.focus();
  await refreshSets();
});

onPress("set-export", ({ id }) => {
  const formats = { json: "JSON, with everything", csv: "CSV, without targets" };
  const items = Object.entries(formats).map(([format, label]) => {
    const href = url(`/topic-sets/${id}/export`, { format });
    return { label, run: () => make("a", { href, download: true }).click() };
  });
  openMenu(part("set-export"), "Export", items);
});

onPress("set-delete", ({ id, name }) =>
  askToDelete(name, `/topic-sets/${id}`, () =>
    go(new URL("/topics", location.href), { afresh: id }),
  ),
);

onPress("set-find", async ({ id }) => {
  const { not_found } = await send("POST", `/topic-sets/${id}/find`);
  Object.assign(causes, not_found);
  if (Object.keys(not_found).length)
    tell(`${count(Object.keys(not_found).length, "file")} not found`);
  await load(id);
});

onPress("set-supply", (set) =>
  chooseFiles(async (files) => {
    if (!(await supply(set, files, tell))) tell("No example has the name of one of these files.");
    if (set === shown) await load(set.id);
  }),
);
