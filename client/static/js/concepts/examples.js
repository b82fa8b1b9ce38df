// A concept's examples and counter-examples, newest first.

import { play } from "../address.js";
import { getShot } from "../api.js";
import { byId, causeOf, fill, icon, make, part } from "../dom.js";
import { clock, count } from "../format.js";
import { tell } from "../toast.js";
import { uploadAll } from "./api.js";

/** @import { Editor } from "./editing.js" */

const [list, files] = [part("concept-examples"), byId("concept-files", HTMLInputElement)];
/** @type {Editor} */
let editor;
/** Kept, so that their pictures do not blink. @type {Map<string, HTMLElement>} */
let items = new Map();

/** @param {Editor} current */
export function showExamples(current) {
  editor = current;
  const { examples, example_count, counter_example_count } = editor.concept;
  const counts = [count(example_count, "example"), count(counter_example_count, "counter-example")];
  part("concept-counts").textContent = counts.join(" · ");
  const focused = [...list.children].findIndex((each) => each.contains(document.activeElement));
  items = new Map(
    examples.toReversed().map((example) => {
      const key = JSON.stringify(example);
      return [key, items.get(key) ?? item(example)];
    }),
  );
  fill(list, ...items.values());
  if (focused < 0) return;
  const heir = list.children[focused] ?? list.lastElementChild;
  (heir?.querySelector("button") ?? part("concept-add-file")).focus();
}

/** @param {TaughtExample} example */
function item({ id, present, source, start, shot, thumbnail, usable }) {
  const what = `${present ? "Example" : "Counter-example"}: ${source}${start ? ` at ${clock(start)}` : ""}`;
  const picture = [
    thumbnail ? make("img", { loading: "lazy", src: thumbnail, alt: "" }) : icon("sound"),
    make("span", { class: "mark" }, icon(present ? "check" : "close")),
    !usable && make("span", { class: "badge" }, "Unused"),
  ];
  const title = usable ? what : `${what}. Unused: it lacks the features that the method needs.`;
  const shown = { class: "frame", title, "aria-label": title };
  const frame = shot
    ? make("button", { ...shown, type: "button", onclick: () => playShot(shot) }, ...picture)
    : make("div", { ...shown, role: "img" }, ...picture);
  const onclick = () => editor.change({ forget: [id] });
  const withdraw = make("button", { type: "button", title: "Withdraw", onclick }, icon("trash"));
  const actions = make("div", { class: "actions", "data-needs": "owner" }, withdraw);
  return make("li", { class: `card ${present ? "yes" : "no"}` }, frame, actions);
}

/** @param {number} id */
function playShot(id) {
  getShot(id).then(
    (shot) => play({ ...shot, play_until: shot.end }),
    (error) => tell(causeOf(error)),
  );
}

part("concept-add-file").addEventListener("click", () => files.click());

files.addEventListener("change", async () => {
  const [chosen, receiver] = [[...(files.files ?? [])], editor];
  files.value = "";
  tell(`Analysing ${count(chosen.length, "file")}…`);
  try {
    await receiver.change({ examples: await uploadAll(chosen) });
  } catch (error) {
    tell(causeOf(error));
  }
});
