// In and out points as people read and type them.

import { clock } from "../format.js";
import { timecodeAt } from "../player/timecode.js";

// Sound is stepped through in hundredths of a second.
const WITHOUT_FRAMES = 100;

/** Steps in a second. @param {Clip} clip */
export function rateOf({ video, timecode_in }) {
  if (!video?.frame_rate || !timecode_in) return WITHOUT_FRAMES;
  const [frames, seconds = 1] = video.frame_rate.split("/").map(Number);
  return frames / seconds;
}

/** A moment at which the first frame that an export has is on show. @param {Clip} clip */
export const firstMoment = (clip) =>
  Math.max(clip.start, Math.round(clip.start * rateOf(clip)) / rateOf(clip));

/** @param {Clip} clip @param {number} time */
export const timeText = ({ video, timecode_in }, time) =>
  video && timecode_in ? timecodeAt(video, time) : lengthText(time);

/** As m:ss.cc. @param {number} seconds */
export function lengthText(seconds) {
  const hundredths = Math.round(100 * seconds);
  return `${clock(Math.floor(hundredths / 100))}.${String(hundredths % 100).padStart(2, "0")}`;
}

/** @param {Clip} clip @param {"start" | "end"} end */
export const pointText = (clip, end) =>
  (!clip.video && (end === "start" ? clip.timecode_in : clip.timecode_out)) ||
  timeText(clip, clip[end]);

/**
 * Seconds, or a whole timecode for the server to read. As in editors, what is typed replaces the
 * last digits, and "+5" counts frames. Null if it is neither.
 * @param {Clip} clip @param {"start" | "end"} end @param {string} typed
 */
export function readPoint(clip, end, typed) {
  const text = typed.normalize("NFKC").trim();
  if (/^[+-]\d+$/.test(text)) return Math.max(0, clip[end] + Number(text) / rateOf(clip));
  if (!clip.timecode_in) {
    if (!/^(\d+:){0,2}\d+([.,]\d*)?$/.test(text)) return null;
    const parts = text.replace(",", ".").split(":");
    return parts.reduce((seconds, part) => 60 * seconds + Number(part), 0);
  }
  if (!/^(\d{1,8}|\d{1,2}([:;., ]\d{1,3}){1,3})$/.test(text)) return null;
  const parts = text.split(/\D/.test(text) ? /\D/ : /(?=(?:\d\d)+$)/);
  const kept = pointText(clip, end)
    .split(/\D/)
    .slice(0, 4 - parts.length);
  return [...kept, ...parts.map((part) => part.padStart(2, "0"))].join(":");
}
