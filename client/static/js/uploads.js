// Examples from outside the library.

import { send, sendFile } from "./api.js";

/** @typedef {{id: string, kind: "image" | "clip", thumbnail: string}} Upload */

/** @param {Blob} file @returns {Promise<Upload>} */
export const uploadFile = (file) => sendFile("POST", "/uploads", file);

/**
 * @param {Video} video @param {number} time
 * @param {{x: number, y: number, width: number, height: number}} [region] In shares of the picture.
 * @returns {Promise<Upload>}
 */
export const uploadFrame = (video, time, region) =>
  send("POST", "/uploads/frame", { video: video.id, time, region });
