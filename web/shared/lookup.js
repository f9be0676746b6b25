/**
 * A value by a name that a game chose. Plain indexing would find something for `constructor` in any object.
 * @template T
 * @param {Record<string, T> | null | undefined} object
 * @param {string} key
 * @returns {T | undefined}
 */
export function lookUp(object, key) {
  return object && Object.hasOwn(object, key) ? object[key] : undefined;
}
