// Closing or reloading the tab asks first, while it holds a change that the server lacks.

/** @type {(() => unknown)[]} */
const checks = [];
let underWay = 0;

/** For changes that are not on their way yet. @param {() => unknown} isUnsaved */
export const askWhile = (isUnsaved) => checks.push(isUnsaved);

/** @template Answer @param {Promise<Answer>} saving */
export function untilSaved(saving) {
  underWay++;
  return saving.finally(() => underWay--);
}

addEventListener("beforeunload", (event) => {
  if (underWay || checks.some((isUnsaved) => isUnsaved())) event.preventDefault();
});
