// The filter by videos, which are found by part of a name.

import { byId, causeOf, fill, make, part } from "../dom.js";
import { findVideos } from "./api.js";
import { edit } from "./draft.js";

const MOST_OFFERED = 6;

const [field, offers] = [byId("filter-video", HTMLInputElement), part("video-offers")];
/** @type {Promise<void> | undefined} */
let offering;

/** One request at a time, until the offers are those for what is typed. */
async function offer() {
  for (let typed = null; typed !== field.value; ) {
    typed = field.value;
    fill(offers, ...(await offersFor(typed.trim())));
  }
  offering = undefined;
}

/** @param {string} typed */
async function offersFor(typed) {
  if (!typed) return [];
  try {
    const videos = await findVideos(typed, MOST_OFFERED);
    return videos.length
      ? videos.map(option)
      : [make("p", { class: "hint" }, "No video has this name.")];
  } catch (error) {
    return [make("p", { class: "problem", role: "alert" }, causeOf(error))];
  }
}

/** @param {Video} video */
function option({ id, name, path }) {
  const onclick = () => {
    field.value = "";
    field.focus();
    fill(offers);
    edit(({ videos }) => videos.includes(id) || videos.push(id));
  };
  return make("button", { type: "button", class: "quiet", title: path, onclick }, name);
}

field.addEventListener("input", () => {
  offering ??= offer();
});

field.addEventListener("keydown", async (event) => {
  if (event.key !== "Enter" || !field.value.trim()) return;
  event.preventDefault();
  await offering;
  offers.querySelector("button")?.click();
});
