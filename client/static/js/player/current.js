// What the player has on show, for the modules that act on it.

/**
 * One opening of the player. What arrives for an earlier one is dropped.
 * @typedef {object} Showing
 * @property {string} address
 * @property {PlacedShot} [shot] The one now playing.
 * @property {Shot[]} [shots]
 * @property {import("./playback.js").Playback} [playback]
 */

/** @type {Showing | undefined} */
let showing;

export const current = () => showing;

/** @param {Showing | undefined} opening */
export function makeCurrent(opening) {
  showing = opening;
}
