/**
 * The view that an RFC 6902 patch leaves. The old one is untouched, and shares whatever stayed the same.
 * @param {Json} view
 * @param {Json[]} patch
 * @returns {Json}
 */
export function patched(view, patch) {
  return patch.reduce((before, step) => applied(before, pathKeys(step.path), step), view);
}

/** @param {string} path An RFC 6901 pointer. */
export function pathKeys(path) {
  const keys = path.split("/").slice(1);
  return keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/**
 * @param {any} parent
 * @param {string[]} path
 * @param {Json} step
 * @returns {any}
 */
function applied(parent, [key, ...rest], step) {
  const value = rest.length ? applied(parent[key], rest, step) : step.value;
  const op = rest.length ? "replace" : step.op;
  if (Array.isArray(parent)) {
    const copy = [...parent];
    copy.splice(
      key === "-" ? copy.length : Number(key),
      op === "add" ? 0 : 1,
      ...(op === "remove" ? [] : [value]),
    );
    return copy;
  }
  const copy = { ...parent, [key]: value };
  if (op === "remove") delete copy[key];
  return copy;
}
