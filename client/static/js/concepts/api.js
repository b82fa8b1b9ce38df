// The routes of concepts, and the addresses of their pages.

import { get, request, send, sendFile, url } from "../api.js";
import { uploadFile } from "../uploads.js";

/** @param {string} name */
const path = (name) => `/concepts/${encodeURIComponent(name)}`;

/** @template Answer @param {Answer} answer */
function announced(answer) {
  document.dispatchEvent(new Event("concepts-changed"));
  return answer;
}

/** @returns {Promise<ConceptListing>} */
export const listConcepts = () => get("/concepts");

/** @param {ConceptListing} listing */
export const taughtIn = ({ concepts }) => concepts.filter((concept) => concept.group === "taught");

/** @param {string} name @returns {Promise<ConceptInFull>} */
export const getConcept = (name) => get(path(name));

/** @param {ConceptChanges} concept @returns {Promise<ConceptInFull>} */
export const createConcept = (concept) => send("POST", "/concepts", concept).then(announced);

/** @param {string} name @param {ConceptChanges} changes @returns {Promise<ConceptInFull>} */
export const changeConcept = (name, changes) => send("PATCH", path(name), changes).then(announced);

/** @param {string} name */
export const deleteConcept = (name) => send("DELETE", path(name)).then(announced);

/** @param {string} name */
export const exportUrl = (name) => url(`${path(name)}/export`);

/** @param {string} name */
export const exportConcept = async (name) => (await request(exportUrl(name))).blob();

/**
 * @param {Blob} file @param {string | null} name @param {boolean} replace
 * @returns {Promise<ConceptInFull>}
 */
export const importConcept = (file, name, replace) =>
  sendFile("POST", "/concepts/import", file, { name, replace: String(replace) }).then(announced);

/** @param {Blob[]} files @returns {Promise<ConceptSource[]>} */
export const uploadAll = (files) =>
  Promise.all(files.map(async (file) => ({ upload: (await uploadFile(file)).id })));

/** @param {string} name */
export const pageOf = (name) =>
  new URL(`/concepts?${new URLSearchParams({ name })}`, location.href);

/** @param {string} name */
export const searchBy = (name) => `/?${new URLSearchParams({ concepts: name })}`;
