// /judging?study=&topic= : the answers of a study's participants, pooled, to be judged blind.

import { amend, changed, go, here } from "../address.js";
import { byId, failure, fill, icon, make, notice, part } from "../dom.js";
import { clamp } from "../format.js";
import { declareKeys } from "../keymap.js";
import { tell } from "../toast.js";
import { getPool, getProgress, qrelsUrl } from "./api.js";
import { layOut, markShot, onChoosing, present, shotsAbreast } from "./desk.js";
import { importQrels } from "./importing.js";
import { clearScreen, skip, toggleMuted, togglePlaying } from "./screen.js";
import { canUndo, give, saved, takeBack, verdicts } from "./verdicts.js";

const SKIP = 3;

const view = part("judging-view");
const chooser = byId("judging-file", HTMLInputElement);

let study = "";
/** @type {TopicToJudge[]} */
let topics = [];
/** Unset while one is being fetched, so that no key judges a shot unseen. @type {Pool | undefined} */
let pool;
let inHand = 0;
/** Where an undo in another topic is to land. @type {PooledShot | undefined} */
let returnTo;
let visits = 0;

/** @param {TopicToJudge} topic */
const isOpen = ({ judged, pooled }) => judged < pooled;
/** @param {string} topic */
const addressOf = (topic) => changed(new URL("/judging", location.href), { study, topic });

/** @param {URL} address */
export async function show(address) {
  view.hidden = false;
  const [asked, topic] = ["study", "topic"].map((name) => address.searchParams.get(name));
  if (pool && asked === study && topic === pool.topic.id) return;
  if (asked !== study) topics = [];
  [study, pool] = [asked ?? "", undefined];
  const visit = ++visits;
  const studies = make("a", { class: "button", href: "/studies" }, "Studies");
  if (!study) return say(notice("info", "No study", "Choose the study to judge.", studies));
  try {
    await saved();
    if (!topics.length) await listTopics(visit);
    const id = topic ?? (topics.find(isOpen) ?? topics[0])?.id;
    if (visit !== visits) return;
    const fetched = await getPool(study, id);
    if (visit === visits) open(fetched);
  } catch (error) {
    if (visit === visits) say(failure("The answers cannot be shown", error, reload));
  }
}

export function hide() {
  if (view.hidden) return;
  view.hidden = part("judging-desk").hidden = true;
  [topics, pool] = [[], undefined];
  visits++;
  clearScreen();
}

function reload() {
  [topics, pool] = [[], undefined];
  show(here());
}

/** @param {number} visit */
async function listTopics(visit) {
  const progress = await getProgress(study);
  if (visit !== visits) return;
  topics = progress.topics;
  document.title = `Judging ${progress.study} · VIRE`;
  part("judging-title").textContent = `Judging: ${progress.study}`;
  byId("judging-export", HTMLAnchorElement).href = qrelsUrl(study);
  byId("judging-report", HTMLAnchorElement).href = `/report?${new URLSearchParams({ study })}`;
}

/** @param {HTMLElement} [words] They take the place of the desk. */
function say(words) {
  fill(part("judging-notice"), words);
  [part("judging-notice").hidden, part("judging-desk").hidden] = [!words, Boolean(words)];
  for (const id of ["side", "import", "export", "report"]) {
    part(`judging-${id}`).hidden = !topics.length;
  }
  if (words) clearScreen();
  drawTopics();
}

/** @param {Pool} fetched */
function open(fetched) {
  pool = fetched;
  const { topic, shots } = fetched;
  topics = topics.map((each) => (each.id === topic.id ? topic : each));
  amend(changed(here(), { topic: topic.id }));
  say();
  layOut(pool);
  const isWanted = (/** @type {PooledShot} */ { video, start, relevant }) =>
    returnTo ? video.id === returnTo.video.id && start === returnTo.start : relevant === null;
  choose(shots.findIndex(isWanted));
  returnTo = undefined;
  part("judging-topics").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  part("judging-shots").focus();
}

function drawTopics() {
  const entry = (/** @type {TopicToJudge} */ topic) => {
    const { id, text, judged, pooled, known_item } = topic;
    const done = pooled > 0 && !isOpen(topic) && icon("check");
    const tally = known_item ? "target" : `${judged} / ${pooled}`;
    const link = { href: addressOf(id).href, "aria-current": id === pool?.topic.id && "true" };
    const name = make("span", { title: text }, make("b", {}, id), " ", text);
    return make(
      "li",
      {},
      make("a", link, name, make("span", { class: "hint time" }, done, " ", tally)),
    );
  };
  fill(part("judging-topics"), ...topics.map(entry));
  const left = topics.reduce((sum, { pooled, judged }) => sum + pooled - judged, 0);
  part("judging-total").textContent = `${left.toLocaleString("en")} to judge`;
  byId("judging-undo", HTMLButtonElement).disabled = !canUndo(study);
}

/** @param {number} n */
function choose(n) {
  if (!pool?.shots.length) return;
  inHand = clamp(n, 0, pool.shots.length - 1);
  present(pool, inHand);
}

/** @param {boolean | null} relevant */
function judge(relevant) {
  const shot = pool?.shots[inHand];
  if (!pool || !shot) return;
  const wasOpen = isOpen(pool.topic);
  give({ study, pool, shot }, relevant);
  if (relevant === null) return;
  if (wasOpen) moveOn(pool);
  else choose(inHand + 1);
}

/** To the next shot that is not judged, in this topic or in the next that has one. @param {Pool} now */
function moveOn({ topic, shots }) {
  const open = [...shots.keys()].filter((n) => shots[n].relevant === null);
  if (open.length) return choose(open.find((n) => n > inHand) ?? open[0]);
  const next = topics.slice(topics.indexOf(topic)).find(isOpen) ?? topics.find(isOpen);
  const report = { label: "Open the report", run: () => part("judging-report").click() };
  if (!next) return tell("Everything is judged.", report);
  tell(`Topic ${topic.id} is judged. Now topic ${next.id}.`);
  go(addressOf(next.id));
}

function undo() {
  const last = canUndo(study) && takeBack();
  if (!last) return;
  if (last.pool === pool) return choose(pool.shots.indexOf(last.shot));
  [returnTo, pool] = [last.shot, undefined];
  go(addressOf(last.pool.topic.id));
}

/** @param {number} step */
function turnTopic(step) {
  const next = pool && topics[topics.indexOf(pool.topic) + step];
  if (next) go(addressOf(next.id));
}

function openPlayer() {
  const shot = pool?.shots[inHand];
  if (shot) go(changed(here(), { play: shot.shot }), { overView: true });
}

verdicts.addEventListener("change", (event) => {
  const { pool: altered, shot, study: of } = /** @type {CustomEvent} */ (event).detail;
  if (of !== study) return;
  const listed = topics.find(({ id }) => id === altered.topic.id);
  if (listed) listed.judged = altered.topic.judged;
  drawTopics();
  if (!pool || altered !== pool) return;
  markShot(pool, pool.shots.indexOf(shot));
  choose(inHand);
});

onChoosing(choose);
part("judging-yes").addEventListener("click", () => judge(true));
part("judging-no").addEventListener("click", () => judge(false));
part("judging-undo").addEventListener("click", undo);
part("judging-open").addEventListener("click", openPlayer);
part("judging-import").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  const file = chooser.files?.[0];
  chooser.value = "";
  if (file) importQrels(study, file, reload);
});

/** A key that is held down must not judge a run of shots. @param {() => unknown} act */
const once = (act) => (/** @type {KeyboardEvent} */ event) => event.repeat || act();
/** @param {string} key */
const way = (key) => (/Left|Up|j/.test(key) ? -1 : 1);

declareKeys("Judging", view, [
  { keys: ["r"], label: "Relevant", run: once(() => judge(true)) },
  { keys: ["n"], label: "Not relevant", run: once(() => judge(false)) },
  { keys: ["u", "Ctrl+z"], label: "Undo", run: once(undo) },
  { keys: ["Delete", "Backspace"], label: "Withdraw the verdict", run: () => judge(null) },
  {
    keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
    label: "From shot to shot",
    run: ({ key }) => choose(inHand + way(key) * (/Up|Down/.test(key) ? shotsAbreast() : 1)),
    when: (target) => !target.matches("input"),
  },
  { keys: ["PageUp", "PageDown"], label: "From topic to topic", run: (e) => turnTopic(way(e.key)) },
  {
    keys: [" "],
    label: "Play or pause",
    run: togglePlaying,
    when: (target) => !target.matches("button"),
  },
  { keys: ["j", "l"], label: `Back or on ${SKIP} seconds`, run: (e) => skip(SKIP * way(e.key)) },
  { keys: ["m"], label: "Sound on or off", run: toggleMuted },
  { keys: ["o"], label: "Open in the player", run: openPlayer },
]);
