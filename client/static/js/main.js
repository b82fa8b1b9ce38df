import { followAddress, here, withoutPlayer } from "./address.js";
import { forgetShots } from "./api.js";
import { hideBrowser, showBrowser } from "./browse/view.js";
import * as collections from "./collections/view.js";
import * as concepts from "./concepts/view.js";
import { listenToKeys } from "./keys.js";
import * as library from "./library/view.js";
import { showPlayer } from "./player/view.js";
import { hideSearch, showSearch } from "./search/view.js";
import { onStatus, watchStatus } from "./status.js";
import * as video from "./video/view.js";

/** @type {Record<string, {show: (address: URL) => unknown, hide: () => void}>} */
const VIEWS = {
  "/": { show: showSearch, hide: hideSearch },
  "/browse": { show: showBrowser, hide: hideBrowser },
  "/collections": collections,
  "/concepts": concepts,
  "/library": library,
  "/video": video,
};

function render() {
  const address = here();
  showPlayer(address);
  for (const [path, view] of Object.entries(VIEWS)) if (path !== address.pathname) view.hide();
  VIEWS[address.pathname].show(withoutPlayer(address));
}

onStatus((_, changed) => changed && forgetShots());
listenToKeys();
followAddress(Object.keys(VIEWS), render);
watchStatus();
