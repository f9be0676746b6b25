// Checks a line against the JSON Schema of the model that `tactics replay` reads it with.

import { Fault, quoted } from "web/checker/fault.js";
import { lookUp } from "web/shared/lookup.js";

/** `tactics checker` writes these into the page. */
const FORMATS = JSON.parse(document.getElementById("formats")?.textContent ?? "");
/** By name. @type {Record<string, Json>} */
const MODELS = FORMATS.models;
/** The values that this release knows, by their key in a first line. @type {Record<string, unknown[]>} */
export const KNOWN = FORMATS.known;
/** The types of line from whose reason a name can be erased. @type {string[]} */
export const WITH_A_REASON = FORMATS.with_a_reason;

/** @param {"full" | "seat" | "season"} log @param {Json} line */
export function checkLine(log, line) {
  const model = typeof line.type === "string" && lookUp(FORMATS.lines[log], line.type);
  if (!model) throw new Fault("unreadable", `There is no type of line called ${quoted(line.type)}.`);
  const { signature: _, ...unsigned } = line; // the chain checks that
  checkModel(model, unsigned);
}

/**
 * @param {string} model
 * @param {unknown} value
 * @param {import("web/checker/fault.js").Verdict} verdict What a mismatch means.
 */
export function checkModel(model, value, verdict = "unreadable") {
  const fault = mismatch(MODELS[model], value, "");
  if (fault) throw new Fault(verdict, fault);
}

/** @param {string} model @param {unknown} value */
export function fits(model, value) {
  return !mismatch(MODELS[model], value, "");
}

/** @param {unknown} value @returns {value is Json} */
export function isObject(value) {
  return typeOf(value) === "object";
}

/** @param {unknown} value */
function typeOf(value) {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return typeof value === "number" ? "integer" : typeof value;
}

/**
 * @param {Json} schema
 * @param {any} value
 * @param {string} path
 * @returns {string | undefined}
 */
function mismatch(schema, value, path) {
  if (schema.$ref) return mismatch(MODELS[schema.$ref], value, path);
  if (schema.anyOf) {
    const faults = schema.anyOf.map((/** @type {Json} */ each) => mismatch(each, value, path));
    return faults.every(Boolean) ? faults[0] : undefined;
  }
  if (!isAllowed(schema, value)) return `${path ? `Its ${path}` : "It"} can't be ${quoted(value)}.`;
  if (schema.type === "object") return keyMismatch(schema, value, path && `${path}.`);
  if (schema.type !== "array") return undefined;
  for (const [index, item] of value.entries()) {
    const fault = mismatch(schema.items, item, `${path}[${index}]`);
    if (fault) return fault;
  }
}

/** @param {Json} schema @param {Json} value @param {string} prefix */
function keyMismatch({ properties, required = [], additionalProperties: others = true }, value, prefix) {
  if (!properties && others === true) return undefined;
  for (const key of Object.keys(value)) {
    const inner = lookUp(properties, key) ?? others;
    if (!inner) return `It has an unknown key, ${quoted(prefix + key)}.`;
    const fault = inner !== true && mismatch(inner, value[key], prefix + key);
    if (fault) return fault;
  }
  const missing = required.find((/** @type {string} */ key) => !Object.hasOwn(value, key));
  return missing && `Its ${prefix}${missing} is missing.`;
}

/** @param {Json} schema @param {any} value */
function isAllowed(schema, value) {
  if (schema.type && schema.type !== typeOf(value)) return false;
  const choices = "const" in schema ? [schema.const] : schema.enum;
  if (choices) return choices.includes(value);
  if (schema.pattern) return RegExp(schema.pattern).test(value);
  const least = schema.minimum ?? schema.minLength ?? schema.minItems ?? -Infinity;
  const most =
    schema.maximum ?? schema.maxLength ?? schema.maxItems ?? (schema.exclusiveMaximum ?? Infinity) - 1;
  if (least === -Infinity && most === Infinity) return true;
  const size = schema.type === "integer" ? value : [...value].length;
  return least <= size && size <= most;
}
