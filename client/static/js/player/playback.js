// One video in the video element, on the API's clock, from its file or from a conversion.

import { fileUrl, streamUrl } from "../api.js";
import { clamp } from "../format.js";
import { feed } from "./conversion.js";

// A time exactly on a frame's edge can be rounded into the frame before.
const NUDGE = 0.002;
const UNREACHED = 0.25;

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
  /** The microphone, or null for the file's ordinary sound. @type {string | null} */
  #track = null;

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

  get converted() {
    return !this.#fileWorks || this.#track !== null;
  }

  get time() {
    const time = this.#placed ? this.#offset + this.#element.currentTime : this.#target;
    return clamp(time, 0, this.#video.duration);
  }

  /** @param {number} time @param {string | null} track @param {boolean} playing */
  load(time, track, playing) {
    this.#loading.abort();
    this.#loading = new AbortController();
    const [element, { signal }] = [this.#element, this.#loading];
    this.#track = track === "0" ? null : track;
    this.#target = clamp(time, 0, this.#video.duration);
    this.#placed = this.converted;
    element.addEventListener("error", () => this.#recover(playing), { signal });
    if (this.converted) {
      this.#offset = this.#target;
      const url = streamUrl(this.#video, this.#target, this.#track);
      feed(element, url, this.#video.duration - this.#target, signal).catch((error) => {
        if (!signal.aborted) this.#fail(error);
      });
    } else {
      this.#offset = -this.#video.origin;
      element.src = fileUrl(this.#video);
      element.addEventListener("loadedmetadata", () => this.#begin(playing), { signal });
    }
    if (playing) this.play();
  }

  /** @param {number} wanted */
  seek(wanted) {
    const element = this.#element;
    const time = clamp(wanted, 0, this.#video.duration);
    const local = time - this.#offset + NUDGE;
    this.#target = time;
    if (this.converted && !this.#holds(local)) this.load(time, this.#track, !element.paused);
    else if (this.#placed) element.currentTime = local;
  }

  play() {
    // The element would go back to where the conversion began, not the video.
    if (this.#element.ended) this.seek(0);
    // Refused until the user has touched the page, or cut short by the next load: it stays paused.
    this.#element.play().catch(() => {});
  }

  close() {
    this.#loading.abort();
    this.#element.removeAttribute("src");
    this.#element.load();
  }

  /** @param {number} local */
  #holds(local) {
    const { buffered } = this.#element;
    return buffered.length > 0 && buffered.start(0) <= local && local < buffered.end(0);
  }

  /** @param {boolean} playing */
  #begin(playing) {
    const { kind, origin, duration } = this.#video;
    // A browser that cannot decode the picture may play the sound without complaint.
    const blind = kind === "video" && !this.#element.videoWidth;
    // Where a file starts late, a browser may take its length for its end, and not seek past that.
    const short = this.#element.duration < origin + duration - UNREACHED;
    if (blind || short) return this.#recover(playing);
    this.#placed = true;
    this.seek(this.#target);
  }

  /** @param {boolean} playing */
  #recover(playing) {
    if (this.converted) return this.#fail(new Error("The browser cannot decode H.264 with AAC."));
    this.#fileWorks = false;
    this.load(this.time, this.#track, playing);
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#loading.abort();
    this.#onFailure(error);
  }
}
