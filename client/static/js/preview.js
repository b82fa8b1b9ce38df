// Scrubbing through a shot by moving the pointer over its thumbnail.

/** @param {HTMLElement} _frame A `.frame` that holds the thumbnail. @param {PlacedShot} _shot */
export function scrubbable(_frame, _shot) {}
