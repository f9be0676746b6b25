// JSON values in words.

/** @param {unknown} value @returns {value is Json} */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {unknown} value */
export function isScalar(value) {
  return typeof value !== "object" || value === null;
}

/** @param {unknown} value @param {boolean} [isNested] @returns {string} */
export function inWords(value, isNested = false) {
  if (value === null || value === undefined) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  const parts = Array.isArray(value)
    ? value.map((each) => inWords(each, true))
    : Object.entries(value).map(([key, each]) => `${key.replaceAll("_", " ")} ${inWords(each, true)}`);
  return isNested ? `(${parts.join(", ")})` : parts.join(", ") || "none";
}

/** Every key that any of the objects has, in the order first seen. @param {Json[]} objects */
export function keysOf(objects) {
  return [...new Set(objects.flatMap(Object.keys))];
}
