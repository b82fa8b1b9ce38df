// Films that the server is encoding. They go on while the dialog is closed, and save themselves.

import { causeOf, fill, make, part } from "../dom.js";
import { length } from "../format.js";
import { tell } from "../toast.js";
import { discardRender, getRenders, startRender } from "./api.js";

const POLL = 500;

const list = part("export-renders");
/** Those that this page started, and has still to save. @type {Set<string>} */
const awaited = new Set();
let timer = 0;

/** @param {string} href @param {string} name */
export const save = (href, name) => make("a", { href, download: name }).click();

/** Returns what the user should know about it. @param {object} asked */
export async function render(asked) {
  const { id, notices } = await startRender(asked);
  awaited.add(id);
  await showRenders();
  return notices;
}

export async function showRenders() {
  const renders = await getRenders().catch(() => null);
  clearTimeout(timer);
  if (renders) draw(renders.toReversed());
  for (const each of renders ?? []) if (!isBusy(each) && awaited.delete(each.id)) finish(each);
  if (renders ? renders.some(isBusy) : awaited.size) timer = setTimeout(showRenders, POLL);
}

/** @param {Render} render */
const isBusy = ({ state }) => state === "waiting" || state === "running";

/** @param {Render} render */
function finish({ file, name, error }) {
  if (file) save(file, name);
  if (!list.checkVisibility()) tell(file ? `Exported ${name}` : `${name} failed: ${error}`);
}

/** Rows stay while their progress changes, so that Cancel keeps the focus. @param {Render[]} renders */
function draw(renders) {
  const shape = renders.map((each) => `${each.id} ${isBusy(each)}`).join();
  if (list.dataset.shape !== shape) fill(list, ...renders.map(row));
  list.dataset.shape = shape;
  for (const [n, each] of renders.entries()) {
    const bar = list.children[n].querySelector("progress");
    if (!bar?.previousElementSibling) continue;
    bar.value = each.share;
    bar.previousElementSibling.textContent = progressOf(each);
  }
}

/** @param {Render} render */
function progressOf({ state, share, seconds_left: left }) {
  if (state === "waiting") return "Waiting for its turn";
  return `${Math.floor(100 * share)}%${left === null ? "" : ` · ${length(left)} left`}`;
}

/** @param {Render} render */
function row(render) {
  const { id, name, error, file } = render;
  const discard = async () => {
    awaited.delete(id);
    part("export-start").focus();
    await discardRender(id).catch((error) => tell(causeOf(error)));
    showRenders();
  };
  const verb = isBusy(render) ? "Cancel" : "Remove";
  return make(
    "li",
    {},
    make("div", {}, name, error && make("p", { class: "problem" }, error)),
    isBusy(render) && make("span", { class: "hint time" }),
    isBusy(render) && make("progress", { "aria-label": name }),
    file && make("a", { class: "button", href: file, download: name }, "Save"),
    make("button", { type: "button", "aria-label": `${verb} ${name}`, onclick: discard }, verb),
  );
}
