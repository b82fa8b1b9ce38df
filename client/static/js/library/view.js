// The library: /library?folder=/mnt/archive&q=harbour&sort=name&order=asc

import { amend, changed, go, here, keptPlace } from "../address.js";
import { getStatus } from "../api.js";
import { byId, failure, fill, icon, make, notice, part } from "../dom.js";
import { count } from "../format.js";
import { declareKeys } from "../keymap.js";
import { holdings, onStatus } from "../status.js";
import { getFolders } from "./api.js";
import "./catalogue.js";
import { onChange } from "./changes.js";
import { showFolders } from "./folders.js";
import { openPicker } from "./picker.js";
import { showProgress } from "./progress.js";
import { refreshRows, showRows } from "./rows.js";
import { lastName } from "./wording.js";

const TYPING_DELAY = 150;
/** Each order of the list, and the way it goes at first. @type {Record<string, string>} */
const SORTS = { added: "desc", name: "asc", recorded: "desc", duration: "desc" };

const [view, filter] = [part("library-view"), byId("videos-filter", HTMLInputElement)];
const headings = [...part("videos-table").querySelectorAll("th")].filter((th) => th.dataset.sort);

/** @type {VideoListing | undefined} */
let listing;
/** @type {Status | undefined} */
let status;
/** @type {LibraryFolder[] | undefined} */
let folders;
let [asking, typing, total] = [0, 0, 0];

/** @param {URL} address */
export function show({ searchParams: given }) {
  const sort = Object.keys(SORTS).find((name) => name === given.get("sort")) ?? "added";
  const order = ["asc", "desc"].find((way) => way === given.get("order")) ?? SORTS[sort];
  const next = { q: given.get("q") || null, folder: given.get("folder") || null, sort, order };
  if (JSON.stringify(next) === JSON.stringify(listing)) return;
  if (view.hidden) load();
  [listing, view.hidden] = [next, false];
  document.title = "Library · VIRE";
  if (filter.value.trim() !== (next.q ?? "")) filter.value = next.q ?? "";
  part("videos-title").textContent = next.folder ? lastName(next.folder) : "All videos";
  for (const heading of headings)
    heading.ariaSort = heading.dataset.sort === sort ? `${order}ending` : null;
  if (folders) showFolders(folders, next.folder);
  showRows({ listing: next, onTotal: showTotal, onError: showListFailure }, keptPlace()?.top);
}

export function hide() {
  [listing, view.hidden] = [undefined, true];
  clearTimeout(typing);
  showRows(undefined);
}

/** @param {Status} [known] */
async function load(known) {
  const own = ++asking;
  try {
    const answers = await Promise.all([known ?? getStatus(), getFolders()]);
    if (own !== asking || !listing) return;
    [status, folders] = answers;
    showProgress(status);
    showFolders(folders, listing.folder);
    showTotal(total);
    if (folders.length || status.pending) showNotice(null);
    else if (!part("library-notice").querySelector(".primary")) showNotice(welcome());
  } catch (error) {
    if (own === asking) showNotice(failure("The library cannot be shown", error, reload));
  }
}

function reload() {
  load();
  refreshRows();
}

/** @param {HTMLElement | null} content */
function showNotice(content) {
  fill(part("library-notice"), content);
  part("library-notice").hidden = !content;
  part("library-body").hidden = Boolean(content);
  content?.querySelector("button")?.focus();
}

const welcome = () =>
  notice(
    "folder",
    "Add your footage",
    "Choose a folder of video, images or sound. VIRE only reads the files, and you can search while it works.",
    make(
      "button",
      { type: "button", class: "primary", onclick: openPicker },
      icon("plus"),
      "Add a folder",
    ),
  );

/** @param {number} found */
function showTotal(found) {
  total = found;
  const isAll = !listing?.q && !listing?.folder;
  const held = isAll && status ? holdings(status) : count(total, "video");
  if (part("videos-count").textContent !== held) part("videos-count").textContent = held;
  if (!part("videos-notice").querySelector("[role=alert]") || total)
    fill(part("videos-notice"), total ? null : emptyList());
}

function emptyList() {
  if (listing?.q)
    return notice(
      "search",
      "No video fits",
      "This looks in names, paths and catalogue fields. To look inside the videos, use the search box above.",
    );
  if (status?.pending)
    return notice(
      "film",
      "The first videos are on their way",
      "Each appears here once its picture is indexed.",
    );
  return notice(
    "film",
    "No videos here",
    "Put files into a watched folder, or add another folder.",
  );
}

/** @param {unknown} error */
function showListFailure(error) {
  const again = () => {
    fill(part("videos-notice"));
    refreshRows();
  };
  fill(part("videos-notice"), failure("The videos cannot be listed", error, again));
}

const typed = () => filter.value.trim() || null;

filter.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => {
    amend(changed(here(), { q: typed() }));
    show(here());
  }, TYPING_DELAY);
});

for (const heading of headings) {
  heading.addEventListener("click", () => {
    const sort = heading.dataset.sort ?? "";
    const reversed = listing?.order === "asc" ? "desc" : "asc";
    const order = sort === listing?.sort ? reversed : SORTS[sort];
    go(changed(here(), { sort, order, q: typed() }));
  });
}

onChange(() => listing && reload());
onStatus((now, isChanged) => {
  if (!listing) return;
  load(now);
  if (isChanged) refreshRows();
});

declareKeys("The library", view, [
  { keys: ["a"], label: "Add a folder", run: openPicker },
  { keys: ["f"], label: "Find a video", run: () => filter.select() },
  { keys: ["p"], label: "Pause or resume indexing", run: () => part("indexing-pause").click() },
]);
