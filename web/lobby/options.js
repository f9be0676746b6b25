// Match options in words, and as fields. The server gives their defaults, and judges their values.

/** @import { Json } from "../shared/types.js" */
import { h, words } from "../shared/dom.js";

/**
 * @typedef {object} Option
 * @property {string} label
 * @property {[string | number, string][]} [choices]
 * @property {string} [blank] What an empty field means.
 * @property {string} [hint]
 */

/** @type {Record<string, Option>} */
const OPTIONS = {
  clock: { label: "Clock", hint: "seconds a side", blank: "No clock" },
  setup_clock: { label: "Setup clock", hint: "seconds a side to choose a team, or the match is aborted" },
  suite: {
    label: "Cards a hero",
    choices: [
      ["small", "Small suite"],
      ["full", "Full suite"],
    ],
  },
  card_damage: {
    label: "Card damage",
    choices: [
      ["flat", "The card's own"],
      ["attack", "An attack, plus a bonus"],
    ],
  },
  sigil_cost: {
    label: "A sigil costs",
    choices: [
      ["free", "Nothing"],
      ["turn", "The move and the action"],
    ],
  },
  draw: {
    label: "After a turn",
    choices: [
      ["both", "Both sides draw"],
      ["active", "Its side draws"],
    ],
  },
  dead_owner: {
    label: "A dead hero's cards",
    choices: [
      ["no_assist", "Lose their assist"],
      ["locked", "Can't be played"],
    ],
  },
  roster: {
    label: "Draft from",
    choices: [
      [11, "11 heroes"],
      [9, "9 heroes"],
      ["all", "Every hero"],
    ],
  },
  high_ground: { label: "High ground", hint: "by row,column", blank: "None" },
  round_limit: { label: "Round limit" },
  floors: { label: "End at floor", blank: "Endless" },
  tries: { label: "Most battles", blank: "No limit" },
  practice: { label: "Practise only floor", blank: "A whole climb" },
};

/** Its label and its value. @param {string} key @param {unknown} value */
export function optionInWords(key, value) {
  const { label, choices, blank, hint } = optionOf(key);
  const text = choices?.find(([choice]) => choice === value)?.[1] ?? typed(value);
  return [label, text ? `${text}${hint ? ` ${hint}` : ""}` : (blank ?? "")];
}

/** @param {Json} defaults */
export function optionFields(defaults) {
  const fields = Object.entries(defaults).map(([key, usual]) => optionField(key, usual));
  return {
    element: h(
      "div",
      { class: "lobby-fields" },
      fields.map(({ element }) => element),
    ),
    /** @returns {Json} */
    read: () => Object.fromEntries(fields.map(({ key, read }) => [key, read()])),
  };
}

/** @param {string} key @param {unknown} usual */
function optionField(key, usual) {
  const { label, choices, blank, hint } = optionOf(key);
  const isTiles = Array.isArray(usual);
  const input = choices
    ? h(
        "select",
        {},
        choices.map(([value, text]) => h("option", { selected: value === usual }, text)),
      )
    : h("input", {
        value: typed(usual),
        placeholder: blank,
        required: !blank,
        ...(isTiles ? {} : { type: "number", min: 1 }),
      });
  const read = () => {
    if (input instanceof HTMLSelectElement) return choices?.[input.selectedIndex][0];
    if (isTiles) return input.value.trim();
    if (input.value) return input.valueAsNumber;
    return key === "clock" ? "off" : null;
  };
  return { key, read, element: h("label", { class: "field" }, hint ? `${label} (${hint})` : label, input) };
}

/** @param {string} key @returns {Option} */
function optionOf(key) {
  return OPTIONS[key] ?? { label: words(key) };
}

/** As a person would type it. @param {unknown} value */
function typed(value) {
  if (value === null || value === "off") return "";
  return Array.isArray(value) ? value.join(" ") : String(value);
}
