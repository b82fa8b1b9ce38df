// The part of the form that chooses topics from a set, or takes them as lines.

import { causeOf, fill, make } from "../dom.js";
import { getTopics } from "./api.js";
import { choice, group, labelled, lines, listed } from "./fields.js";

/** @type {[string, string][]} */
const USES = [
  ["topics", "Topic"],
  ["practice", "Practice"],
  ["", "Left out"],
];

/** @param {PlannedTopic} topic */
const idOf = (topic) => (typeof topic === "string" ? topic : topic.id);

/** @param {PlannedTopic} topic */
const asLine = (topic) =>
  (typeof topic === "string" ? topic : `${topic.id}: ${topic.text}`).replace(/\s+/g, " ").trim();

/** @param {StudyPlan} plan @param {{id: number, name: string}[]} sets */
export function topicFields(plan, sets) {
  const body = make("fieldset");
  const chosen = () =>
    sets.find(({ name }) => name.toLowerCase() === plan.topic_set?.toLowerCase());

  async function paint() {
    const set = chosen();
    if (!set) return fill(body, ...writtenFields(plan));
    fill(body, make("p", { class: "hint" }, "Loading…"));
    const shown = await getTopics(set.id).then(
      (topics) => setList(plan, topics),
      (error) => make("p", { class: "problem" }, causeOf(error)),
    );
    if (set === chosen()) fill(body, shown);
  }

  /** @param {string} name */
  function chooseSet(name) {
    Object.assign(plan, { topic_set: name || null, topics: [], practice: [] });
    paint();
  }

  const current = chosen()?.name ?? plan.topic_set ?? "";
  const names = new Set(["", ...sets.map(({ name }) => name), current]);
  /** @type {[string, string][]} */
  const options = [...names].map((name) => [name, name || "None: write them here"]);
  const link = make("a", { href: "/topics" }, "sets of topics");
  const hint = make("p", { class: "hint" }, "Examples and clips to find come with ", link, ".");
  paint();
  return group("Topics", labelled("Topic set", choice(options, current, chooseSet)), body, hint);
}

/** A topic that a file wrote out in full stays whole while its line does. @param {StudyPlan} plan */
function writtenFields(plan) {
  const whole = new Map([...plan.topics, ...plan.practice].map((each) => [asLine(each), each]));
  /** @param {"topics" | "practice"} use @param {number} rows */
  const area = (use, rows) =>
    lines(plan[use].map(asLine).join("\n"), rows, (text) => {
      plan[use] = listed(text, "\n").map((each) => whole.get(each) ?? each);
    });
  return [
    labelled("Topics, one on each line", area("topics", 6)),
    labelled("Practice topics", area("practice", 2)),
  ];
}

/** @param {StudyPlan} plan @param {{id: string, text: string}[]} topics */
function setList(plan, topics) {
  const written = [...plan.topics, ...plan.practice].filter((each) => typeof each !== "string");
  const practised = new Set(plan.practice.map(idOf));
  // An empty list stands for all the others.
  const rest = topics.map(idOf).filter((id) => !practised.has(id));
  const used = new Set(plan.topics.length ? plan.topics.map(idOf) : rest);

  /** @param {{id: string, text: string}} topic */
  function rowOf(topic) {
    /** @param {string} use */
    function assign(use) {
      const others = (/** @type {PlannedTopic} */ each) => idOf(each) !== topic.id;
      plan.topics = (plan.topics.length ? plan.topics : rest).filter(others);
      plan.practice = plan.practice.filter(others);
      const entry = written.includes(topic) ? topic : topic.id;
      if (use === "topics" || use === "practice") plan[use].push(entry);
      if (!plan.topics.length) list.replaceWith(setList(plan, topics));
    }
    const use = practised.has(topic.id) ? "practice" : used.has(topic.id) ? "topics" : "";
    return make(
      "li",
      { class: "study-row" },
      make("span", { class: "tag" }, topic.id),
      make("span", { dir: "auto", title: topic.text }, topic.text),
      choice(USES, use, assign, { "aria-label": `Use of topic ${topic.id}` }),
    );
  }

  /** @type {HTMLElement} */
  const list = make("ul", { class: "study-topics" }, ...[...topics, ...written].map(rowOf));
  return list;
}
