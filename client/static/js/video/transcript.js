// The transcript's pane: its tracks, downloading it, and replacing it.

import { transcriptUrl } from "../api.js";
import { byId, fill, make, part } from "../dom.js";
import { openMenu } from "../menu.js";
import { mayEdit } from "./api.js";
import { showLines } from "./lines.js";
import { replaceFromFile, restoreOriginal } from "./replacing.js";

const FORMATS = { srt: "SRT", vtt: "WebVTT", txt: "text" };

const [chooser, file] = [
  byId("video-track", HTMLSelectElement),
  byId("video-transcript-file", HTMLInputElement),
];
const menu = part("video-transcript-menu");

/** @type {Footage} */
let shown;
/** @type {Map<string, Segment[]>} */
let tracks = new Map();
/** @type {(time: number) => unknown} */
let choose;

/** Subtitle tracks say the same again, but microphones take turns in one conversation. @param {Segment} segment */
const trackName = ({ source, track, language }) =>
  ({
    subtitles: `Subtitles: ${track || language || "unnamed"}`,
    speech: "Speech",
    "screen-text": "Text on screen",
  })[source];

const chosen = () => tracks.get(chooser.value) ?? [];

/** What is said, in the track on show if that is a spoken one. */
export const spokenTrack = () =>
  [chosen(), ...tracks.values()].find((own) => own.length && own[0].source !== "screen-text") ?? [];

/** @param {Footage} footage @param {typeof choose} onChosen */
export function showTranscript(footage, onChosen) {
  const { video, transcript, written } = footage;
  const isSame = shown?.video.id === video.id && shown.transcript.segments.length > 0;
  const before = isSame ? chooser.value : "";
  if (!isSame) fill(part("video-transcript-problem"));
  [shown, choose] = [footage, onChosen];
  tracks = Map.groupBy([...transcript.segments, ...written], trackName);
  fill(
    chooser,
    ...[...tracks.keys()].map((name) =>
      make("option", { value: name, selected: name === before }, name),
    ),
  );
  chooser.hidden = tracks.size < 2 && !written.length;
  part("video-transcript").hidden = video.kind === "still" && !written.length;
  menu.hidden = !mayEdit && !tracks.size;
  part("video-edited").hidden = !transcript.edited;
  part("video-untranscribed").hidden = tracks.size > 0;
  part("video-untranscribed-why").textContent = video.has_sound
    ? "No subtitles or speech have been indexed for this file."
    : "This file has no sound and no subtitles.";
  showLines(video.id, chosen(), choose);
}

/** @param {string} format */
function download(format) {
  const [{ source, track }] = chosen();
  const href = transcriptUrl(shown.video, format, source, source === "subtitles" ? track : null);
  make("a", { href, download: true }).click();
}

menu.addEventListener("click", () => {
  const { video, transcript } = shown;
  const downloads = Object.entries(FORMATS).map(([format, name]) => {
    return { label: `Download as ${name}`, icon: "download", run: () => download(format) };
  });
  const replace = { label: "Replace from a file…", icon: "upload", run: () => file.click() };
  const restore = {
    label: "Bring back the original",
    icon: "undo",
    run: () => restoreOriginal(video.id),
  };
  openMenu(menu, "Transcript", [
    ...(tracks.size ? downloads : []),
    ...(mayEdit && video.kind !== "still" ? [replace] : []),
    ...(mayEdit && transcript.edited ? [restore] : []),
  ]);
});

chooser.addEventListener("change", () => showLines(shown.video.id, chosen(), choose));
part("video-transcript-add").addEventListener("click", () => file.click());
file.addEventListener("change", async () => {
  if (file.files?.length) await replaceFromFile(shown.video.id, file.files[0]);
  file.value = "";
});
