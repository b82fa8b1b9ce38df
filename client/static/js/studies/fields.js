// The controls of the plan's form. Each writes what is typed straight into the plan.

import { icon, make } from "../dom.js";

/** @import { Child } from "../dom.js" */
/** @typedef {Parameters<typeof make>[1]} Attributes */

/** @param {string} text @param {string | RegExp} separator */
export const listed = (text, separator) =>
  text
    .split(separator)
    .map((each) => each.trim())
    .filter(Boolean);

/** @param {unknown} value @param {(text: string) => unknown} keep @param {Attributes} [more] */
export function line(value, keep, more) {
  const input = make("input", { type: "text", value: `${value ?? ""}`, ...more });
  input.addEventListener("input", () => keep(input.value));
  return input;
}

/** @param {string} value @param {number} rows @param {(text: string) => unknown} keep */
export function lines(value, rows, keep) {
  const area = make("textarea", { rows, dir: "auto" }, value);
  area.addEventListener("input", () => keep(area.value));
  return area;
}

/**
 * @param {[string, string][]} options Values and their names. @param {string} value
 * @param {(value: string) => unknown} keep @param {Attributes} [more]
 */
export function choice(options, value, keep, more) {
  const own = options.map(([each, name]) =>
    make("option", { value: each, selected: each === value }, name),
  );
  const select = make("select", more, ...own);
  select.addEventListener("input", () => keep(select.value));
  return select;
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} keep */
export function check(label, checked, keep) {
  const box = make("input", { type: "checkbox", checked });
  box.addEventListener("input", () => keep(box.checked));
  return make("label", { class: "study-check" }, box, label);
}

/** @param {string} label @param {Child} control @param {string} [hint] */
export const labelled = (label, control, hint) =>
  make(
    "label",
    { class: "labelled" },
    label,
    control,
    hint && make("span", { class: "hint" }, hint),
  );

/** @param {Child[]} children */
export const row = (...children) => make("div", { class: "study-row" }, ...children);

/** @param {string} title @param {Child[]} children */
export const group = (title, ...children) =>
  make("fieldset", {}, make("legend", { class: "heading" }, title), ...children);

/**
 * A list whose items can be added and removed. The form hears of both as an input.
 * @template Item
 * @param {string} title @param {string} noun @param {Item[]} items @param {() => Item} fresh
 * @param {(item: Item, remover: Element) => Child[]} controls
 */
export function editableList(title, noun, items, fresh, controls) {
  const adder = make("button", { type: "button", onclick: add }, icon("plus"), `Add a ${noun}`);
  const whole = group(title, ...items.map(boxOf), adder);

  /** @param {Item} item */
  function boxOf(item) {
    const label = `Remove the ${noun}`;
    const look = { type: "button", class: "quiet square", title: label, "aria-label": label };
    const remover = make("button", { ...look, onclick: remove }, icon("close"));
    const box = make("fieldset", { class: "study-item" }, ...controls(item, remover));

    function remove() {
      items.splice(items.indexOf(item), 1);
      box.remove();
      settle(adder);
    }
    return box;
  }

  function add() {
    const item = fresh();
    const box = boxOf(item);
    items.push(item);
    adder.before(box);
    settle(box.querySelector("input"));
  }

  /** @param {HTMLElement | null} focused */
  function settle(focused) {
    focused?.focus();
    whole.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return whole;
}
