// Scrubbing through a shot by moving the pointer over its thumbnail.

import { request } from "./api.js";
import { make } from "./dom.js";
import { clamp } from "./format.js";

const FRAMES = 10;
// A pointer that is only passing over asks for nothing.
const DWELL = 70;

/** @param {HTMLElement} frame A `.frame` that holds the thumbnail. @param {PlacedShot} shot */
export function scrubbable(frame, { video, thumbnail }) {
  if (video.kind !== "video" || video.offline || !thumbnail) return;
  frame.addEventListener("pointerenter", (event) => {
    if (event.pointerType !== "touch" && !event.buttons)
      scrub(frame, thumbnail.replace("/thumbnail", "/preview"), event);
  });
}

/** Until the pointer leaves. @param {HTMLElement} frame @param {string} url @param {PointerEvent} pointer */
function scrub(frame, url, pointer) {
  const visit = new AbortController();
  const { signal } = visit;
  const [canvas, line] = [
    make("canvas", { class: "scrub" }),
    make("span", { class: "scrub-line" }),
  ];
  /** @type {ImageBitmap | undefined} */
  let strip;

  function draw() {
    if (!strip) return;
    const { left, width } = frame.getBoundingClientRect();
    const share = clamp((pointer.clientX - left) / width, 0, 0.999);
    canvas.getContext("2d")?.drawImage(strip, 0, -canvas.height * Math.floor(share * FRAMES));
    line.style.left = `${100 * share}%`;
  }

  async function load() {
    const response = await request(url, { signal });
    if (response.status !== 200) return;
    strip = await createImageBitmap(await response.blob());
    if (signal.aborted) return strip.close();
    [canvas.width, canvas.height] = [strip.width, strip.height / FRAMES];
    draw();
    frame.querySelector("img")?.after(canvas, line);
  }

  // Whatever goes wrong, the thumbnail stays.
  const waiting = setTimeout(() => load().catch(() => {}), DWELL);
  const follow = (/** @type {PointerEvent} */ moved) => {
    pointer = moved;
    draw();
  };
  const leave = () => {
    clearTimeout(waiting);
    visit.abort();
    canvas.remove();
    line.remove();
    strip?.close();
  };
  frame.addEventListener("pointermove", follow, { signal });
  frame.addEventListener("pointerleave", leave, { signal });
}
