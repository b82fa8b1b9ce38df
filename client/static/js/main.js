import { followAddress, here, withoutPlayer } from "./address.js";
import { forgetShots } from "./api.js";
import { hideBrowser, showBrowser } from "./browse/view.js";
import { listenToKeys } from "./keys.js";
import { showPlayer } from "./player/view.js";
import { hideSearch, showSearch } from "./search/view.js";
import { onStatus, watchStatus } from "./status.js";

function render() {
  const address = here();
  showPlayer(address);
  const view = withoutPlayer(address);
  if (view.pathname === "/browse") {
    hideSearch();
    showBrowser(view);
  } else {
    hideBrowser();
    showSearch(view);
  }
}

onStatus((_, changed) => changed && forgetShots());
listenToKeys();
followAddress(render);
watchStatus();
