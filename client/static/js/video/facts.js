// What is known of the file, and how far its indexing has come.

import { fill, icon, make, part } from "../dom.js";
import { capital, clock, spaced } from "../format.js";
import { retry } from "../library/api.js";
import { attempt } from "../library/changes.js";
import { framesPerSecond, stageName } from "../library/wording.js";
import { copy } from "../toast.js";

/** @type {Record<string, string>} */
const STATES = { pending: "Waiting", blocked: "Held up", skipped: "Not done" };

/** @param {Footage} footage */
export function showFacts({ video, concepts }) {
  const { path, kind, frame_rate: rate } = video;
  const [isStill, isSound] = [kind === "still", kind === "sound"];
  const copying = { type: "button", class: "path", title: "Copy the path" };
  /** @type {[string, Node | string | false | null][]} */
  const facts = [
    ["Path", path && make("button", { ...copying, onclick: () => copy(path) }, path)],
    [
      "State",
      video.offline && make("span", { class: "problem" }, "Offline: the file was not found"),
    ],
    ["Length", !isStill && clock(video.duration) + (video.duration % 1).toFixed(3).slice(1)],
    ["Picture", !isSound && `${video.width}×${video.height}`],
    ["Rate", kind === "video" && rate && framesPerSecond(rate)],
    ["Timecode", video.timecode],
    ["Sound", kind === "video" && (video.has_sound ? "Yes" : "None")],
    // A still has no timeline to show them on.
    ["Concepts", isStill && concepts.map(({ name }) => spaced(name)).join(", ")],
  ];
  const known = facts.filter(([, value]) => value);
  fill(
    part("video-facts"),
    ...known.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]),
  );
}

/** @param {VideoStages} state */
export function stageList({ video, paused, finished, stages }) {
  const rows = stages.flatMap(({ name, state, share, activity, cause }) => {
    const running = `${capital(activity ?? "running")}${share ? `, ${Math.round(100 * share)}%` : ""}`;
    const said = state === "running" ? running : (STATES[state] ?? capital(state));
    return [
      make("dt", {}, stageName(name)),
      make("dd", { class: state }, cause ? `${said}: ${cause}` : said),
    ];
  });
  const again = { type: "button", "data-needs": "owner", onclick: () => attempt(retry(video)) };
  return make(
    "div",
    { class: "video-stages" },
    make("dl", { class: "video-facts" }, ...rows),
    paused && !finished && make("a", { href: "/library" }, "Indexing is paused"),
    stages.some(({ state }) => ["failed", "blocked"].includes(state)) &&
      make("button", again, icon("retry"), "Retry"),
  );
}
