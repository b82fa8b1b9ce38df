import { may } from "../allowed.js";
import { get, send, sendFile } from "../api.js";

export const mayEdit = may("owner");

/** @param {number} id @returns {Promise<VideoStages>} */
export const getStages = (id) => get(`/videos/${id}/stages`);

/** @param {number} id @returns {Promise<Transcript>} */
export const getTranscript = (id) => get(`/videos/${id}/transcript`);

/** @param {number} id @returns {Promise<Footage>} */
export async function getFootage(id) {
  const [video, timeline, transcript, written, { concepts }] = await Promise.all([
    get(`/videos/${id}`),
    get(`/videos/${id}/shots`),
    getTranscript(id),
    get(`/videos/${id}/transcript`, { source: "screen-text" }),
    get(`/videos/${id}/concepts`),
  ]);
  /** @type {PlacedShot[]} */
  const shots = timeline.shots.map((/** @type {Shot} */ shot) => ({ ...shot, video }));
  const groups = [...Map.groupBy(shots, ({ scene }) => scene).values()];
  // As in exports, a transition belongs to the scene before it.
  const scenes = groups.map((own, n) => ({
    number: n + 1,
    start: n ? own[0].start : 0,
    end: groups[n + 1]?.[0].start ?? video.duration,
    shots: own,
  }));
  return { video, shots, scenes, transcript, written: written.segments, concepts };
}

/** @param {number} id @param {Transcript | File} transcript */
export function putTranscript(id, transcript) {
  const path = `/videos/${id}/transcript`;
  return transcript instanceof File
    ? sendFile("PUT", path, transcript)
    : send("PUT", path, transcript);
}

/** @param {number} id */
export const restoreTranscript = (id) => send("DELETE", `/videos/${id}/transcript`);

/** @param {number} id @param {string} name @param {string | null} value @returns {Promise<CatalogueEntry>} */
export const setField = (id, name, value) =>
  send(
    "PATCH",
    `/videos/${id}/catalogue`,
    name === "external_id" ? { external_id: value } : { fields: { [name]: value } },
  );

/** @returns {Promise<{name: string}[]>} */
export const getFieldsInUse = async () => (await get("/catalogue/fields")).fields;
