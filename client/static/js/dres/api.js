// The page reaches DRES only through these routes.

import { get, send } from "../api.js";

/**
 * @param {string | null} known
 * @returns {Promise<Omit<DresState, "submissions"> & {submissions: DresSubmission[] | null}>}
 */
export const getState = (known) => get("/dres", { known });

/** @param {string} address @param {string} username @param {string} password */
export const logIn = (address, username, password) =>
  send("PUT", "/dres/session", { address, username, password });

export const logOut = () => send("DELETE", "/dres/session");

/** @returns {Promise<DresEvaluation[]>} */
export const getEvaluations = async () => (await get("/dres/evaluations")).evaluations;

/** @param {string} id */
export const chooseEvaluation = (id) => send("PUT", "/dres/evaluation", { id });

/** @param {Partial<DresState["settings"]>} changes */
export const changeSettings = (changes) => send("PATCH", "/dres/settings", changes);

/** @param {Partial<DresTask["rules"]>} changes */
export const changeRules = (changes) => send("PATCH", "/dres/rules", changes);

/** @param {DresAnswer[]} answers @returns {Promise<DresQueued>} */
export const queueAnswers = (answers) => send("POST", "/dres/submissions", { answers });

/** @param {number[]} submissions @returns {Promise<DresQueued>} */
export const queueAgain = (submissions) =>
  send("POST", "/dres/submissions/resend", { submissions });

/** @param {number[]} submissions @returns {Promise<{submissions: number[]}>} */
export const cancelQueued = (submissions) =>
  send("POST", "/dres/submissions/cancel", { submissions });

/** @param {object} activity */
export const sendLog = (activity) => send("POST", "/dres/logs", activity);
