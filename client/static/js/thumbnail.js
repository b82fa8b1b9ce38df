// Thumbnails come many to a request: one each costs the browser and the server more than a search.

import { get } from "./api.js";
import { Cache } from "./cache.js";
import { icon, make } from "./dom.js";

const MOST_AT_ONCE = 72;
const OF_A_SHOT = /\/shots\/(\d+)\/thumbnail/;
// Milliseconds for the browser to paint what has come.
const PAINTING = 150;

/** Data URLs, by the thumbnail's own address. @type {Cache<string>} */
const pictures = new Cache(1500);
/** By address, the images that wait for it. @type {Map<string, HTMLImageElement[]>} */
const wanted = new Map();
/** @type {Promise<void> | undefined} */
let fetching;

/**
 * What goes inside a `.frame`.
 * @param {Pick<Shot, "thumbnail">} shot @param {boolean} [lazy] It is left to the browser, until in sight.
 */
export function thumbnail({ thumbnail: src }, lazy = false) {
  if (!src) return icon("sound");
  const image = make("img", { alt: "", draggable: "false" });
  const known = pictures.peek(src);
  if (known) known.then((data) => image.setAttribute("src", data));
  else if (lazy || !OF_A_SHOT.test(src)) leaveToBrowser(image, src);
  else want(src).push(image);
  return image;
}

/** Resolves once they are at hand. @param {Shot[]} shots */
export async function fetchAhead(shots) {
  for (const { thumbnail: src } of shots) if (src && !pictures.peek(src)) want(src);
  await fetching;
}

/** For work that would only delay the pictures now on their way. */
export async function afterThumbnails() {
  await fetching;
  await new Promise((resolve) => setTimeout(resolve, PAINTING));
}

/** @param {HTMLImageElement} image @param {string} src */
const leaveToBrowser = (image, src) => Object.assign(image, { loading: "lazy", src });

/** @param {string} src */
function want(src) {
  const images = wanted.get(src) ?? [];
  wanted.set(src, images);
  fetching ??= Promise.resolve().then(fetchWanted);
  return images;
}

async function fetchWanted() {
  while (wanted.size) {
    // What was scrolled past while it waited is not fetched.
    for (const [src, images] of wanted) {
      if (images.length && !images.some((image) => image.isConnected)) deliver(src);
    }
    const batch = [...wanted.keys()].slice(0, MOST_AT_ONCE);
    const ids = batch.map((src) => OF_A_SHOT.exec(src)?.[1] ?? "");
    const asked = ids.length ? get("/shots/thumbnails", { ids: ids.join() }) : undefined;
    const answer = await asked?.catch(() => undefined);
    for (const [n, src] of batch.entries()) deliver(src, answer?.thumbnails[ids[n]]);
  }
  fetching = undefined;
}

/** @param {string} src @param {string} [data] */
function deliver(src, data) {
  if (data) pictures.set(src, Promise.resolve(data));
  for (const image of wanted.get(src) ?? []) {
    if (data) image.src = data;
    else leaveToBrowser(image, src);
  }
  wanted.delete(src);
}
