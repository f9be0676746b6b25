// Match options, as text and as form fields.

import { field, select } from "web/lobby/layout.js";
import { div, h, humanize } from "web/shared/dom.js";

/** Every game has these. @type {Record<string, OptionLabel>} */
const OPTIONS = {
  clock: { label: "Clock", hint: "seconds a side", blank: "No clock" },
  setup_clock: { label: "Setup clock", hint: "seconds a side to choose a team, or the match is aborted" },
};

/** Returns its label and its value. @param {Game} game @param {string} key @param {unknown} value */
export function describeOption(game, key, value) {
  const { label, choices, blank, hint } = optionOf(game, key);
  const text = choices?.find(([choice]) => choice === value)?.[1] ?? asTyped(value);
  return [label, text ? `${text}${hint ? ` ${hint}` : ""}` : (blank ?? "")];
}

/** @param {Game} game @param {Json} defaults */
export function optionFields(game, defaults) {
  const fields = Object.entries(defaults).map(([key, initial]) => optionField(game, key, initial));
  const elements = fields.map(({ element }) => element);
  return {
    element: div("lobby-fields", elements),
    /** @returns {Json} */
    read: () => Object.fromEntries(fields.map(({ key, read }) => [key, read()])),
  };
}

/** @param {Game} game @param {string} key @param {unknown} initial */
function optionField(game, key, initial) {
  const { label, choices, blank, hint } = optionOf(game, key);
  const isList = Array.isArray(initial);
  const input = choices
    ? select(choices, initial)
    : h("input", {
        value: asTyped(initial),
        placeholder: blank,
        required: !blank,
        ...(isList ? {} : { type: "number", min: 1 }),
      });
  const read = () => {
    if (input instanceof HTMLSelectElement) return choices?.[input.selectedIndex][0];
    if (isList) return input.value.trim();
    if (input.value) return input.valueAsNumber;
    return key === "clock" ? "off" : null;
  };
  return { key, read, element: field(hint ? `${label} (${hint})` : label, input) };
}

/** @param {Game} game @param {string} key @returns {OptionLabel} */
function optionOf({ options }, key) {
  return options?.[key] ?? OPTIONS[key] ?? { label: humanize(key) };
}

/** As a person would type it. @param {unknown} value */
function asTyped(value) {
  if (value === null || value === "off") return "";
  return Array.isArray(value) ? value.join(" ") : String(value);
}
