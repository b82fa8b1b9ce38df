// The manual form: a topic above the search, with its clock. Only a library with topics has it.

import { may } from "../allowed.js";
import { url } from "../api.js";
import { byId, causeOf, fill, make, part } from "../dom.js";
import { clock } from "../format.js";
import { edit } from "../search/draft.js";
import { reveal } from "../search/panel.js";
import { blankStep } from "../search/query.js";
import { tell } from "../toast.js";
import { getSet, knownSets, onSets, refreshSets, topicPath } from "./api.js";
import { asExample, description, topicOption } from "./brief.js";
import { watchButton } from "./watching.js";

/** @typedef {{set: number, topic?: Topic, began?: number}} Work */

const KEY = "vire-topic";

const [bar, opener] = [part("topic-bar"), part("topic-open")];
const [sets, topics] = [
  byId("topic-bar-set", HTMLSelectElement),
  byId("topic-bar-topic", HTMLSelectElement),
];
/** It outlasts a reload, but not the tab. @type {Work | null} */
let work = may("owner") ? JSON.parse(sessionStorage.getItem(KEY) ?? "null") : null;
/** @type {Topic[]} */
let listed = [];
let ticking = 0;

/** Starts its clock, and a new search with its examples. @param {number} set @param {Topic} topic */
export function workOn(set, topic) {
  change({ set, topic, began: Date.now() });
  const examples = topic.examples.map(asExample);
  edit((_, query) => Object.assign(query, { steps: [{ ...blankStep(), examples }] }), 0);
  if (examples.length) reveal("describe");
}

/** @param {Work | null} next */
function change(next) {
  work = next;
  sessionStorage.setItem(KEY, JSON.stringify(work));
  draw();
}

function draw() {
  if (work && !knownSets().some(({ id }) => id === work?.set)) return change(null);
  [bar.hidden, opener.hidden] = [!work, Boolean(work) || !knownSets().length];
  tick();
  if (!work) return;
  const { set, topic } = work;
  fill(sets, ...knownSets().map(({ id, name }) => make("option", { value: id }, name)));
  [sets.value, sets.hidden] = [String(set), knownSets().length < 2];
  const address = topic && url(`${topicPath(set, topic.id)}/target`);
  const unseen = /** @type {const} */ ({
    kind: "clip",
    thumbnail: topic?.target?.thumbnail ?? null,
  });
  fill(
    part("topic-bar-brief"),
    address && topic.target && watchButton("the clip to be found", address, unseen),
    topic && description(topic.text),
  );
  listTopics(work).catch((error) => tell(causeOf(error)));
}

/** @param {Work} own */
async function listTopics(own) {
  const set = await getSet(own.set);
  if (own !== work) return;
  listed = set.topics;
  const none = make("option", { value: "", disabled: true }, "Choose a topic");
  fill(topics, none, ...listed.map(topicOption));
  topics.value = own.topic?.id ?? "";
}

function tick() {
  clearTimeout(ticking);
  const spent = work?.began ? Date.now() - work.began : null;
  part("topic-bar-clock").textContent = spent === null ? "" : clock(spent / 1000);
  if (spent !== null) ticking = setTimeout(tick, 1000 - (spent % 1000));
}

opener.addEventListener("click", () => {
  change({ set: knownSets()[0].id });
  topics.focus();
});

part("topic-bar-close").addEventListener("click", () => {
  change(null);
  opener.focus();
});

sets.addEventListener("change", () => change({ set: Number(sets.value) }));

topics.addEventListener("change", () => {
  const topic = listed.find(({ id }) => id === topics.value);
  if (work && topic) workOn(work.set, topic);
});

onSets(draw);
// The status shows whether the server answers.
if (may("owner")) refreshSets().catch(() => {});
