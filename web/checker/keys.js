// The public keys that the reader trusts.

import { isSigned } from "web/shared/signed-texts.js";

const KEY = /\b[0-9a-f]{64}\b/gi;
const HANDOVER = /\b([0-9a-f]{64}) # handed over to ([0-9a-f]{64}) ([0-9a-f]{128})/g;
const FIELD_PRIME = 2n ** 255n - 19n;
const Y_OF_ORDER_8 = 0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826n;
/** The y-coordinates of the eight points of small order on Ed25519. */
const SMALL_ORDER = [0n, 1n, FIELD_PRIME - 1n, Y_OF_ORDER_8, FIELD_PRIME - Y_OF_ORDER_8];

/**
 * The keys in what `tactics key` prints, or why the text holds none to trust.
 * @param {string} text
 * @returns {{keys: string[], handovers: Json[], fault?: string}}
 */
export function readKeys(text) {
  const keys = (text.replace(/#.*/g, "").match(KEY) ?? []).map((key) => key.toLowerCase());
  const handovers = [...text.matchAll(HANDOVER)].map(([, from, to, value]) => ({ from, to, value }));
  const fault = faultIn(text, keys);
  return fault ? { keys: [], handovers: [], fault } : { keys, handovers };
}

/** @param {string} text @param {string[]} keys */
function faultIn(text, keys) {
  if (text.includes("ed25519-private"))
    return "That is a private key. Keep it secret, and paste what “tactics key” prints.";
  // A log holds its signer's key too, so one that is pasted by mistake would vouch for itself.
  if (/"hash"|"signature"/.test(text) || (text.trim() && !keys.length))
    return "That is not a public key, which is 64 of the digits 0–9 and a–f.";
  return keys.some(isWeak) ? "That key is weak: anybody can sign for it." : undefined;
}

/** Whether anybody can sign for it. @param {string} key */
export function isWeak(key) {
  const y = BigInt(`0x${key.match(/../g)?.reverse().join("")}`) % 2n ** 255n;
  return SMALL_ORDER.includes(y % FIELD_PRIME);
}

/** These keys, and those that they have handed over to. @param {Iterable<string>} keys @param {Json[]} handovers Oldest first. */
export async function withRotatedKeys(keys, handovers) {
  const known = new Set(keys);
  for (const { from, to, value } of handovers)
    if (known.has(from) && (await isSigned(`tactics/1/handover/${to}`, { key: from, value }))) known.add(to);
  return known;
}
