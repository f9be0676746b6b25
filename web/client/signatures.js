// Signing actions and verifying the referee's signatures.

import { callJson } from "web/client/api.js";
import {
  actionText,
  ED25519,
  hex,
  isSigned,
  lineText,
  noteText,
  TERMS,
  termsText,
  utf8,
} from "web/shared/signed-texts.js";

/** @typedef {{public: string, secret: JsonWebKey}} Key */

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
  const text = await actionText(match, { seat, request, action }, { took, n, hash });
  const secret = await crypto.subtle.importKey("jwk", key.secret, ED25519, false, ["sign"]);
  return { n, hash, took, value: hex(await crypto.subtle.sign(ED25519, secret, utf8.encode(text))) };
}

/** The part of a match's terms that the referee signs, with the signature. @param {Json} terms */
export function signedTerms(terms) {
  return Object.fromEntries([...TERMS, "signature"].map((key) => [key, terms[key]]));
}

/** @param {Json} terms */
export async function areTermsSigned(terms) {
  return isSignedByReferee(await termsText(terms), terms.signature);
}

/** @param {Json} line */
export async function isLineSigned(line) {
  return Boolean(line.signature) && isSignedByReferee(lineText(line, "seat"), line.signature);
}

/** @param {Json} note */
export async function isNoteSigned(note) {
  return isSignedByReferee(await noteText(note), note.signature);
}

/** @param {number} length In bytes. */
export function randomHex(length) {
  return hex(crypto.getRandomValues(new Uint8Array(length)));
}

/** @param {string} text @param {{key: string, value: string}} signature */
async function isSignedByReferee(text, { key, value }) {
  if (!refereeKeys.includes(key)) refereeKeys = (await callJson("keys")).keys; // it may have been rotated
  return refereeKeys.includes(key) && isSigned(text, { key, value });
}

async function generate() {
  return /** @type {CryptoKeyPair} */ (await crypto.subtle.generateKey(ED25519, true, ["sign", "verify"]));
}
