// Which shot each card stands for, and which shots are selected.

/** @type {WeakMap<Element, PlacedShot>} */
const shots = new WeakMap();
/** @type {Map<Element, () => PlacedShot[]>} */
const orders = new Map();
/** In the order of choosing. @type {Map<number, PlacedShot>} */
let selected = new Map();
/** Where a range starts, and what was selected besides. @type {{id: number, others: typeof selected} | undefined} */
let anchor;
/** @type {(() => unknown)[]} */
const listeners = [];

/** @param {Element} card @param {PlacedShot} shot */
export const standsFor = (card, shot) => shots.set(card, shot);

/** @param {Element | null} element A card, or anything in one. */
export function shotOf(element) {
  const card = element?.closest(".card");
  return card ? shots.get(card) : undefined;
}

/** For a list that keeps only some of its cards. @param {Element} list @param {() => PlacedShot[]} all */
export const declareOrder = (list, all) => orders.set(list, all);

/** The shots of the list that an element is in. @param {Element} element */
function shotsAround(element) {
  for (const [list, all] of orders) if (list.contains(element)) return all();
  const cards = element.closest("#columns, main > *")?.querySelectorAll(".card") ?? [];
  return [...cards].flatMap((card) => shots.get(card) ?? []);
}

export const selection = () => [...selected.values()];

/** @param {PlacedShot} shot */
export const isSelected = ({ id }) => selected.has(id);

/** @param {() => unknown} listener */
export const onSelection = (listener) => listeners.push(listener);

function changed() {
  for (const listener of listeners) listener();
}

/** @param {PlacedShot} shot */
export function toggle(shot) {
  if (!selected.delete(shot.id)) selected.set(shot.id, shot);
  anchor = selected.has(shot.id) ? { id: shot.id, others: new Map(selected) } : undefined;
  changed();
}

/** Selects from the shot last chosen, or else from `from`, to a card. @param {Element} card @param {PlacedShot} [from] */
export function extendTo(card, from = shotOf(card)) {
  const all = shotsAround(card);
  const indexOf = (/** @type {number=} */ id) => all.findIndex((shot) => shot.id === id);
  if (from && indexOf(anchor?.id) < 0) anchor = { id: from.id, others: new Map(selected) };
  const ends = [indexOf(anchor?.id), indexOf(shotOf(card)?.id)].filter((index) => index >= 0);
  selected = new Map(anchor?.others);
  for (const shot of all.slice(Math.min(...ends), Math.max(...ends) + 1))
    selected.set(shot.id, shot);
  changed();
}

/** @param {Element} card Any of the list. */
export function selectAll(card) {
  for (const shot of shotsAround(card)) selected.set(shot.id, shot);
  anchor = undefined;
  changed();
}

export function clearSelection() {
  anchor = undefined;
  if (!selected.size) return;
  selected.clear();
  changed();
}
