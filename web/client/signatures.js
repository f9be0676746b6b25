// Signing actions and verifying the referee's signatures. The formats are those of projections/signatures.py.

import { callJson } from "web/client/api.js";

/** @typedef {{public: string, secret: JsonWebKey}} Key */

const ED25519 = "Ed25519";
const TERMS = ["match", "game", "options", "commitment", "watchers", "label", "edited_data"];
const utf8 = new TextEncoder();

/** @type {Promise<boolean> | undefined} */
let supported;
/** @type {string[]} */
let refereeKeys = [];

/** False in an older browser, and on a page that came over plain HTTP from another machine. */
export function canSign() {
  supported ??= generate().then(Boolean, () => false);
  return supported;
}

/** @returns {Promise<Key | null>} */
export async function newKey() {
  if (!(await canSign())) return null;
  const { publicKey, privateKey } = await generate();
  return {
    public: hex(await crypto.subtle.exportKey("raw", publicKey)),
    secret: await crypto.subtle.exportKey("jwk", privateKey),
  };
}

/**
 * A player's proof that they chose an action at a line of their seat log.
 * @param {Key} key
 * @param {{match: string, seat: string, request: string, action: Json, took: number, line: Json}} signed
 */
export async function prove(key, { match, seat, request, action, took, line: { n, hash } }) {
  const text = `tactics/1/act/${await digest([match, seat, request, action, took, n, hash])}`;
  const secret = await crypto.subtle.importKey("jwk", key.secret, ED25519, false, ["sign"]);
  return { n, hash, took, value: hex(await crypto.subtle.sign(ED25519, secret, utf8.encode(text))) };
}

/** The part of a match's terms that the referee signs, with the signature. @param {Json} terms */
export function signedTerms(terms) {
  return Object.fromEntries([...TERMS, "signature"].map((key) => [key, terms[key]]));
}

/** @param {Json} terms */
export async function areTermsSigned(terms) {
  const { signature, ...signedPart } = signedTerms(terms);
  return isSignedByReferee(`tactics/1/terms/${await digest(signedPart)}`, signature);
}

/** @param {Json} line */
export async function isLineSigned({ hash, erased, signature }) {
  const text = erased !== undefined ? `tactics/1/erased/${hash}/${erased}` : `tactics/1/seat/${hash}`;
  return Boolean(signature) && isSignedByReferee(text, signature);
}

/** @param {string} previous The hash of the line before. @param {Json} line */
export async function follows(previous, { hash, erased, signature: _, ...hashed }) {
  return (erased ?? hash) === (await sha256(previous + canonical(hashed)));
}

/** @param {unknown} value */
export function digest(value) {
  return sha256(canonical(value));
}

/** @param {number} length In bytes. */
export function randomHex(length) {
  return hex(crypto.getRandomValues(new Uint8Array(length)));
}

/** @param {string} text @param {{key: string, value: string}} signature */
async function isSignedByReferee(text, { key, value }) {
  if (!refereeKeys.includes(key)) refereeKeys = (await callJson("keys")).keys; // it may have been rotated
  if (!refereeKeys.includes(key)) return false;
  const verifier = await crypto.subtle.importKey("raw", bytes(key), ED25519, false, ["verify"]);
  return crypto.subtle.verify(ED25519, verifier, bytes(value), utf8.encode(text));
}

async function generate() {
  return /** @type {CryptoKeyPair} */ (await crypto.subtle.generateKey(ED25519, true, ["sign", "verify"]));
}

/**
 * RFC 8785. It is written out key by key, since an object puts those that look like numbers first.
 * @param {any} value
 * @returns {string}
 */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")}}`;
}

/** @param {string} text */
async function sha256(text) {
  return hex(await crypto.subtle.digest("SHA-256", utf8.encode(text)));
}

/** @param {ArrayBuffer | Uint8Array} raw */
function hex(raw) {
  return Array.from(new Uint8Array(raw), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} digits */
function bytes(digits) {
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}
