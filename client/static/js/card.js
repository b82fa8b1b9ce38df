// One shot, wherever it is shown.

import { browseAddress, play } from "./address.js";
import { rememberShot } from "./api.js";
import { icon, make } from "./dom.js";
import { clock, length, timecode } from "./format.js";
import { addExample } from "./search/form.js";
import { thumbnail } from "./thumbnail.js";
import { copy } from "./toast.js";

/**
 * @param {PlacedShot} shot
 * @param {object} options
 * @param {"play" | "browse"} options.click What a click on the picture does.
 * @param {string} [options.label] In place of the video's name.
 * @param {boolean} [options.lazy]
 */
export function card(shot, { click, label, lazy }) {
  const where = `${shot.video.name} at ${clock(shot.start)}, ${badge(shot)}`;
  const picture = [thumbnail(shot, lazy), make("span", { class: "badge" }, badge(shot))];
  const [main, other] = click === "play" ? [playButton, browseLink] : [browseLink, playButton];
  const frame = main(shot, ...picture);
  frame.className = "frame";
  frame.ariaLabel = `${frame.title}: ${where}`;
  frame.removeAttribute("title");
  const second =
    click === "play" ? other(shot, icon("browse"), "Browse") : other(shot, icon("play"), "Play");
  const actions = make("div", { class: "actions" }, second, exampleButton(shot));
  const attributes = { class: "card", "data-shot": shot.id };
  return make("li", attributes, frame, actions, caption(shot, label), words(shot));
}

export const placeholder = () =>
  make("li", { class: "card placeholder", "aria-hidden": "true" }, make("div", { class: "frame" }));

/** @param {PlacedShot} shot */
function badge({ video, start, end }) {
  if (video.offline) return "Offline";
  return video.kind === "still" ? "Still" : length(end - start);
}

/** @param {PlacedShot} shot @param {(Node | string)[]} content */
function playButton(shot, ...content) {
  const onclick = () => {
    rememberShot(shot);
    play(shot);
  };
  return make("button", { type: "button", title: "Play", onclick }, ...content);
}

/** @param {PlacedShot} shot @param {(Node | string)[]} content */
function browseLink(shot, ...content) {
  const link = { class: "button", href: browseAddress(shot.id).href, title: "Browse from here" };
  return make("a", { ...link, onclick: () => rememberShot(shot) }, ...content);
}

/** @param {PlacedShot} shot */
function exampleButton(shot) {
  const onclick = () => addExample(shot);
  return make(
    "button",
    { type: "button", title: "Use as example", onclick },
    icon("example"),
    "Example",
  );
}

/** @param {PlacedShot} shot @param {string} [label] */
function caption(shot, label = shot.video.name) {
  const { path, name, kind } = shot.video;
  return make(
    "div",
    { class: "caption" },
    copyButton("name", label, "path", path ?? name),
    kind !== "still" && copyButton("time", timecode(shot), "timecode", timecode(shot)),
  );
}

/** @param {string} style @param {string} label @param {string} what @param {string} text */
function copyButton(style, label, what, text) {
  const title = `Copy the ${what}: ${text}`;
  return make("button", { type: "button", class: style, title, onclick: () => copy(text) }, label);
}

/** @param {PlacedShot} shot */
function words({ match, transcript, screen_text }) {
  const text = match?.text || transcript || screen_text;
  if (!text) return null;
  const onScreen = match ? match.source === "screen-text" : !transcript;
  const tags = [onScreen && "On screen", match?.nearby && "Nearby"].map(
    (tag) => tag && make("span", { class: "tag" }, tag),
  );
  const content = match ? highlighted(match) : [text];
  return make("p", { class: "said", title: text, dir: "auto" }, ...tags, ...content);
}

// A card has room for two lines, and the first match has to be within them.
const LONGEST_LEAD = 30;

/** @param {Match} match */
function highlighted({ text, highlights }) {
  const points = [...text];
  const slice = (/** @type {number[]} */ ...ends) => points.slice(...ends).join("");
  const first = highlights[0]?.[0] ?? 0;
  let reached = 0;
  if (first > LONGEST_LEAD) {
    const space = points.indexOf(" ", first - LONGEST_LEAD);
    reached = space >= 0 && space < first ? space + 1 : first - LONGEST_LEAD / 3;
  }
  /** @type {(string | Node)[]} */
  const pieces = reached ? ["… "] : [];
  for (const [from, to] of highlights) {
    if (to <= reached) continue;
    pieces.push(slice(reached, from), make("mark", {}, slice(Math.max(from, reached), to)));
    reached = to;
  }
  return [...pieces, slice(reached)];
}
