// The player, which lies over either view: ?play=812&at=61.9&track=1.0

import { browseAddress, go, here, leavePlayer } from "../address.js";
import {
  fileUrl,
  getFileType,
  getSegments,
  getShot,
  getTimeline,
  rememberShot,
  streamUrl,
} from "../api.js";
import { byId, causeOf, failure, fill, icon, make, part } from "../dom.js";
import { indexAt, timecode } from "../format.js";
import { addExample } from "../search/form.js";
import { copy } from "../toast.js";
import { Playback } from "./playback.js";
import { clearTranscript, followTranscript, showTranscript } from "./transcript.js";
import { control, resetTransport } from "./transport.js";

const dialog = byId("player", HTMLDialogElement);
const [element, still] = [byId("video", HTMLVideoElement), byId("still", HTMLImageElement)];
const microphones = byId("microphone", HTMLSelectElement);

/**
 * One opening of the player. What arrives for an earlier one is dropped.
 * @typedef {object} Showing
 * @property {string} address
 * @property {PlacedShot} [shot] The one now playing.
 * @property {Shot[]} [shots]
 * @property {Playback} [playback]
 */

/** @type {Showing | undefined} */
let showing;

/** Opens or closes it, as the address says. @param {URL} address */
export function showPlayer({ searchParams: given }) {
  const address = ["play", "at", "track"].map((name) => given.get(name)).join();
  if (showing?.address === address) return;
  stop();
  if (!given.has("play")) return dialog.close();
  const own = { address };
  showing = own;
  if (!dialog.open) dialog.showModal();
  open(own, given).catch((error) => fail(own, error));
}

function stop() {
  showing?.playback?.close();
  showing = undefined;
  control(undefined);
  if (document.fullscreenElement) document.exitFullscreen();
  still.hidden = microphones.hidden = true;
  still.onerror = null;
  still.removeAttribute("src");
  part("screen").dataset.kind = "video";
  for (const id of ["player-notice", "player-name", "player-shot", "player-timecode"])
    fill(part(id));
  clearTranscript("");
}

/** @param {Showing} own @param {URLSearchParams} given */
async function open(own, given) {
  part("stage").ariaBusy = "true";
  const shot = await getShot(Number(given.get("play")));
  if (own !== showing) return;
  const { video } = shot;
  const [time, track] = [Number(given.get("at")) || shot.start, given.get("track")];
  part("player-name").textContent = still.alt = video.name;
  part("screen").dataset.kind = video.kind;
  showShot(own, shot);
  resetTransport(shot, time);
  followTranscript(time);
  const type = getFileType(video);
  loadDetails(own, shot, track).catch(
    (error) => own === showing && clearTranscript(causeOf(error)),
  );
  const fileType = await type;
  if (own !== showing) return;
  if (video.kind === "still") return showStill(own, video, fileType);
  own.playback = new Playback(element, video, fileType, (error) => fail(own, error));
  control(own.playback);
  own.playback.load(time, track, true);
}

/** @param {Showing} own @param {Video} video @param {string | null} type */
function showStill(own, video, type) {
  still.onload = () => {
    still.hidden = false;
    part("stage").ariaBusy = "false";
  };
  still.onerror = () => {
    if (type) showStill(own, video, null);
    else fail(own, new Error("Its picture could not be converted."));
  };
  still.src = type?.startsWith("image/") ? fileUrl(video) : streamUrl(video, 0, null);
}

/** @param {Showing} own @param {PlacedShot} shot @param {string | null} track */
async function loadDetails(own, { video, match }, track) {
  const [{ shots }, segments] = await Promise.all([getTimeline(video), getSegments(video)]);
  if (own !== showing) return;
  own.shots = shots;
  if (own.shot) showShot(own, own.shot);
  showMicrophones(segments, track);
  showTranscript(video, segments, match, ({ start, source, track: heardOn }) => {
    if (source === "speech" && heardOn !== microphones.value) {
      microphones.value = heardOn;
      own.playback?.load(start, heardOn, !element.paused);
    } else own.playback?.seek(start);
    followTranscript(start);
  });
}

/** @param {Segment[]} segments @param {string | null} chosen */
function showMicrophones(segments, chosen) {
  const heard = segments.filter(({ source }) => source === "speech").map(({ track }) => track);
  const tracks = [...new Set(["0", chosen ?? "0", ...heard])].sort();
  const options = tracks.map((value) => {
    const [stream, channel] = value.split(".").map((number) => Number(number) + 1);
    return make("option", { value }, `Track ${stream}${channel ? `, channel ${channel}` : ""}`);
  });
  fill(microphones, ...options);
  microphones.value = chosen ?? "0";
  microphones.hidden = tracks.length < 2;
}

/** @param {Showing} own @param {PlacedShot} shot */
function showShot(own, shot) {
  own.shot = shot;
  const isStill = shot.video.kind === "still";
  const number = (own.shots?.findIndex(({ id }) => id === shot.id) ?? -1) + 1;
  part("player-shot").textContent =
    number && !isStill ? `Shot ${number} of ${own.shots?.length}` : "";
  part("player-timecode").hidden = isStill;
  fill(part("player-timecode"), icon("copy"), timecode(shot));
}

/** @param {Showing} own @param {unknown} error */
function fail(own, error) {
  if (own !== showing) return;
  control(undefined);
  part("stage").ariaBusy = "false";
  const retry = () => {
    stop();
    showPlayer(here());
    part("toggle").focus();
  };
  fill(part("player-notice"), failure("This cannot be played", error, retry));
}

function follow() {
  if (!showing?.playback) return;
  const { playback, shots, shot } = showing;
  followTranscript(playback.time);
  const now = shots?.[indexAt(shots, playback.time)];
  if (now && shot && now.id !== shot.id) showShot(showing, { ...now, video: shot.video });
}

/** @param {string} id @param {(shot: PlacedShot) => unknown} act */
function onShot(id, act) {
  part(id).addEventListener("click", () => showing?.shot && act(showing.shot));
}

onShot("player-path", ({ video }) => copy(video.path ?? video.name));
onShot("player-timecode", (shot) => copy(timecode(shot)));
onShot("player-example", addExample);
onShot("player-browse", (shot) => {
  rememberShot(shot);
  go(browseAddress(shot.id));
});

for (const type of ["timeupdate", "seeking", "loadstart"]) element.addEventListener(type, follow);

microphones.addEventListener("change", () => {
  showing?.playback?.load(showing.playback.time, microphones.value, !element.paused);
});

part("player-close").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => showing && !dialog.open && leavePlayer());
dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
