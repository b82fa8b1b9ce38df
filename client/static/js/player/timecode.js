// SMPTE timecode, as the server writes it. Drop-frame skips labels and never frames.

import { clock } from "../format.js";

/** @param {Video} video @param {number} time When a frame begins. */
export function timecodeAt({ frame_rate, timecode }, time) {
  if (!frame_rate) return clock(time);
  const [numerator, denominator = 1] = frame_rate.split("/").map(Number);
  const rate = numerator / denominator;
  const perSecond = Math.max(1, Math.round(rate));
  const label = /^(\d\d):(\d\d):(\d\d)([:;.])(\d{2,3})$/.exec(timecode ?? "");
  const dropped = label && label[4] !== ":" && [30, 60].includes(perSecond) ? perSecond / 15 : 0;
  const first = label ? framesIn(label.map(Number), perSecond, dropped) : 0;
  return labelOf(first + Math.round(time * rate), perSecond, dropped);
}

/** @param {number[]} label @param {number} perSecond @param {number} dropped Each minute. */
function framesIn([, hours, minutes, seconds, , frames], perSecond, dropped) {
  const whole = 60 * hours + minutes;
  return (60 * whole + seconds) * perSecond + frames - dropped * (whole - Math.floor(whole / 10));
}

/** @param {number} frame @param {number} perSecond @param {number} dropped */
function labelOf(frame, perSecond, dropped) {
  const perMinute = 60 * perSecond - dropped;
  const perTen = 10 * perMinute + dropped;
  const minutes = Math.floor(Math.max(0, (frame % perTen) - dropped) / perMinute);
  const count = frame + dropped * (9 * Math.floor(frame / perTen) + minutes);
  const whole = count / perSecond;
  const [hh, mm, ss, ff] = [
    (whole / 3600) % 24,
    (whole / 60) % 60,
    whole % 60,
    count % perSecond,
  ].map((part) => String(Math.floor(part)).padStart(2, "0"));
  return `${hh}:${mm}:${ss}${dropped ? ";" : ":"}${ff}`;
}
