// What the query tools choose from.

import { get } from "../api.js";
import { Cache } from "../cache.js";

/** @type {Cache<Video>} */
const videos = new Cache(200);

/** @param {number} id */
export const getVideo = (id) => videos.get(id, () => get(`/videos/${id}`));

/** @param {string} q Part of a name. @param {number} limit @returns {Promise<Video[]>} */
export const findVideos = async (q, limit) => (await get("/videos", { q, limit })).videos;

/** @returns {Promise<{path: string}[]>} */
export const getFolders = async () => (await get("/folders")).folders;

/** @returns {Promise<{name: string, values: string[]}[]>} */
export const getFields = async () => (await get("/catalogue/fields")).fields;

/** @returns {Promise<{name: string, group: string}[]>} */
export const getConcepts = async () => (await get("/concepts")).concepts;
