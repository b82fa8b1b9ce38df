import { get, request, send, url } from "../api.js";

/** @param {number} id */
const path = (id) => `/collections/${id}`;

/** @returns {Promise<Collection[]>} */
export const getCollections = async () => (await get("/collections")).collections;

/** @param {string} name @returns {Promise<Collection>} */
export const createCollection = (name) => send("POST", "/collections", { name });

/** @param {number} id @param {string} name */
export const renameCollection = (id, name) => send("PATCH", path(id), { name });

/** @param {number} id */
export const deleteCollection = (id) => send("DELETE", path(id));

/** @param {number} id */
export const restoreCollection = (id) => send("POST", `${path(id)}/restore`);

/** @param {number} id @returns {Promise<{collection: Collection, clips: number[]}>} */
export const getOrder = (id) => get(`${path(id)}/order`);

/** @param {number} id @param {number} offset @param {number} limit @returns {Promise<Clip[]>} */
export const getClips = async (id, offset, limit) =>
  (await get(`${path(id)}/clips`, { offset, limit })).clips;

/** @param {number} id @param {object[]} clips @returns {Promise<number[]>} Those that are new. */
export const addClips = async (id, clips) =>
  (await send("POST", `${path(id)}/clips`, { clips, repeat: false })).added;

/**
 * It is sent even if the tab is closing.
 * @param {number} id @param {number} clip @param {ClipChange} change @returns {Promise<Clip>}
 */
export async function changeClip(id, clip, change) {
  const headers = { "Content-Type": "application/json" };
  const options = { method: "PATCH", headers, body: JSON.stringify(change), keepalive: true };
  return (await request(url(`${path(id)}/clips/${clip}`), options)).json();
}

/** @param {number} id @param {number[]} clips @param {number | null} before */
export const moveClips = (id, clips, before) =>
  send("POST", `${path(id)}/clips/move`, { clips, before });

/** @param {number} id @param {number[]} clips */
export const removeClips = (id, clips) => send("POST", `${path(id)}/clips/remove`, { clips });

/** @param {number} id @param {number[]} clips */
export const restoreClips = (id, clips) => send("POST", `${path(id)}/clips/restore`, { clips });
