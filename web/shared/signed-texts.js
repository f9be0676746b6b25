// Digests, and the texts that the referee and the players sign. The formats are those of projections/signatures.py.

/** @typedef {{key: string, value: string}} Signature */

export const ED25519 = "Ed25519";
export const TERMS = ["match", "game", "options", "commitment", "watchers", "label", "edited_data"];
export const utf8 = new TextEncoder();

/** @param {Json} line @param {"log" | "seat"} kind */
export function lineText({ hash, erased }, kind) {
  return erased !== undefined ? `tactics/1/erased/${hash}/${erased}` : `tactics/1/${kind}/${hash}`;
}

/** @param {Json} terms */
export async function termsText(terms) {
  return `tactics/1/terms/${await digest(Object.fromEntries(TERMS.map((key) => [key, terms[key]])))}`;
}

/** @param {string} match @param {Json} acted Its `seat`, `request` and `action`. @param {Json} proof */
export async function actionText(match, { seat, request, action }, { took, n, hash }) {
  return `tactics/1/act/${await digest([match, seat, request, action, took, n, hash])}`;
}

/** @param {Json} note Of a refused action. */
export async function noteText({ signature: _, ...signed }) {
  return `tactics/1/refusal/${await digest(signed)}`;
}

/** @param {string} text @param {Signature} signature */
export async function isSigned(text, { key, value }) {
  const verifier = await crypto.subtle.importKey("raw", bytes(key), ED25519, false, ["verify"]);
  return crypto.subtle.verify(ED25519, verifier, bytes(value), utf8.encode(text));
}

/** @param {string} previous The hash of the line before. @param {Json} line */
export async function follows(previous, { hash, erased = hash, signature: _, private: __, ...hashed }) {
  return erased === (await sha256(utf8.encode(previous + canonical(hashed))));
}

/** @param {unknown} value */
export function digest(value) {
  return sha256(utf8.encode(canonical(value)));
}

/**
 * RFC 8785. It is written out key by key, since an object puts those that look like numbers first.
 * @param {any} value
 * @returns {string}
 */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")}}`;
}

/** @param {Uint8Array<ArrayBuffer>} content */
export async function sha256(content) {
  return hex(await crypto.subtle.digest("SHA-256", content));
}

/** @param {ArrayBuffer | Uint8Array} raw */
export function hex(raw) {
  return Array.from(new Uint8Array(raw), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} digits */
export function bytes(digits) {
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}
