// The routes of topics, and the list of sets that several views show.

import { get, send, sendFile } from "../api.js";

/** @type {TopicSet[]} */
let sets = [];
/** @type {(() => unknown)[]} */
const listeners = [];

export const knownSets = () => sets;

/** @param {() => unknown} listener Called whenever the sets have been read again. */
export const onSets = (listener) => listeners.push(listener);

export async function refreshSets() {
  ({ sets } = await get("/topic-sets"));
  for (const listener of listeners) listener();
  return sets;
}

/** @param {number} set @returns {Promise<WholeSet>} */
export const getSet = (set) => get(`/topic-sets/${set}`);

/** @param {string} name @returns {Promise<WholeSet>} */
export const createSet = (name) => send("POST", "/topic-sets", { name });

/** @param {File} file @param {string} name @param {boolean} replace @returns {Promise<WholeSet>} */
export const importSet = (file, name, replace) =>
  sendFile("POST", "/topic-sets/import", file, { name, replace: String(replace) });

/** @param {number} set @param {object} fields @returns {Promise<Topic>} */
export const addTopic = (set, fields) => send("POST", `/topic-sets/${set}/topics`, fields);

/** @param {number} set @param {string} id */
export const topicPath = (set, id) => `/topic-sets/${set}/topics/${encodeURIComponent(id)}`;

/** @param {number} set */
export const setAddress = (set) => new URL(`/topics?set=${set}`, location.href);
