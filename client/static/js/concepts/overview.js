// Every concept by group, each leading to a search.

import { may } from "../allowed.js";
import { byId, fill, icon, make, part } from "../dom.js";
import { count } from "../format.js";
import { pageOf, searchBy, taughtIn } from "./api.js";
import { teachWith } from "./teach.js";

const GROUPS = { paper: "Classic", camera: "Camera", sound: "Sound", picture: "Picture" };

const filter = byId("concept-filter", HTMLInputElement);
/** @type {ConceptListing} */
let listing;

/** @param {ConceptListing} current */
export function showOverview(current) {
  listing = current;
  const wanted = filter.value.trim().toLowerCase().replace(/\s+/g, "-");
  const concepts = listing.concepts.filter(({ name }) => name.includes(wanted));
  const tiles = taughtIn({ ...listing, concepts }).map(tile);
  const sections = Object.entries(GROUPS).map(([group, title]) => {
    const names = concepts.filter((each) => each.group === group).map(({ name }) => name);
    const links = names.toSorted().map(searchLink);
    return links.length > 0 && section(title, make("ul", { class: "concept-names" }, ...links));
  });
  const taught = tiles.length ? make("ul", { class: "concept-tiles" }, ...tiles) : invitation();
  const shown = tiles.length > 0 || (may("owner") && (!wanted || !concepts.length));
  fill(part("concept-groups"), shown && section("Taught", taught), ...sections);
}

/** @param {string} title @param {Element} content */
const section = (title, content) =>
  make("section", {}, make("h2", { class: "heading" }, title), content);

/** @param {string} name */
const searchLink = (name) =>
  make("li", {}, make("a", { class: "button", href: searchBy(name) }, name.replaceAll("-", " ")));

function invitation() {
  const advice = filter.value.trim()
    ? "No concept has that name. Teach it from a description or a few examples."
    : "Teach your logo, a place or applause: describe it, or select a few shots in any search.";
  const start = { type: "button", class: "primary", onclick: () => teachWith([]) };
  const button = make("button", start, "Teach a concept");
  return make("p", { class: "concept-invitation" }, advice, button);
}

/** @param {TaughtConcept} concept */
function tile({ name, title, sense, thumbnail, example_count }) {
  const symbol = sense === "sound" ? "sound" : "concept";
  const cover = thumbnail
    ? make("img", { src: thumbnail, alt: "", loading: "lazy" })
    : icon(symbol);
  const basis = example_count ? count(example_count, "example") : "Described";
  const facts = sense === "sound" ? `Heard, ${basis}` : basis;
  const page = { class: "frame", href: pageOf(name).href, "aria-label": `${title}: ${facts}` };
  const search = {
    class: "button quiet square",
    href: searchBy(name),
    title: `Search by ${title}`,
  };
  return make(
    "li",
    { class: "card" },
    make("a", page, cover, make("span", { class: "badge" }, facts)),
    make("div", {}, make("h3", { dir: "auto" }, title), make("a", search, icon("search"))),
  );
}

filter.addEventListener("input", () => showOverview(listing));
