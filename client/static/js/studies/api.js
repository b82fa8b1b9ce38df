import { get, send, sendFile, url } from "../api.js";

/** @returns {Promise<StudySummary[]>} */
export const listStudies = async () => (await get("/studies")).studies;

/** @param {string} id @returns {Promise<PlannedStudy>} */
export const getStudy = (id) => get(`/studies/${encodeURIComponent(id)}`);

/** @returns {Promise<StudyChoices>} */
export const getChoices = () => get("/studies/choices");

/** @param {number | undefined} id @param {StudyPlan} plan @returns {Promise<PlannedStudy>} */
export const saveStudy = (id, plan) =>
  id ? send("PUT", `/studies/${id}`, plan) : send("POST", "/studies", plan);

/** @param {number} id @param {"start" | "end"} turn */
export const turnStudy = (id, turn) => send("POST", `/studies/${id}/${turn}`);

/** @param {number} id */
export const deleteStudy = (id) => send("DELETE", `/studies/${id}`);

/** @param {StudyPlan} plan @returns {Promise<StudyPreview>} */
export const previewPlan = (plan) => send("POST", "/studies/preview", plan);

/** @param {number} id @returns {Promise<StudyPreview>} */
export const getAssignment = (id) => get(`/studies/${id}/assignment`);

/** @param {File} file @returns {Promise<StudyPlan>} */
export const readPlan = (file) => sendFile("POST", "/studies/read", file);

/** @param {StudyPlan} plan @returns {Promise<string>} */
export const writePlan = async (plan) => (await send("POST", "/studies/write", plan)).yaml;

/** @param {number} id @returns {Promise<SeatProgress[]>} */
export const getProgress = async (id) => (await get(`/studies/${id}/participants`)).participants;

/** @param {number} id @param {number} seat */
export const reissueLink = (id, seat) => send("POST", `/studies/${id}/participants/${seat}/link`);

/** @param {number} id @param {number} seat */
export const eraseParticipant = (id, seat) => send("DELETE", `/studies/${id}/participants/${seat}`);

/** @param {number} id @param {string} format */
export const logUrl = (id, format) => url(`/studies/${id}/log.${format}`);

/** @returns {Promise<{login: boolean, addresses: string[]}>} */
export const getReach = () => get("/me");

/** @returns {Promise<{id: number, name: string}[]>} */
export const getTopicSets = async () => (await get("/topic-sets")).sets;

/** @param {number} id @returns {Promise<{id: string, text: string}[]>} */
export const getTopics = async (id) => (await get(`/topic-sets/${id}`)).topics;
