// A search as an address, and back. Later steps carry their number:
// /?text=boat&concepts=outdoors,-people&example=812:colour,edges&2.text=harbour&2.within=10

import { blankStep, PLAIN, USUAL_FEATURES } from "./query.js";

const PLAIN_NAMES = /** @type {(keyof typeof PLAIN)[]} */ (Object.keys(PLAIN));
const ID_LISTS = /** @type {const} */ (["videos", "more", "less", "seen"]);
const CONCEPT_LISTS = /** @type {const} */ ([
  ["concepts", false],
  ["strict", true],
]);
const FIELD = "field.";

/** @param {URL} address @returns {Query} */
export function queryOf({ searchParams: given }) {
  const byStep = Map.groupBy(given, ([name]) => Number(/^(\d)\./.exec(name)?.[1] ?? 1));
  const steps = [...new Set([1, ...byStep.keys()])].sort().map((n) => {
    const own = (byStep.get(n) ?? []).map(([name, value]) => [name.replace(/^\d\./, ""), value]);
    return stepOf(new URLSearchParams(own));
  });
  return {
    steps,
    fusion: given.get("fusion") || "weighted",
    group_by: given.get("group_by") || "shot",
    fold: given.get("fold") !== "off",
  };
}

/** @param {URLSearchParams} given */
function stepOf(given) {
  const step = blankStep();
  const listed = (/** @type {string} */ name) => given.get(name)?.split(",").filter(Boolean) ?? [];
  for (const name of PLAIN_NAMES) step[name] = given.get(name)?.trim() || PLAIN[name];
  for (const name of ID_LISTS) step[name] = listed(name).map(Number);
  for (const [list, strict] of CONCEPT_LISTS) {
    for (const name of listed(list))
      step.concepts.set(name.replace(/^-/, ""), { wanted: !name.startsWith("-"), strict });
  }
  for (const [expert, weight] of listed("weights").map((pair) => pair.split(":")))
    step.weights.set(expert, Number(weight));
  for (const [name, value] of given) {
    if (name.startsWith(FIELD)) step.fields.push([name.slice(FIELD.length), value]);
    if (name === "example" || name === "upload") step.examples.push(exampleOf(name, value));
  }
  return step;
}

/** @param {"example" | "upload"} source @param {string} text @returns {Example} */
function exampleOf(source, text) {
  const [id, listed] = text.split(":");
  const features = listed ? listed.split(",") : USUAL_FEATURES;
  return source === "upload" ? { upload: id, features } : { shot: Number(id), features };
}

/** @param {Query} query */
export function addressOf({ steps, fusion, group_by, fold }) {
  const given = new URLSearchParams(
    steps.flatMap((step, n) =>
      parametersOf(step, n > 0).map(([name, value]) => [n ? `${n + 1}.${name}` : name, value]),
    ),
  );
  if (fusion !== "weighted") given.set("fusion", fusion);
  if (group_by !== "shot") given.set("group_by", group_by);
  if (!fold) given.set("fold", "off");
  const address = new URL("/", location.href);
  address.search = String(given).replace(/%2C|%3A/g, decodeURIComponent);
  return address;
}

/** @param {Step} step @param {boolean} later Its `within` then stands for it while it is empty. */
function parametersOf(step, later) {
  const plain = PLAIN_NAMES.filter((name) =>
    name === "within" ? later : step[name] !== PLAIN[name],
  );
  const conceptsThat = (/** @type {boolean} */ areStrict) =>
    [...step.concepts]
      .filter(([, { strict }]) => strict === areStrict)
      .map(([name, { wanted }]) => (wanted ? name : `-${name}`));
  return [
    ...plain.map((name) => [name, step[name].trim()]),
    ...CONCEPT_LISTS.map(([list, strict]) => [list, conceptsThat(strict).join()]),
    ...step.examples.map(({ shot, upload, features }) =>
      upload ? ["upload", `${upload}:${features}`] : ["example", `${shot}:${features}`],
    ),
    ...ID_LISTS.map((name) => [name, step[name].join()]),
    ...step.fields.map(([name, value]) => [FIELD + name, value]),
    ["weights", [...step.weights].map((pair) => pair.join(":")).join()],
  ].filter(([, value]) => value);
}
