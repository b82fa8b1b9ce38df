// The words beside the picture: they follow playback, and a click on them seeks.

import { transcriptUrl } from "../api.js";
import { byId, fill, make, part } from "../dom.js";
import { clock, indexAt } from "../format.js";

/** @typedef {{label: string, source: Source, track: string | null, segments: Segment[]}} Track */

const [list, chooser] = [part("lines"), byId("text-track", HTMLSelectElement)];

/** @type {Segment[]} */
let segments = [];
/** @type {HTMLButtonElement[]} */
let lines = [];
let [current, now] = [-1, 0];

/** @param {string} message */
export function clearTranscript(message) {
  [segments, lines, current] = [[], [], -1];
  fill(list);
  chooser.hidden = part("downloads").hidden = true;
  part("no-transcript").textContent = message;
}

/**
 * @param {Video} video @param {Segment[]} all
 * @param {Match | null | undefined} match Its track is shown first.
 * @param {(segment: Segment) => void} onChosen
 */
export function showTranscript(video, all, match, onChosen) {
  const tracks = tracksOf(all);
  if (!tracks.length)
    return clearTranscript(
      "No subtitles, speech or text on screen have been indexed for this file.",
    );
  clearTranscript("");
  fill(chooser, ...tracks.map(({ label }) => make("option", {}, label)));
  const matched = tracks.findIndex(
    ({ source, track }) => source === match?.source && [null, match.track].includes(track),
  );
  chooser.selectedIndex = Math.max(0, matched);
  chooser.hidden = part("downloads").hidden = false;
  chooser.disabled = tracks.length === 1;
  chooser.onchange = () => showTrack(video, tracks[chooser.selectedIndex], onChosen);
  showTrack(video, tracks[chooser.selectedIndex], onChosen);
}

/** Subtitle tracks say the same again, but microphones take turns in one conversation. @param {Segment[]} all */
function tracksOf(all) {
  const groups = Map.groupBy(all, ({ source, track }) =>
    source === "subtitles" ? ` ${track}` : source,
  );
  return [...groups.values()].map((own) => {
    const { source, track, language } = own[0];
    const labels = {
      subtitles: `Subtitles: ${track || language || "unnamed"}`,
      speech: "Speech",
      "screen-text": "Text on screen",
    };
    return {
      label: labels[source],
      source,
      track: source === "subtitles" ? track : null,
      segments: own,
    };
  });
}

/** @param {Video} video @param {Track} track @param {(segment: Segment) => void} onChosen */
function showTrack(video, track, onChosen) {
  [segments, current] = [track.segments, -1];
  lines = segments.map((segment) =>
    make(
      "button",
      { type: "button", tabindex: -1, onclick: () => onChosen(segment) },
      make("span", { class: "time" }, clock(segment.start)),
      make("span", { dir: "auto", lang: segment.language }, segment.text),
    ),
  );
  fill(list);
  for (const line of lines) list.append(make("li", {}, line));
  lines[0].tabIndex = 0;
  for (const link of part("downloads").querySelectorAll("a")) {
    link.href = transcriptUrl(video, link.dataset.format ?? "", track.source, track.track);
  }
  followTranscript(now);
}

/** @param {number} time */
export function followTranscript(time) {
  now = time;
  const index = indexAt(segments, time);
  if (index === current) return;
  lines[current]?.removeAttribute("aria-current");
  lines[Math.max(0, current)].tabIndex = -1;
  lines[Math.max(0, index)].tabIndex = 0;
  current = index;
  const line = lines[index];
  if (!line) return;
  line.ariaCurrent = "true";
  // It holds still while the user reads or aims at it.
  if (!list.matches(":hover, :has(:focus-visible)"))
    list.scrollTop = line.offsetTop - list.clientHeight / 3;
}

list.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || !(event.target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  lines[lines.indexOf(event.target) + step]?.focus();
});
