// A search as an address, and back: /?text=boat&concepts=outdoors,-people&example=812:colour,edges

export const FEATURES = ["meaning", "colour", "edges", "motion"];
export const USUAL_FEATURES = ["meaning", "colour", "edges"];

/** The fields that hold one string, with their defaults. */
export const PLAIN_FIELDS = /** @type {const} */ ([
  ["text", ""],
  ["picture", ""],
  ["words", ""],
  ["words_in", "all"],
  ["fusion", "weighted"],
  ["group_by", "shot"],
]);

/** @param {URL} address */
export function queryOf({ searchParams: given }) {
  /** @type {Query} */
  const query = { concepts: {}, examples: given.getAll("example").map(exampleOf) };
  for (const [name, usual] of PLAIN_FIELDS) query[name] = given.get(name)?.trim() || usual;
  for (const name of given.get("concepts")?.split(",").filter(Boolean) ?? []) {
    query.concepts[name.replace(/^-/, "")] = name.startsWith("-") ? 0 : 1;
  }
  return query;
}

/** @param {string} text @returns {Example} */
function exampleOf(text) {
  const [shot, features] = text.split(":");
  return { shot: Number(shot), features: features ? features.split(",") : USUAL_FEATURES };
}

/** @param {Query} query */
export function addressOf(query) {
  const given = new URLSearchParams();
  for (const [name, usual] of PLAIN_FIELDS) {
    const value = query[name]?.trim();
    if (value && value !== usual) given.set(name, value);
  }
  const concepts = Object.entries(query.concepts).map(([name, on]) => (on ? name : `-${name}`));
  if (concepts.length) given.set("concepts", concepts.join());
  for (const { shot, features } of query.examples) given.append("example", `${shot}:${features}`);
  const address = new URL("/", location.href);
  address.search = String(given).replace(/%2C|%3A/g, decodeURIComponent);
  return address;
}

/** How many things it asks for besides the one box. @param {Query} query */
export const refinements = ({ picture, words, concepts, examples }) =>
  [picture, words].filter(Boolean).length + Object.keys(concepts).length + examples.length;

/** @param {Query} query */
export const asksForSomething = (query) => Boolean(query.text) || refinements(query) > 0;
