// Choosing an export's format, and downloading it.

import { tell } from "../toast.js";

/** @typedef {{collection: number} | {shots: number[]} | {video: number}} ExportSource */

/** A video exports its scenes. @param {ExportSource} _source @param {string} title */
export function openExport(_source, title) {
  tell(title);
}
