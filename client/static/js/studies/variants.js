// The part of the form that switches levels and tools.

import { fill, make } from "../dom.js";
import { check, choice, editableList, labelled, line, listed, row } from "./fields.js";

/** @type {[string, string][]} */
const PRESETS = [
  ["A", "A: the paper’s tools, without words"],
  ["B", "B: the paper’s tools, with words"],
  ["full", "The full system"],
];
/** @type {[string, string][]} */
const FUSIONS = [
  ["", "As in the preset"],
  ["borda", "The paper’s Borda count"],
  ["weighted", "Weighted"],
];

/** @param {StudyPlan} plan @param {StudyChoices} choices */
export function variantFields({ variants }, choices) {
  function fresh() {
    const taken = variants.some(({ name }) => name === "full");
    const name = taken ? `variant ${variants.length + 1}` : "full";
    return { name, preset: "full", enable: [], disable: [], fusion: null, concepts: [] };
  }
  return editableList("Variants", "variant", variants, fresh, (variant, remover) =>
    controls(variant, variants, remover, choices),
  );
}

/**
 * @param {PlannedVariant} variant @param {PlannedVariant[]} all @param {Element} remover
 * @param {StudyChoices} choices
 */
function controls(variant, all, remover, choices) {
  const [summary, switches] = [make("summary"), make("div", { class: "study-switches" })];
  const set = (/** @type {Partial<PlannedVariant>} */ change) => Object.assign(variant, change);
  const describe = () => fill(summary, `Tools: ${switchedOn(variant, choices).join(", ")}`);

  /** @param {string} name @param {boolean} wanted */
  function turn(name, wanted) {
    const others = switchedOn(variant, choices).filter((each) => each !== name);
    const [on, preset] = [wanted ? [...others, name] : others, choices.presets[variant.preset]];
    variant.enable = on.filter((each) => !preset.includes(each));
    variant.disable = preset.filter((each) => !on.includes(each));
    describe();
  }

  function paint() {
    const on = switchedOn(variant, choices);
    const boxes = Object.entries(choices.switches).map(([name, label]) =>
      check(label, on.includes(name), (wanted) => turn(name, wanted)),
    );
    fill(switches, ...boxes);
    describe();
  }

  /** @param {string} preset */
  function choosePreset(preset) {
    // Or the report would call the full system B.
    if (variant.name === variant.preset && all.every((other) => other.name !== preset))
      name.value = variant.name = preset;
    set({ preset, enable: [], disable: [] });
    paint();
  }

  paint();
  const name = line(variant.name, (name) => set({ name }), { "aria-label": "Variant’s name" });
  const preset = choice(PRESETS, variant.preset, choosePreset, { "aria-label": "Preset" });
  const fusion = choice(FUSIONS, variant.fusion ?? "", (each) => set({ fusion: each || null }));
  const concepts = line(variant.concepts.join(", "), (t) => set({ concepts: listed(t, ",") }), {
    placeholder: "As in the preset",
  });
  const rest = row(labelled("Fusion", fusion), labelled("Concepts", concepts));
  return [row(name, preset, remover), make("details", {}, summary, switches, rest)];
}

/** @param {PlannedVariant} variant @param {StudyChoices} choices */
function switchedOn({ preset, enable, disable }, { switches, levels, presets }) {
  const [on, off] = [enable, disable].map((names) => names.flatMap((name) => levels[name] ?? name));
  return Object.keys(switches).filter((name) =>
    on.includes(name)
      ? !disable.includes(name)
      : presets[preset].includes(name) && !off.includes(name),
  );
}
