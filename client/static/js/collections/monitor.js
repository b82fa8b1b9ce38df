// The picture of the current clip. While one deck plays, the other has the next clip ready.

import { fileUrl, getFileType } from "../api.js";
import { byId, causeOf, fill, notice, part } from "../dom.js";
import { firstFrameUrl } from "../player/api.js";
import { Playback } from "../player/playback.js";
import { firstMoment, rateOf } from "./points.js";

const TICK = 10;
const NEAR = 0.004;

const [monitor, still] = [part("monitor"), byId("monitor-still", HTMLImageElement)];

class Deck {
  /** @type {Video | undefined} */
  video;
  /** @type {Playback | undefined} */
  playback;
  failed = false;
  #wanted = 0;
  #playing = false;

  /** @param {HTMLVideoElement} element */
  constructor(element) {
    this.element = element;
    for (const type of ["loadstart", "loadeddata", "seeking", "seeked"])
      element.addEventListener(type, markBusy);
  }

  /** While it is paused, where it was sent: the element's own clock is rounded. */
  get time() {
    return this.#playing && this.playback ? this.playback.time : this.#wanted;
  }

  /** @param {Video} video @param {number} time */
  holds(video, time) {
    return this.video?.id === video.id && !this.failed && Math.abs(this.time - time) < NEAR;
  }

  /** @param {Video} video @param {number} time @param {boolean} playing */
  cue(video, time, playing) {
    const [there, loaded] = [this.holds(video, time), this.video?.id === video.id && !this.failed];
    if (!loaded) this.#load(video);
    [this.#wanted, this.#playing] = [time, playing];
    if (!playing) this.element.pause();
    if (!there) this.playback?.seek(time);
    if (playing) this.playback?.play();
  }

  eject() {
    this.playback?.close();
    this.video = this.playback = undefined;
    this.failed = this.#playing = false;
  }

  /** @param {Video} video */
  async #load(video) {
    this.eject();
    const own = { ...video };
    this.video = own;
    const fail = (/** @type {unknown} */ error) => {
      if (this.video !== own) return;
      this.failed = true;
      if (this === deck) say("warning", "This cannot be played", causeOf(error));
    };
    const type = await getFileType(video).catch(fail);
    if (this.video !== own || type === undefined) return;
    this.playback = new Playback(this.element, video, type, fail);
    this.playback.load(this.#wanted, null, this.#playing);
  }
}

let [deck, spare] = [...monitor.querySelectorAll("video")].map((element) => new Deck(element));
/** @type {Clip | undefined} */
let clip;
let timer = 0;

/** It says "time" when its position or its state has changed, and "end" at a clip's out point. */
export const monitoring = new EventTarget();

export const isPlaying = () => timer !== 0;

/** @param {Clip} clip */
const movingVideo = ({ video }) =>
  video && !video.offline && video.kind !== "still" ? video : null;

/** The same clip, however trimmed, with its video in the same state. @param {Clip} one @param {Clip} [other] */
export const isAlike = ({ id, video }, other) =>
  id === other?.id && video?.id === other.video?.id && video?.offline === other.video?.offline;

/** The frame on show, counted from the video's first. */
export const frameShown = () => (clip ? Math.floor((deck.time + NEAR / 2) * rateOf(clip)) : 0);

/** Pauses on a moment of the clip's video. @param {Clip} shown @param {number} time */
export function showAt(shown, time) {
  const video = movingVideo(shown);
  stopTimer();
  if (video && spare.holds(video, time) && !deck.holds(video, time)) {
    deck.element.pause();
    [deck, spare] = [spare, deck];
  }
  if (!isAlike(shown, clip) || deck.failed) dress(shown);
  clip = shown;
  [deck.element.hidden, spare.element.hidden] = [!video, true];
  if (video) deck.cue(video, time, false);
  else deck.eject();
  markBusy();
  monitoring.dispatchEvent(new Event("time"));
}

/** @param {Clip} next */
export function prepare(next) {
  const video = movingVideo(next);
  if (video) spare.cue(video, firstMoment(next), false);
}

/** To its out point: from where it is paused, or else from its in point. @param {Clip} shown */
export function playClip(shown) {
  const [video, rate] = [movingVideo(shown), rateOf(shown)];
  const last = Math.max(shown.start, shown.end - 1 / rate);
  showAt(
    shown,
    clip?.id === shown.id && video && deck.time < last - NEAR ? deck.time : firstMoment(shown),
  );
  if (video) deck.cue(video, deck.time, true);
  const isSeen = shown.video?.kind === "still" && !shown.video.offline;
  const stillEnds = performance.now() + (isSeen ? 1000 * (shown.end - shown.start) : 0);
  const ranOut = () =>
    deck.failed || deck.time >= last || (deck.element.ended && !deck.element.seeking);
  timer = setInterval(() => {
    monitoring.dispatchEvent(new Event("time"));
    if (video ? !ranOut() : performance.now() < stillEnds) return;
    if (deck.failed) stopTimer();
    else showAt(shown, last);
    monitoring.dispatchEvent(new Event("end"));
  }, TICK);
}

export function pause() {
  if (clip && isPlaying()) showAt(clip, frameShown() / rateOf(clip));
}

export function clearMonitor() {
  stopTimer();
  clip = undefined;
  for (const each of [deck, spare]) each.eject();
  still.hidden = true;
}

function stopTimer() {
  clearInterval(timer);
  timer = 0;
}

function markBusy() {
  const { readyState, seeking, hidden, HAVE_CURRENT_DATA } = deck.element;
  monitor.ariaBusy = String(!hidden && !deck.failed && (seeking || readyState < HAVE_CURRENT_DATA));
}

/** @param {Parameters<typeof notice>} words */
const say = (...words) => fill(part("monitor-notice"), notice(...words));

/** What stands in for a moving picture. @param {Clip} shown */
function dress({ video, name, thumbnail }) {
  fill(part("monitor-notice"));
  still.hidden = video?.kind !== "still";
  if (!video)
    say(
      "warning",
      `${name} is missing`,
      "Add it to the library again, and this clip will find it.",
    );
  else if (video.offline)
    say("warning", `${name} is offline`, "Connect its disk, or put the file back.");
  else if (video.kind === "sound") say("sound", name, "Sound only");
  else if (video.kind === "still") showStill(video, thumbnail ?? "");
}

/** @param {Video} video @param {string} thumbnail */
async function showStill(video, thumbnail) {
  [still.src, still.alt] = [thumbnail, video.name];
  const type = await getFileType(video).catch(() => undefined);
  if (type === undefined || clip?.video?.id !== video.id) return;
  still.src = type?.startsWith("image/") ? fileUrl(video) : firstFrameUrl(video);
}
