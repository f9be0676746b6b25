// Match options, as text and as form fields that are built from the game's JSON Schema.

import { field, select } from "web/lobby/layout.js";
import { div, h, humanize } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";

/** @typedef {{input: HTMLInputElement | HTMLSelectElement, read: () => unknown}} Control */

const TOO_LARGE = "That number is too large.";
const CLOCK = { type: "integer", minimum: 1, nullable: true };
const INCREMENT = { ...CLOCK, minimum: 0 };

/** Returns its label and its value. @param {Game} game @param {string} key @param {unknown} value */
export function describeOption(game, key, value, isInSeason = false) {
  const wording = wordingOf(game, key, isInSeason);
  const { label, choices, blank, hint, asText = typed } = wording ?? { label: humanize(key) };
  const isOff = key === "clock" && value === "off";
  const text = choices?.find(([choice]) => choice === value)?.[1] ?? (isOff ? "" : asText(value));
  return [label, text ? `${text}${hint ? ` ${hint}` : ""}` : (blank ?? "None")];
}

/** What players do while the setup clock runs. @param {Game} game */
export function setupTask(game) {
  return game.setupTask ?? "set up";
}

/** @param {Game} game @param {Json} listing The game's entry in `GET /api/games`. */
export function optionFields(game, { options: { clock, ...defaults }, options_schema: schema }) {
  // A game leaves an option out of its defaults to keep it off the form, unless it can't start without it.
  const offered = [...Object.keys(defaults), ...(schema.required ?? [])];
  const keys = new Set([
    ...Object.keys(schema.properties).filter((key) => offered.includes(key)),
    ...offered,
  ]);
  const fields = [...keys].map((key) =>
    optionField(game, key, simplified(lookUp(schema.properties, key) ?? {}, schema), lookUp(defaults, key)),
  );
  const clockField = optionField(game, "clock", CLOCK, clock === "off" ? null : clock);
  const increment = optionField(game, "increment", INCREMENT, null);
  /** @returns {Json} */
  const readOwn = () => Object.fromEntries(fields.map(({ key, read }) => [key, read()]));
  return {
    element: div(
      "lobby-fields",
      [...fields, clockField, increment].map(({ element }) => element),
    ),
    areValid: () => fields.every(({ input }) => input.validity.valid),
    /** The game's own options. */
    readOwn,
    read: () => ({ ...readOwn(), clock: clockField.read() ?? "off", increment: increment.read() ?? "off" }),
  };
}

/** @param {Game} game @param {string} key @param {Json} schema @param {unknown} initial */
function optionField(game, key, schema, initial) {
  const wording = wordingOf(game, key);
  const { input, read } = control(schema, wording, initial);
  const label = wording?.hint ? `${wording.label} (${wording.hint})` : (wording?.label ?? humanize(key));
  const about = wording ? "" : [schema.description, rangeOf(input)].filter(Boolean).join(" ");
  const hint = about && h("small", { class: "dim", id: `about-${key}` }, about);
  if (hint) input.setAttribute("aria-describedby", hint.id);
  input.dataset.option = key;
  const element =
    input.type === "checkbox"
      ? div("lobby-field", h("label", { class: "lobby-switch" }, input, label), hint || null)
      : field(label, input, hint || null);
  return { key, input, read, element };
}

/** @param {Json} schema @param {OptionLabel | undefined} wording @param {unknown} initial @returns {Control} */
function control(schema, wording, initial) {
  const { nullable = false, type } = schema;
  const placeholder = wording?.blank ?? (nullable ? "None" : null);
  const choices = wording?.choices ?? choicesOf(schema);
  if (choices) {
    const chosen = choices.findIndex(([value]) => value === initial);
    const texts = choices.map(([, text], index) => /** @type {[number, string]} */ ([index, text]));
    const input = select(texts, chosen);
    return { input, read: () => choices[input.selectedIndex][0] };
  }
  if (type === "boolean") {
    const input = h("input", { type: "checkbox", checked: initial === true });
    return { input, read: () => input.checked };
  }
  if (type === "integer" || type === "number") {
    const input = h("input", { type: "number", value: initial, placeholder, ...bounds(schema) });
    input.required = !nullable;
    input.addEventListener("input", () =>
      input.setCustomValidity(Math.abs(input.valueAsNumber) > Number.MAX_SAFE_INTEGER ? TOO_LARGE : ""),
    );
    return { input, read: () => (input.value ? input.valueAsNumber : null) };
  }
  if (wording?.asText) {
    const input = h("input", { value: wording.asText(initial), placeholder });
    return { input, read: () => input.value.trim() };
  }
  if (type === "string") {
    const limits = { minlength: schema.minLength, maxlength: schema.maxLength };
    const input = h("input", { value: initial, placeholder, ...limits });
    input.required = !nullable && schema.minLength > 0;
    return { input, read: () => input.value || (nullable ? null : "") };
  }
  return jsonControl(initial, nullable, placeholder);
}

/** For a list, an object, or a choice of types. @param {unknown} initial @param {boolean} nullable @param {string | null} placeholder */
function jsonControl(initial, nullable, placeholder) {
  const value = initial === null ? "" : JSON.stringify(initial);
  const input = h("input", { value, placeholder, required: !nullable, spellcheck: "false" });
  const read = () => JSON.parse(input.value || "null");
  input.addEventListener("input", () => {
    try {
      read();
      input.setCustomValidity("");
    } catch {
      input.setCustomValidity('Write it as JSON, such as [1, 2] or "text".');
    }
  });
  return { input, read };
}

/** @param {Json} schema @returns {[unknown, string][] | undefined} */
function choicesOf({ enum: values, type, nullable }) {
  const listed = values ?? (type === "boolean" && nullable ? [true, false] : undefined);
  const all = listed && (nullable ? [null, ...listed] : listed);
  return all?.map((/** @type {unknown} */ value) => [value, humanize(typed(value) || "none")]);
}

/** @param {Json} schema */
function bounds({ type, minimum, maximum, exclusiveMinimum: above, exclusiveMaximum: below, multipleOf }) {
  if (type === "number") return { min: minimum ?? above, max: maximum ?? below, step: "any" };
  const step = multipleOf ?? 1;
  const least = minimum ?? (above === undefined ? undefined : above + 1);
  const max = maximum ?? (below === undefined ? undefined : below - 1);
  return { min: least && Math.ceil(least / step) * step, max, step }; // a browser counts steps from `min`
}

/** @param {HTMLInputElement | HTMLSelectElement} input */
function rangeOf(input) {
  return input instanceof HTMLInputElement && input.min && input.max && `From ${input.min} to ${input.max}.`;
}

/** Follows references, and turns a union with null into `nullable`. @param {Json} schema @param {Json} root @returns {Json} */
function simplified({ $ref, anyOf, ...schema }, root) {
  if ($ref) return { ...simplified(root.$defs[$ref.split("/").at(-1)], root), description: null, ...schema };
  if ("const" in schema) return { ...schema, enum: [schema.const] };
  if (!anyOf) return schema;
  /** @type {Json[]} */
  const others = anyOf.filter((/** @type {Json} */ { type }) => type !== "null");
  const nullable = others.length < anyOf.length;
  // Only a lone alternative is followed, since a union can refer to itself.
  if (others.length === 1) return { ...simplified(others[0], root), ...schema, nullable };
  const values = others.map((each) => ("const" in each ? [each.const] : each.enum));
  return { ...schema, nullable, ...(values.every(Boolean) && { enum: values.flat() }) };
}

/** @param {Game} game @param {string} key @returns {OptionLabel | undefined} */
function wordingOf(game, key, isInSeason = false) {
  if (key === "clock") return { label: "Clock", hint: "seconds a side", blank: "No clock" };
  if (key === "increment") return { label: "Increment", hint: "seconds a turn", blank: "None" };
  if (key !== "setup_clock") return lookUp(game.options, key);
  const penalty = isInSeason ? "forfeit" : "the match is aborted";
  return { label: "Setup clock", hint: `seconds a side to ${setupTask(game)}, or ${penalty}` };
}

/** @param {unknown} value @returns {string} */
function typed(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return value.map(typed).join(", ");
  if (value === null) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
