import { get, request, send, url } from "../api.js";

/** An edit list, a table or chapters. @param {object} asked */
export async function exportList(asked) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(asked);
  const response = await request(url("/exports"), { method: "POST", headers, body });
  const [, name] = (response.headers.get("Content-Disposition") ?? "").split("UTF-8''");
  /** @type {string[]} */
  const notices = JSON.parse(response.headers.get("Vire-Notices") ?? "[]");
  return { file: await response.blob(), name: decodeURIComponent(name), notices };
}

/** @param {object} asked @returns {Promise<Render>} */
export const startRender = (asked) => send("POST", "/renders", asked);

/** @returns {Promise<Render[]>} */
export const getRenders = async () => (await get("/renders")).renders;

/** @param {string} id */
export const discardRender = (id) => send("DELETE", `/renders/${id}`);
