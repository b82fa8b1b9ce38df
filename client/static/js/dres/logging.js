// Reports searches, browsing and playing for DRES's logs, after they have been shown.

import { url } from "../api.js";
import { sendLog } from "./api.js";
import { dres } from "./state.js";

const AFTER_SHOWING = 300;

const isWanted = () => dres()?.settings.send_logs && dres()?.task?.status === "RUNNING";

/** A log that is lost must not disturb the search. @param {() => Promise<object>} activity */
function report(activity) {
  const send = async () => sendLog(await activity());
  setTimeout(() => send().catch(() => {}), AFTER_SHOWING);
}

function watchSearches() {
  const plain = window.fetch;
  window.fetch = async (address, options) => {
    const response = await plain(address, options);
    if (address !== url("/search") || !response.ok || !isWanted()) return response;
    const copy = response.clone();
    report(async () => ({
      query: JSON.parse(String(options?.body)),
      shots: (await copy.json()).hits.map((/** @type {{shot: number}} */ { shot }) => shot),
    }));
    return response;
  };
}

/** What the address has on show, unless that is a search. */
function browsing() {
  const given = new URLSearchParams(location.search);
  if (given.has("play")) return { type: "videoPlayer", value: `shot ${given.get("play")}` };
  if (location.pathname === "/browse")
    return { type: "temporalContext", value: `shot ${given.get("shot")}` };
  if (location.pathname === "/video")
    return { type: "videoSummary", value: `video ${given.get("id")}` };
}

/** The body's path is set anew whenever the address is shown. */
function watchBrowsing() {
  new MutationObserver(() => {
    const event = isWanted() && browsing();
    if (event) report(async () => ({ events: [{ category: "BROWSING", ...event }] }));
  }).observe(document.body, { attributeFilter: ["data-path"] });
}

export function startLogging() {
  watchSearches();
  watchBrowsing();
}
