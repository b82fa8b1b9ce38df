// The player, which lies over any view: ?play=812&at=61.9&until=64&track=1.0

import { browseAddress, go, here, leavePlayer, videoLink } from "../address.js";
import { may } from "../allowed.js";
import { fileUrl, getFileType, getSegments, getShot, getTimeline, rememberShot } from "../api.js";
import { byId, causeOf, failure, fill, make, part } from "../dom.js";
import { indexAt } from "../format.js";
import { addExample } from "../search/form.js";
import { copy } from "../toast.js";
import { firstFrameUrl } from "./api.js";
import { current, makeCurrent } from "./current.js";
import { clearMarks } from "./marks.js";
import { Playback } from "./playback.js";
import { clearRegion } from "./region.js";
import { clearTranscript, followTranscript, showTranscript } from "./transcript.js";
import { control, resetTransport, stepThrough } from "./transport.js";

/** @import { Showing } from "./current.js" */

const dialog = byId("player", HTMLDialogElement);
const [element, still] = [byId("video", HTMLVideoElement), byId("still", HTMLImageElement)];
const name = byId("player-name", HTMLAnchorElement);
const microphones = byId("microphone", HTMLSelectElement);

/** Opens or closes it, as the address says. @param {URL} address */
export function showPlayer({ searchParams: given }) {
  const address = ["play", "at", "until", "track"].map((key) => given.get(key)).join();
  if (current()?.address === address) return;
  stop();
  if (!given.has("play")) return dialog.close();
  const own = { address };
  makeCurrent(own);
  if (!dialog.open) dialog.showModal();
  open(own, given).catch((error) => fail(own, error));
}

function stop() {
  current()?.playback?.close();
  makeCurrent(undefined);
  control(undefined);
  clearMarks();
  clearRegion();
  if (document.fullscreenElement) document.exitFullscreen();
  still.hidden = microphones.hidden = true;
  still.onerror = null;
  still.removeAttribute("src");
  dialog.dataset.kind = "video";
  for (const id of ["player-notice", "player-name", "player-shot", "player-timecode"])
    fill(part(id));
  clearTranscript("");
}

/** @param {string | null} text */
const seconds = (text) => (text && Number(text) >= 0 ? Number(text) : undefined);

/** @param {Showing} own @param {URLSearchParams} given */
async function open(own, given) {
  part("stage").ariaBusy = "true";
  const shot = await getShot(Number(given.get("play")));
  if (own !== current()) return;
  const { video } = shot;
  const [time, track] = [seconds(given.get("at")) ?? shot.start, given.get("track")];
  const until = seconds(given.get("until"));
  name.textContent = still.alt = video.name;
  const page = videoLink(video.id);
  if (page) Object.assign(name, { href: page, title: "Open the video’s page" });
  dialog.dataset.kind = video.kind;
  showShot(own, shot);
  resetTransport(video, until ? time : shot.start, until ?? shot.end, time);
  followTranscript(time);
  const type = getFileType(video);
  loadDetails(own, shot, track).catch(
    (error) => own === current() && clearTranscript(causeOf(error)),
  );
  const fileType = await type;
  if (own !== current()) return;
  if (video.kind === "still") return showStill(own, video, fileType);
  own.playback = new Playback(element, video, fileType, (error) => fail(own, error));
  control(own.playback, until);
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
  still.src = type?.startsWith("image/") ? fileUrl(video) : firstFrameUrl(video);
}

/** @param {Showing} own @param {PlacedShot} shot @param {string | null} track */
async function loadDetails(own, { video, match }, track) {
  const said = may("transcript") ? getSegments(video) : [];
  const [{ shots }, segments] = await Promise.all([getTimeline(video), said]);
  if (own !== current()) return;
  own.shots = shots;
  stepThrough(shots);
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
}

/** @param {Showing} own @param {unknown} error */
function fail(own, error) {
  if (own !== current()) return;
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
  const own = current();
  if (!own?.playback) return;
  const { playback, shots, shot } = own;
  followTranscript(playback.time);
  const now = shots?.[indexAt(shots, playback.time)];
  if (now && shot && now.id !== shot.id) showShot(own, { ...now, video: shot.video });
}

/** @param {string} id @param {(shot: PlacedShot) => unknown} act */
function onShot(id, act) {
  part(id).addEventListener("click", () => {
    const shot = current()?.shot;
    if (shot) act(shot);
  });
}

onShot("player-path", ({ video }) => copy(video.path ?? video.name));
onShot("player-example", addExample);
onShot("player-browse", (shot) => {
  rememberShot(shot);
  go(browseAddress(shot.id));
});

for (const type of ["timeupdate", "seeking", "loadstart"]) element.addEventListener(type, follow);

microphones.addEventListener("change", () => {
  const playback = current()?.playback;
  playback?.load(playback.time, microphones.value, !element.paused);
});

dialog.classList.toggle("wordless", !may("transcript"));
part("player-browse").classList.toggle("primary", !may("answers"));
part("player-close").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => current() && !dialog.open && leavePlayer());
dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
