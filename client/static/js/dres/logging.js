// Reports searches, browsing and playing for DRES's logs, after they have been shown.

import { onAddress } from "../address.js";
import { onSearch } from "../api.js";
import { sendLog } from "./api.js";
import { dres } from "./state.js";

const AFTER_SHOWING = 300;

const isWanted = () => dres()?.settings.send_logs && dres()?.task?.status === "RUNNING";

/** A log that is lost must not disturb the search. @param {object} activity */
function report(activity) {
  if (isWanted()) setTimeout(() => sendLog(activity).catch(() => {}), AFTER_SHOWING);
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

export function startLogging() {
  onSearch((query, hits) => report({ query, shots: hits.map(({ shot }) => shot) }));
  onAddress(() => {
    const event = browsing();
    if (event) report({ events: [{ category: "BROWSING", ...event }] });
  });
}
