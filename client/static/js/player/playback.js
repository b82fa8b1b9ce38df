// One video in the video element, on the API's clock, from its file or from a conversion.

import { fileUrl } from "../api.js";
import { clamp } from "../format.js";
import { getFrameTimes } from "./api.js";
import { Conversion } from "./conversion.js";

// A time exactly on a frame's edge can be rounded into the frame before.
const NUDGE = 0.002;
const UNREACHED = 0.25;
// Sound has no frames, and so steps by this many seconds.
const SOUND_STEP = 0.1;

export class Playback {
  #element;
  #video;
  #onFailure;
  #loading = new AbortController();
  #fileWorks;
  /** The API's time at the element's zero. */
  #offset = 0;
  /** Where playback is, until the element has been put there. */
  #target = 0;
  #placed = false;
  /** Whether the element has read the file's header, and can be put anywhere. */
  #begun = false;
  /** @type {Conversion | undefined} */
  #conversion;
  #jumps = 0;
  /** The microphone, or null for the file's ordinary sound. @type {string | null} */
  #track = null;
  /** Steps wait for each other, so that none is lost. @type {Promise<unknown>} */
  #stepping = Promise.resolve();

  /**
   * @param {HTMLVideoElement} element @param {Video} video @param {string | null} fileType
   * @param {(error: unknown) => void} onFailure
   */
  constructor(element, video, fileType, onFailure) {
    this.#element = element;
    this.#video = video;
    this.#onFailure = onFailure;
    this.#fileWorks = Boolean(fileType && element.canPlayType(fileType));
  }

  get video() {
    return this.#video;
  }

  get converted() {
    return !this.#fileWorks || this.#track !== null;
  }

  get seeking() {
    return !this.#placed || this.#element.seeking;
  }

  get time() {
    const time = this.#placed ? this.#offset + this.#element.currentTime : this.#target + NUDGE;
    return clamp(time, 0, this.#video.duration);
  }

  /** @param {number} time @param {string | null} track @param {boolean} playing */
  load(time, track, playing) {
    this.#loading.abort();
    this.#loading = new AbortController();
    const [element, { signal }] = [this.#element, this.#loading];
    this.#track = track === "0" ? null : track;
    this.#target = clamp(time, 0, this.#video.duration);
    this.#begun = this.#placed = false;
    element.addEventListener("error", () => this.#recover(playing), { signal });
    element.addEventListener("loadedmetadata", () => this.#begin(playing), { signal });
    this.#offset = this.converted ? 0 : -this.#video.origin;
    this.#conversion = this.converted
      ? new Conversion(element, this.#video, this.#track, () => this.time, signal)
      : undefined;
    if (!this.#conversion) element.src = fileUrl(this.#video);
    this.#conversion
      ?.feed(() => this.#onPiece())
      .catch((error) => signal.aborted || this.#fail(error));
    if (playing) this.play();
  }

  /** @param {number} time */
  seek(time) {
    this.#jumps++;
    this.#goTo(time);
  }

  /**
   * When the frame on show at `time` begins, and when the next one does.
   * @param {number} time @returns {Promise<{start: number, end: number}>}
   */
  async frame(time = this.time) {
    const { kind, duration } = this.#video;
    if (kind !== "video") return { start: time, end: time };
    const times = await getFrameTimes(this.#video, time);
    const number = Math.max(
      0,
      times.findLastIndex((start) => start <= time + NUDGE / 10),
    );
    return { start: times[number], end: times[number + 1] ?? duration };
  }

  /**
   * Pauses, and goes one frame back or on. With 0, it makes sure that the picture is the frame
   * of `time`, which a browser that has just paused does not promise.
   * @param {-1 | 0 | 1} direction @returns {Promise<number>} When that frame begins.
   */
  step(direction) {
    this.#element.pause();
    const jumps = this.#jumps;
    const stepped = this.#stepping.then(() => this.#step(direction, jumps));
    this.#stepping = stepped.catch(() => {});
    return stepped;
  }

  /** Resolves when the steps asked for so far have been taken. */
  stepped() {
    return this.#stepping;
  }

  play() {
    // The element would go back to its own zero, which need not be the video's.
    if (this.#element.ended) this.seek(0);
    // Refused until the user has touched the page, or cut short by the next load: it stays paused.
    this.#element.play().catch(() => {});
  }

  close() {
    this.#loading.abort();
    this.#element.removeAttribute("src");
    this.#element.load();
  }

  /** A later jump makes it void. @param {number} direction @param {number} jumps As it was asked for. */
  async #step(direction, jumps) {
    const { signal } = this.#loading;
    let { start, end } = await this.frame();
    if (this.#video.kind === "sound") start += direction * SOUND_STEP - NUDGE;
    else if (direction < 0) ({ start } = await this.frame(Math.max(0, start - NUDGE / 4)));
    else if (direction > 0 && end < this.#video.duration) start = end;
    const overtaken = signal.aborted || !this.#element.paused || this.#jumps !== jumps;
    if (!overtaken && Math.abs(start + NUDGE - this.time) > NUDGE / 10) this.#goTo(start);
    return start;
  }

  /** @param {number} time */
  #goTo(time) {
    this.#target = clamp(time, 0, this.#video.duration);
    this.#place();
  }

  #place() {
    if (!this.#begun) return;
    const local = this.#target - this.#offset + NUDGE;
    this.#placed = !this.#conversion?.wouldMiss(local);
    if (this.#placed) this.#element.currentTime = local;
    // The conversion hears this, fetches the piece, and has the element placed then.
    else this.#element.dispatchEvent(new Event("seeking"));
  }

  /** The piece after the one sought may come first, and the browser would settle for that. */
  #onPiece() {
    if (!this.#placed) this.#place();
    else if (this.#conversion?.wouldMiss(this.time)) this.#goTo(this.time - NUDGE);
  }

  /** @param {boolean} playing */
  #begin(playing) {
    const { kind, origin, duration } = this.#video;
    // A browser that cannot decode the picture may play the sound without complaint.
    const blind = kind === "video" && !this.#element.videoWidth;
    // Where a file starts late, a browser may take its length for its end, and not seek past that.
    const short = this.#element.duration < origin + duration - UNREACHED;
    if (!this.converted && (blind || short)) return this.#recover(playing);
    this.#begun = true;
    this.#place();
  }

  /** @param {boolean} playing */
  #recover(playing) {
    if (this.converted) return this.#fail(new Error("The browser cannot decode H.264 with AAC."));
    this.#fileWorks = false;
    this.load(this.time - NUDGE, this.#track, playing);
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#loading.abort();
    this.#onFailure(error);
  }
}
