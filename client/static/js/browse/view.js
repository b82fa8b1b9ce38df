// The cluster-temporal browser: /browse?shot=812&levels=visual,lexical&view=videos

import { amend, changed, go, here } from "../address.js";
import { getShot, getTimeline } from "../api.js";
import { byId, failure, fill, part } from "../dom.js";
import { count, length } from "../format.js";
import { tell } from "../toast.js";
import { board, centre, position, setShotCount } from "./board.js";
import { drawOverview, moveWindow } from "./overview.js";
import { clearRow, drawRow, focusShot } from "./row.js";
import { clearSimilar, drawSimilar, loadSimilar } from "./similar.js";

const LEVELS = ["visual", "conceptual", "lexical"];
// Those that the paper's test users preferred.
const USUAL_LEVELS = ["visual", "lexical"];
const REST = 90;

const [view, tools] = [part("browse"), byId("browse-tools", HTMLFormElement)];

/** @type {{timeline: Timeline, settings: ReturnType<typeof settingsOf>, middle: number} | undefined} */
let shown;
let wanted = "";
let resting = 0;

/** @param {URL} address */
function settingsOf({ searchParams: given }) {
  const levels = LEVELS.filter((level) => given.get("levels")?.split(",").includes(level));
  return {
    levels: levels.length ? levels : USUAL_LEVELS,
    view: given.get("view") === "videos" ? "videos" : "columns",
  };
}

/** @param {URL} address */
export async function showBrowser(address) {
  if (wanted === address.href) return;
  wanted = address.href;
  const settings = settingsOf(address);
  for (const input of tools.querySelectorAll("input")) {
    input.checked = [...settings.levels, settings.view].includes(input.value);
  }
  if (view.hidden) empty(settings);
  view.hidden = false;
  shown = undefined;
  try {
    const id = Number(address.searchParams.get("shot"));
    const timeline = await getTimeline((await getShot(id)).video);
    if (wanted === address.href) show(timeline, id, settings);
  } catch (error) {
    if (wanted === address.href) showFailure(error);
  }
}

export function hideBrowser() {
  view.hidden = true;
  shown = undefined;
  wanted = "";
}

/** @param {ReturnType<typeof settingsOf>} settings */
function empty(settings) {
  clearRow();
  clearSimilar(settings);
  drawOverview([]);
  for (const id of ["browse-notice", "browse-name", "browse-facts"]) fill(part(id));
}

/** @param {Timeline} timeline @param {number} id @param {ReturnType<typeof settingsOf>} settings */
function show(timeline, id, settings) {
  const { video, shots } = timeline;
  const middle = shots.findIndex((shot) => shot.id === id);
  if (middle < 0) throw new Error("Its video has been indexed again. Search for it anew.");
  const keepFocus =
    tools.contains(document.activeElement) || document.querySelector("dialog[open]");
  empty(settings);
  document.title = `${video.name} · VIRE`;
  part("browse-name").textContent = video.name;
  const scenes = new Set(shots.map((shot) => shot.scene)).size;
  const facts = [count(shots.length, "shot"), count(scenes, "scene"), length(video.duration)];
  part("browse-facts").textContent = video.kind === "still" ? "Still" : facts.join(" · ");
  shown = { timeline, settings, middle };
  setShotCount(shots.length);
  part("track").dataset.words = String(shots.some((shot) => shot.transcript || shot.screen_text));
  centre(middle);
  board.scrollTop = 0;
  draw();
  settle();
  drawOverview(shots);
  moveWindow(middle);
  if (!keepFocus) focusShot(middle);
}

/** @param {unknown} error */
function showFailure(error) {
  const address = new URL(wanted);
  wanted = "";
  const retry = () => showBrowser(address);
  fill(part("browse-notice"), failure("This shot cannot be browsed", error, retry));
}

function draw() {
  if (!shown) return;
  shown.middle = Math.round(position());
  drawRow(shown.timeline, shown.middle);
  drawSimilar(shown.settings, shown.middle);
}

/** Once the row is at rest, the address names its middle shot and the columns are filled. */
function settle() {
  if (!shown) return;
  const own = shown;
  const { timeline, settings, middle } = own;
  const shot = timeline.shots[middle].id;
  if (wanted) wanted = changed(new URL(wanted), { shot }).href;
  amend(changed(here(), { shot }));
  loadSimilar(timeline.shots, settings, middle).catch((error) => {
    if (own === shown && wanted) showFailure(error);
  });
}

function moved() {
  if (!shown) return;
  draw();
  moveWindow(shown.middle);
  clearTimeout(resting);
  resting = setTimeout(settle, REST);
}

board.addEventListener("scroll", moved, { passive: true });

addEventListener("resize", () => {
  if (!shown) return;
  centre(shown.middle);
  drawOverview(shown.timeline.shots);
  moved();
});

part("previous-shot").addEventListener("click", () => centre(Math.round(position()) - 1));
part("next-shot").addEventListener("click", () => centre(Math.round(position()) + 1));

tools.addEventListener("change", ({ target }) => {
  const data = new FormData(tools);
  if (!data.has("levels") && target instanceof HTMLInputElement) {
    target.checked = true;
    return tell("At least one level stays on.");
  }
  const levels = data.getAll("levels").join();
  go(changed(here(), { levels, view: data.get("view") === "videos" ? "videos" : null }));
});
