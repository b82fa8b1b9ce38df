// Feeds a video element from the server's conversion, reading only a little ahead of it.

import { request } from "../api.js";

// In seconds. Browsers hold about 100 MB of a stream.
const [AHEAD, BEHIND] = [15, 30];

/** @param {EventTarget} target @param {string} type @param {AbortSignal} signal */
function next(target, type, signal) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    const done = () => resolve(signal.removeEventListener("abort", abort));
    signal.addEventListener("abort", abort, { once: true });
    target.addEventListener(type, done, { once: true, signal });
  });
}

/**
 * Resolves when the whole stream has been handed over. Aborting ends the conversion.
 * @param {HTMLVideoElement} element @param {string} url
 * @param {number} seconds How long it should be.
 * @param {AbortSignal} signal
 */
export async function feed(element, url, seconds, signal) {
  const source = new MediaSource();
  const handle = URL.createObjectURL(source);
  element.src = handle;
  const [response] = await Promise.all([
    request(url, { signal }),
    next(source, "sourceopen", signal).finally(() => URL.revokeObjectURL(handle)),
  ]);
  const buffer = source.addSourceBuffer(response.headers.get("Content-Type") ?? "");
  const reader = /** @type {ReadableStream<BufferSource>} */ (response.body).getReader();
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    buffer.appendBuffer(piece.value);
    await next(buffer, "updateend", signal);
    if (buffer.buffered.length) await makeRoom(element, buffer, signal);
  }
  source.endOfStream();
  if (source.duration < seconds - 1) {
    throw new Error("The conversion stopped early. Check that the file can still be read.");
  }
}

/** @param {HTMLVideoElement} element @param {SourceBuffer} buffer @param {AbortSignal} signal */
async function makeRoom(element, buffer, signal) {
  const end = buffer.buffered.end(buffer.buffered.length - 1);
  while (end - element.currentTime > AHEAD) await next(element, "timeupdate", signal);
  if (element.currentTime - buffer.buffered.start(0) > BEHIND) {
    buffer.remove(0, element.currentTime - BEHIND / 2);
    await next(buffer, "updateend", signal);
  }
}
