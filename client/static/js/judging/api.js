import { get, send, sendFile, url } from "../api.js";

/** @param {string} study */
const at = (study) => `/studies/${encodeURIComponent(study)}`;

/** @param {string} study @returns {Promise<JudgingProgress>} */
export const getProgress = (study) => get(`${at(study)}/judging`);

/** @param {string} study @param {string} topic @returns {Promise<Pool>} */
export const getPool = (study, topic) => get(`${at(study)}/pool`, { topic });

/**
 * @param {string} study @param {string} topic @param {PooledShot} shot
 * @param {boolean | null} relevant @returns {Promise<Judged>}
 */
export const putVerdict = (study, topic, { video, time }, relevant) =>
  send("PUT", `${at(study)}/verdict`, { topic, video: video.id, time, relevant });

/** @param {string} study @param {File} file @param {boolean} overrule @returns {Promise<QrelsOutcome>} */
export const sendQrels = (study, file, overrule) =>
  sendFile("POST", `${at(study)}/qrels`, file, { overrule: String(overrule) });

/** @param {string} study */
export const forgetQrels = (study) => send("DELETE", `${at(study)}/qrels`);

/** @param {string} study */
export const qrelsUrl = (study) => url(`${at(study)}/qrels`);
