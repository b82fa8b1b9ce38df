// One video in the library's list.

import { videoAddress } from "../address.js";
import { icon, make } from "../dom.js";
import { clock } from "../format.js";
import { thumbnail } from "../thumbnail.js";
import { askToRemoveVideo } from "./removal.js";
import { folderOf, formatOf } from "./wording.js";

/** @param {ListedVideo} video */
export function videoRow(video) {
  const { id, name, path, kind, offline, catalogue } = video;
  const href = videoAddress(id).href;
  const poster = { class: "frame", href, tabindex: -1, "aria-hidden": "true" };
  const about = [catalogue.fields.title, catalogue.external_id, path && folderOf(path)];
  const remove = {
    type: "button",
    class: "quiet square",
    title: "Remove from the index (Delete)",
    "aria-label": `Remove ${name}`,
    onclick: () => askToRemoveVideo(video),
  };
  return make(
    "tr",
    { "data-video": id },
    make("td", { class: "poster" }, make("a", poster, thumbnail({ thumbnail: video.poster }))),
    make(
      "td",
      {},
      make(
        "a",
        { class: "name", href, title: path },
        offline && make("span", { class: "tag" }, "Offline"),
        name,
      ),
      make("p", { class: "hint" }, about.filter(Boolean).join(" · ")),
    ),
    make("td", { class: "recorded time" }, catalogue.recorded?.date.replace(/T.*/, "")),
    make("td", { class: "number" }, kind === "still" ? "" : clock(Math.max(1, video.duration))),
    make("td", { class: "number" }, video.shot_count.toLocaleString("en")),
    make("td", { class: "format hint time" }, formatOf(video)),
    make("td", { class: "last" }, make("button", remove, icon("trash"))),
  );
}

export const placeholderRow = () =>
  make(
    "tr",
    { class: "placeholder", "aria-hidden": "true" },
    make("td", { class: "poster" }, make("div", { class: "frame" })),
    make("td", { colspan: 6 }),
  );
