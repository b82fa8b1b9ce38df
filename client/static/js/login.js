// The log-in page. A link brings its token in the fragment, which is never sent as an address.

import { send } from "./api.js";
import { causeOf, part } from "./dom.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Only within this site, whatever the address says. */
function destination() {
  const wanted = new URLSearchParams(location.search).get("next") ?? "/";
  const next = URL.canParse(wanted, location.origin) && new URL(wanted, location.origin);
  return next && next.origin === location.origin ? next.href : "/";
}

/** @param {string} given A token, or a whole link. */
async function logIn(given) {
  part("login-problem").textContent = "";
  try {
    await send("POST", "/login", { token: given.slice(given.lastIndexOf("#") + 1) });
    location.replace(destination());
  } catch (error) {
    part("login-problem").textContent = causeOf(error);
  }
}

function followLink() {
  const { hash, pathname, search } = location;
  if (hash.length < 2) return;
  history.replaceState(null, "", pathname + search);
  logIn(hash);
}

const field = document.getElementById("token");
if (field instanceof HTMLInputElement) {
  part("login-warning").hidden = location.protocol === "https:" || LOOPBACK.test(location.hostname);
  part("login").addEventListener("submit", (event) => {
    event.preventDefault();
    field.select();
    logIn(field.value);
  });
  addEventListener("hashchange", followLink);
  followLink();
}
