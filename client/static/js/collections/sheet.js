// The collection on show: the order of all its clips, and the details of those that are in sight.
// Edits show at once, and go to the server one after another.

import { causeOf } from "../dom.js";
import { clamp } from "../format.js";
import { tell } from "../toast.js";
import { untilSaved } from "../unsaved.js";
import { getClips, getOrder } from "./api.js";

const MARGIN = 50;

export class Sheet {
  /** @type {number[]} */
  order = [];
  /** @type {Map<number, Clip>} */
  clips = new Map();
  /** @type {Set<number>} */
  chosen = new Set();
  /** The place of the clip that is in the monitor. */
  at = 0;
  #onChange;
  /** The clips that have been read since the last refresh. @type {Set<number>} */
  #fresh = new Set();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #edits = 0;
  #loading = false;
  #anchor = 0;

  /** @param {Collection} collection @param {() => void} onChange */
  constructor(collection, onChange) {
    this.collection = collection;
    this.#onChange = onChange;
  }

  get current() {
    return this.clips.get(this.order[this.at]);
  }

  /** In the collection's order. */
  get selection() {
    return this.order.filter((id) => this.chosen.has(id));
  }

  /** @param {number} place @param {"only" | "range" | "toggle" | "keep"} [mode] */
  choose(place, mode = "only") {
    this.at = clamp(place, 0, Math.max(0, this.order.length - 1));
    if (mode !== "range") this.#anchor = this.at;
    const [first, last] = [Math.min(this.#anchor, this.at), Math.max(this.#anchor, this.at)];
    const id = this.order[this.at];
    if (mode === "only" || mode === "range")
      this.chosen = new Set(this.order.slice(first, last + 1));
    else if (mode === "keep" || this.chosen.size < 2 || !this.chosen.delete(id))
      this.chosen.add(id);
    this.#onChange();
  }

  /** The monitor stays on its clip, if that is still there. @param {number[]} order */
  reorder(order) {
    const [place, anchor] = [this.at, this.#anchor].map((at) => order.indexOf(this.order[at]));
    this.order = order;
    if (place < 0) return this.choose(this.at);
    [this.at, this.#anchor] = [place, anchor < 0 ? place : anchor];
    this.#onChange();
  }

  /** @param {Clip} clip */
  update(clip) {
    this.clips.set(clip.id, clip);
    this.#onChange();
  }

  /** Catches up with other tabs and scripts. */
  refresh() {
    return this.#inTurn(async () => {
      const { collection, clips } = await getOrder(this.collection.id);
      if (this.#edits) return;
      this.collection = collection;
      this.#fresh.clear();
      this.reorder(clips);
    });
  }

  /**
   * Afterwards the server's state is shown, which undoes an edit that failed.
   * @template Answer
   * @param {(collection: number) => Promise<Answer>} send
   */
  edit(send) {
    this.#edits += 1;
    return untilSaved(this.#inTurn(() => send(this.collection.id))).finally(() => {
      this.#edits -= 1;
      if (!this.#edits) this.refresh().catch(() => {});
    });
  }

  /** Resolves when every edit so far has been answered. */
  settled() {
    return this.#queue;
  }

  /** Reads these places' clips, unless they are known. @param {number} first @param {number} stop */
  need(first, stop) {
    const ids = this.order.slice(first, stop);
    if (this.#loading || this.#edits || ids.every((id) => this.#fresh.has(id))) return;
    this.#loading = true;
    this.#inTurn(() => this.#load(ids, Math.max(0, first - MARGIN))).then(
      () => this.#onChange(),
      (error) => tell(causeOf(error)),
    );
  }

  /** @param {number[]} ids @param {number} offset */
  async #load(ids, offset) {
    const asked = getClips(this.collection.id, offset, ids.length + 2 * MARGIN);
    const clips = await asked.finally(() => {
      this.#loading = false;
    });
    if (this.#edits) return;
    for (const clip of clips) {
      this.#fresh.add(clip.id);
      if (JSON.stringify(clip) !== JSON.stringify(this.clips.get(clip.id)))
        this.clips.set(clip.id, clip);
    }
    // Somebody else has moved or removed them.
    if (!ids.every((id) => this.#fresh.has(id)))
      this.reorder((await getOrder(this.collection.id)).clips);
  }

  /** @template Answer @param {() => Promise<Answer>} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }
}
