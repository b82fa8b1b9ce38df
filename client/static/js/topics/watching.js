// A topic's examples and its target, to look at.

import { request } from "../api.js";
import { byId, failure, fill, icon, make, part } from "../dom.js";

const [dialog, screen] = [byId("topic-viewer", HTMLDialogElement), part("topic-viewer-screen")];

/** Read whole, so that it can be sought in. @param {HTMLElement} place A `.topic-screen`. @param {string} address @param {boolean} [muted] */
export async function showClip(place, address, muted = false) {
  const waiting = make("progress", { "aria-label": "Loading" });
  fill(place, waiting);
  try {
    const clip = await (await request(address)).blob();
    if (!waiting.isConnected) return;
    const video = make("video", { controls: true, loop: true, autoplay: true, playsinline: true });
    fill(place, Object.assign(video, { muted, src: URL.createObjectURL(clip) }));
  } catch (error) {
    const again = () => showClip(place, address, muted);
    if (waiting.isConnected) fill(place, failure("This cannot be played", error, again));
  }
}

/** @param {string} title @param {string} address @param {TopicExample["kind"]} kind */
export function watch(title, address, kind) {
  part("topic-viewer-title").textContent = title;
  if (kind === "image") fill(screen, make("img", { src: address, alt: title }));
  else showClip(screen, address);
  dialog.showModal();
}

/** A picture that opens the whole. @param {string} title @param {string} address @param {{kind: TopicExample["kind"], thumbnail: string | null}} shown */
export function watchButton(title, address, { kind, thumbnail }) {
  const onclick = () => watch(title, address, kind);
  return make(
    "button",
    { type: "button", class: "frame", title, "aria-label": `Look at ${title}`, onclick },
    thumbnail ? make("img", { src: thumbnail, alt: "", loading: "lazy" }) : icon("sound"),
    kind === "clip" && make("span", { class: "badge" }, icon("play")),
  );
}

dialog.addEventListener("close", () => {
  URL.revokeObjectURL(screen.querySelector("video")?.src ?? "");
  fill(screen);
});
dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
