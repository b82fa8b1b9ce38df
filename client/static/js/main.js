import { amend, followAddress, here, withoutPlayer } from "./address.js";
import { may, mayOpen } from "./allowed.js";
import { forgetShots } from "./api.js";
import * as browser from "./browse/view.js";
import * as collections from "./collections/view.js";
import * as concepts from "./concepts/view.js";
import { part } from "./dom.js";
import "./keys.js";
import "./dres/main.js";
import * as judging from "./judging/view.js";
import * as library from "./library/view.js";
import { takePart } from "./participant/main.js";
import { showPlayer } from "./player/view.js";
import * as report from "./report/view.js";
import * as search from "./search/view.js";
import { clearSelection } from "./selection.js";
import * as studies from "./studies/view.js";
import * as topics from "./topics/view.js";
import "./selection-bar.js";
import { onStatus, watchStatus } from "./status.js";
import * as video from "./video/view.js";

/** @type {Record<string, {show: (address: URL) => unknown, hide: () => void}>} */
const VIEWS = {
  "/": search,
  "/browse": browser,
  "/collections": collections,
  "/concepts": concepts,
  "/library": library,
  "/video": video,
  "/studies": studies,
  "/topics": topics,
  "/judging": judging,
  "/report": report,
};

/** The views that have no link of their own in the bar, and the link that stands for each. */
const PARENTS = new Map([
  ["/browse", "/"],
  ["/video", "/library"],
  ["/topics", "/studies"],
  ["/judging", "/studies"],
  ["/report", "/studies"],
]);

/** @param {string} path */
function markView(path) {
  for (const link of part("views").querySelectorAll("a")) {
    link.ariaCurrent = link.pathname === (PARENTS.get(path) ?? path) ? "page" : null;
  }
}

let shownPath = "";

function render() {
  if (!mayOpen(location.pathname)) amend(new URL("/", location.href));
  const address = here();
  if (address.pathname !== shownPath) clearSelection();
  shownPath = address.pathname;
  document.body.dataset.path = shownPath;
  markView(shownPath);
  showPlayer(address);
  for (const [path, view] of Object.entries(VIEWS)) if (path !== address.pathname) view.hide();
  VIEWS[address.pathname].show(withoutPlayer(address));
}

onStatus((_, changed) => changed && forgetShots());
const openViews = () => followAddress(Object.keys(VIEWS).filter(mayOpen), render);
if (may("library")) {
  openViews();
  watchStatus();
} else takePart(openViews);
