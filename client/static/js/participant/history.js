// Back and Forward stay within the topic, and a tab that is opened anew takes up its last search.

import { onAddress } from "../address.js";

const KEY = "vire-study-address";

/** Returns whether the topic has had a search before. @param {StudyScreen} screen */
export function confineHistory({ study, participant, step }) {
  const topic = JSON.stringify([study, participant, step]);
  function last() {
    const kept = JSON.parse(localStorage.getItem(KEY) ?? "null");
    return kept?.topic === topic ? kept.address : undefined;
  }
  const resumed = last();
  if (!history.state && !location.search) history.replaceState(null, "", resumed ?? "/");
  onAddress(() => {
    const isOwn = (history.state?.topic ?? topic) === topic;
    if (isOwn) history.replaceState({ ...history.state, topic }, "");
    else history.replaceState({ topic }, "", last() ?? "/");
    localStorage.setItem(KEY, JSON.stringify({ topic, address: location.href }));
  });
  return resumed !== undefined;
}

/** Between topics. */
export function forgetAddress() {
  localStorage.removeItem(KEY);
  history.replaceState(null, "", "/");
}
