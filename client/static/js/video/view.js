// One video: /video?id=3&shot=812&find=harbour

import { changed, go, here } from "../address.js";
import { search } from "../api.js";
import { byId, causeOf, failure, make, notice, part, refill } from "../dom.js";
import { canSubmit } from "../dres/controls.js";
import { openExport } from "../exports/dialog.js";
import { clock, count } from "../format.js";
import { declareKeys } from "../keymap.js";
import { onChange } from "../library/changes.js";
import { askToRemoveVideo } from "../library/removal.js";
import { formatOf } from "../library/wording.js";
import { onStatus } from "../status.js";
import { getFootage, getStages } from "./api.js";
import { showFacts, stageList } from "./facts.js";
import { showFields } from "./fields.js";
import { revealLine } from "./lines.js";
import { playFrom, shotAt } from "./playing.js";
import { revealShot, sceneGroups, showShots } from "./shots.js";
import { moveTo, onPosition, showTimeline } from "./timeline.js";
import { showTranscript, spokenTrack } from "./transcript.js";

const MOST_MATCHES = 24;

const [view, words] = [part("video-view"), byId("video-words", HTMLInputElement)];

/**
 * One visit to a video. What arrives for an earlier one is dropped.
 * @typedef {object} Visit
 * @property {number} id
 * @property {string} find
 * @property {number} shot The one to open at, or 0.
 * @property {PlacedShot[]} hits
 * @property {number} loads
 * @property {VideoStages} [stages]
 * @property {Footage} [footage]
 */

/** @type {Visit | undefined} */
let visit;

/** @param {URL} address */
export function show({ searchParams: given }) {
  const [id, find] = [Number(given.get("id")), given.get("find") ?? ""];
  const shot = Number(given.get("shot")) || 0;
  if (visit?.id === id && visit.find === find && visit.shot === shot) return;
  [view.hidden, words.value] = [false, find];
  if (visit?.id === id) {
    Object.assign(visit, { find, shot });
    showFound(visit, true);
    return;
  }
  visit = { id, find, shot, hits: [], loads: 0 };
  part("video-page").hidden = part("video-notice").hidden = true;
  if (Number.isSafeInteger(id) && id > 0) load(visit, true);
  else showNotice(notice("film", "No video is named", "Choose one in the library.", toLibrary()));
}

export function hide() {
  [visit, view.hidden] = [undefined, true];
}

const toLibrary = () => make("a", { class: "button", href: "/library" }, "Open the library");

/** @param {HTMLElement | null} content */
function showNotice(content) {
  refill(part("video-notice"), content);
  part("video-notice").hidden = !content;
  part("video-page").hidden = Boolean(content);
}

/** @param {VideoStages} [state] */
const finishedStages = (state) => state?.stages.filter((stage) => stage.state === "done").length;

/** Unless `whole`, the footage is fetched again only when a stage has ended. @param {Visit} own @param {boolean} whole */
async function load(own, whole) {
  const turn = ++own.loads;
  const isWanted = () => own === visit && turn === own.loads;
  // The status must not overtake a load that has more to fetch.
  if (whole) own.stages = undefined;
  try {
    const stages = await getStages(own.id);
    const isStale = !own.footage || finishedStages(stages) !== finishedStages(own.stages);
    const footage = stages.searchable && isStale ? await getFootage(own.id) : undefined;
    if (!isWanted()) return;
    if (JSON.stringify(stages) !== JSON.stringify(own.stages)) showStages(stages);
    own.stages = stages;
    if (footage) showFootage(own, footage);
  } catch (error) {
    if (!isWanted()) return;
    const element = failure("This video cannot be shown", error, () => load(own, true));
    element.append(toLibrary());
    showNotice(element);
  }
}

/** @param {VideoStages} stages */
function showStages(stages) {
  document.title = `${stages.name} · VIRE`;
  if (stages.searchable) return refill(part("video-stages"), stageList(stages));
  const advice = stages.finished
    ? "It could not be indexed."
    : "It can be searched once its picture is indexed.";
  showNotice(notice(stages.finished ? "warning" : "film", stages.name, advice, stageList(stages)));
}

/** @param {Visit} own @param {Footage} footage */
function showFootage(own, footage) {
  const [{ video, scenes, shots }, isFirst] = [footage, !own.footage];
  own.footage = footage;
  showNotice(null);
  const counts = [count(scenes.length, "scene"), count(shots.length, "shot")];
  const summary = [video.kind !== "still" && clock(video.duration), formatOf(video)];
  part("video-title").textContent = video.name;
  part("video-summary").textContent = [...summary, ...(video.kind === "video" ? counts : [])]
    .filter(Boolean)
    .join(" · ");
  part("video-export").hidden = video.kind !== "video";
  part("video-find").hidden = part("video-play").hidden = video.kind === "still";
  showTranscript(footage, (time) => {
    moveTo(time);
    playFrom(shots, time);
  });
  showFacts(footage);
  showFields(video.id, video.catalogue);
  showLanes();
  showFound(own, isFirst);
}

const showLanes = () => visit?.footage && showTimeline(visit.footage, spokenTrack(), visit.hits);

/** The scenes, or the shots that answer the search. @param {Visit} own @param {boolean} fromTop */
async function showFound(own, fromTop) {
  const { id, find, footage } = own;
  if (!footage) return;
  const query = { text: find, filters: { videos: [id] } };
  const asked = find ? search(query, 0, MOST_MATCHES) : Promise.resolve({ hits: [], notice: null });
  const found = await asked.catch((error) => ({ hits: [], notice: causeOf(error) }));
  if (own !== visit || own.find !== find || own.footage !== footage) return;
  own.hits = found.hits;
  const matches = {
    title: `${found.hits.length ? "Best" : "No"} matches for “${find}”`,
    detail: [
      found.notice ?? "",
      make(
        "a",
        { href: `/?${new URLSearchParams({ text: find, videos: String(id) })}` },
        "Refine in Search",
      ),
      make("a", { href: changed(here(), { find: null }).href }, "All scenes"),
    ],
    shots: found.hits,
  };
  showShots(footage, find ? [matches] : sceneGroups(footage), fromTop);
  showLanes();
  const wanted = fromTop && !find && footage.shots.find((shot) => shot.id === own.shot);
  if (wanted) moveTo(wanted.start);
}

/** @param {number} time */
function reveal(time) {
  if (visit?.footage) revealShot(shotAt(visit.footage.shots, time));
  revealLine(time);
}

/** @param {string} id @param {(footage: Footage) => unknown} act */
const onPress = (id, act) =>
  part(id).addEventListener("click", () => visit?.footage && act(visit.footage));

onPress("video-play", ({ shots }) => playFrom(shots, shots[0].start));
onPress("video-export", ({ video }) =>
  openExport({ video: video.id }, `the scenes of ${video.name}`),
);
onPress("video-remove", ({ video }) =>
  askToRemoveVideo(video, () => go(new URL("/library", here()))),
);

part("video-find").addEventListener("submit", (event) => {
  event.preventDefault();
  go(changed(here(), { find: words.value.trim() || null }));
});
words.addEventListener("input", () => words.value || go(changed(here(), { find: null })));
part("video-track").addEventListener("change", showLanes);

onPosition(reveal);
onChange(() => visit && load(visit, true));
onStatus((_, isChanged) => {
  if (visit?.stages && (isChanged || !visit.stages.finished)) load(visit, false);
});

declareKeys("A video’s page", view, [
  { keys: ["s"], label: "Search this video", run: () => words.select(), when: () => !canSubmit() },
  { keys: ["g"], label: "Go to the timeline", run: () => part("lanes-canvas").focus() },
]);
