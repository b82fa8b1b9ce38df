// Elements are built here and never from markup, so that names and transcripts stay text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * A function becomes a listener; `true` an empty attribute; `false` and null none.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} attributes
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child != null));
}

/**
 * As `fill`, and the focus passes to the control that takes the place of the one that had it.
 * @param {Element} element @param {Child[]} children
 */
export function refill(element, ...children) {
  const controlsOf = (/** @type {Element | null} */ parent) =>
    [...(parent?.querySelectorAll("button, input") ?? [])].filter((each) => each.checkVisibility());
  const place = element.matches(":focus-within")
    ? controlsOf(element).indexOf(/** @type {Element} */ (document.activeElement))
    : -1;
  fill(element, ...children);
  if (place < 0) return;
  const heir =
    controlsOf(element)[place] ??
    controlsOf(element).at(-1) ??
    controlsOf(element.parentElement)[0];
  if (heir instanceof HTMLElement) heir.focus();
}

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`The page has no ${kind.name} #${id}.`);
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

export const topDialog = () =>
  document.activeElement?.closest("dialog:modal") ??
  [...document.querySelectorAll("dialog:modal")].at(-1);

/** @param {string} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS("http://www.w3.org/2000/svg", "use");
  use.setAttribute("href", `#icon-${name}`);
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/**
 * What fills a view that has nothing else to show.
 * @param {string} symbol @param {string} title @param {string} advice @param {Child[]} more
 */
export function notice(symbol, title, advice, ...more) {
  const text = [make("h2", {}, title), make("p", {}, advice)];
  return make("div", { class: "notice" }, icon(symbol), ...text, ...more);
}

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} title @param {unknown} error @param {() => unknown} retry */
export function failure(title, error, retry) {
  const again = make("button", { type: "button", onclick: retry }, "Try again");
  const element = notice("warning", title, causeOf(error), again);
  element.role = "alert";
  return element;
}
