// Feeds a video element with the server's converted pieces, one for each second, near its playhead.

import { request } from "../api.js";
import { clamp } from "../format.js";
import { pieceUrl } from "./api.js";

// In pieces. Browsers hold about 100 MB of a stream.
const [AHEAD, KEPT, FAR] = [10, 15, 25];

/** @param {EventTarget} target @param {string[]} types @param {AbortSignal} signal */
function next(target, types, signal) {
  signal.throwIfAborted();
  const waiting = new AbortController();
  const options = { signal: waiting.signal };
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason), options);
    for (const type of types) target.addEventListener(type, resolve, options);
  }).finally(() => waiting.abort());
}

export class Conversion {
  #element;
  #video;
  #track;
  #playhead;
  #signal;
  #last;
  #source = new MediaSource();
  /** @type {SourceBuffer | undefined} */
  #buffer;
  /** @type {Set<number>} */
  #given = new Set();

  /**
   * @param {HTMLVideoElement} element @param {Video} video @param {string | null} track
   * @param {() => number} playhead @param {AbortSignal} signal
   */
  constructor(element, video, track, playhead, signal) {
    this.#element = element;
    this.#video = video;
    this.#track = track;
    this.#playhead = playhead;
    this.#signal = signal;
    this.#last = Math.max(0, Math.trunc(video.duration - 0.5));
  }

  /** It ends only by failing, or by the signal. @param {() => void} onPiece */
  async feed(onPiece) {
    const [source, handle] = [this.#source, URL.createObjectURL(this.#source)];
    this.#element.src = handle;
    await next(source, ["sourceopen"], this.#signal).finally(() => URL.revokeObjectURL(handle));
    source.duration = this.#video.duration;
    for (;;) {
      await this.#dropFarPieces();
      const wanted = this.#wanted();
      const missing = wanted.find((number) => !this.#holds(number));
      if (missing !== undefined) {
        await this.#add(missing);
        onPiece();
        continue;
      }
      if (wanted.includes(this.#last) && source.readyState === "open") source.endOfStream();
      await next(this.#element, ["timeupdate", "seeking"], this.#signal);
    }
  }

  /**
   * Just before what it holds, a browser does not wait but shows the nearest frame that it has.
   * @param {number} time
   */
  wouldMiss(time) {
    return !this.#holds(Math.floor(time)) && this.#holds(Math.floor(time) + 1);
  }

  /** The most urgent first. Someone who has paused may well step back. */
  #wanted() {
    const now = clamp(Math.floor(this.#playhead()), 0, this.#last);
    const wanted = Array.from({ length: AHEAD }, (_, ahead) => now + ahead);
    if (this.#element.paused) wanted.splice(2, 0, now - 1);
    return wanted.filter((number) => number >= 0 && number <= this.#last);
  }

  /** A browser that is short of memory drops pieces by itself. @param {number} number */
  #holds(number) {
    if (!this.#buffer || !this.#given.has(number)) return false;
    const { buffered } = this.#buffer;
    const middle = (number + Math.min(number + 1, this.#video.duration)) / 2;
    for (let range = 0; range < buffered.length; range++) {
      if (buffered.start(range) <= middle && middle <= buffered.end(range)) return true;
    }
    return false;
  }

  /** @param {number} number */
  async #add(number) {
    const piece = await this.#fetch(number);
    if (!piece) return;
    this.#buffer ??= this.#source.addSourceBuffer(piece.type);
    this.#buffer.appendBuffer(piece.bytes);
    await next(this.#buffer, ["updateend"], this.#signal);
    this.#given.add(number);
    if (!this.#holds(number)) throw new Error("The browser did not take the converted video.");
  }

  /** Null if the playhead has jumped away meanwhile. @param {number} number */
  async #fetch(number) {
    const own = new AbortController();
    const signal = AbortSignal.any([this.#signal, own.signal]);
    const giveUp = () => this.#wanted().includes(number) || own.abort();
    this.#element.addEventListener("seeking", giveUp, { signal });
    try {
      const response = await request(pieceUrl(this.#video, number, this.#track), { signal });
      const type = response.headers.get("Content-Type") ?? "";
      return { type, bytes: await response.arrayBuffer() };
    } catch (error) {
      if (own.signal.aborted) return null;
      throw error;
    } finally {
      own.abort();
    }
  }

  async #dropFarPieces() {
    const [buffer, now] = [this.#buffer, Math.floor(this.#playhead())];
    if (!buffer || [...this.#given].every((number) => Math.abs(number - now) < FAR)) return;
    this.#given = new Set([...this.#given].filter((number) => Math.abs(number - now) < KEPT));
    // Cutting in mid-piece spares the neighbour, whose first frame may begin a little early.
    const far = [
      [0, now - KEPT + 0.5],
      [now + KEPT + 0.5, this.#source.duration],
    ];
    for (const [start, end] of far.filter(([start, end]) => start < end)) {
      buffer.remove(start, end);
      await next(buffer, ["updateend"], this.#signal);
    }
  }
}
