// Joining a match. The signed terms are stored before a nonce is sent, so the referee can't pick dice to suit it.

/** @import { Credentials } from "web/client/storage.js" */
import { callJson, matchRoute } from "web/client/api.js";
import { areTermsSigned, canSign, newKey, randomHex } from "web/client/signatures.js";
import { storedMatches, storeMatch } from "web/client/storage.js";
import { Refusal } from "web/shared/refusal.js";
import { digest } from "web/shared/signed-texts.js";

/** @param {string} match */
export async function readTerms(match) {
  const terms = await callJson(matchRoute(match));
  if (terms.match !== match || ((await canSign()) && !(await areTermsSigned(terms))))
    throw new Refusal({
      code: "tampered",
      message: "The match's terms are not signed by the referee's key.",
    });
  return terms;
}

/**
 * It may be called again after a failure, and then sends the same secrets.
 * @param {Json} terms
 * @param {{invite: string, name: string | null}[]} players
 * @param {Json} [more] Extra fields to store.
 * @returns {Promise<StoredMatch>}
 */
export async function join(terms, players, more = {}) {
  const id = players[0].invite;
  const stored = (await findStoredMatch(terms.match, id)) ?? {
    ...more,
    id,
    began: Date.now(),
    terms,
    places: await Promise.all(players.map(({ invite }) => newCredentials(invite))),
  };
  await storeMatch(stored);
  for (const [index, credentials] of stored.places.entries()) {
    if (credentials.token) continue;
    const { nonce, request, key } = credentials;
    const body = { ...players[index], nonce, request, key: key?.public };
    const seated = await callJson(matchRoute(terms.match, "join"), { body });
    const name = terms.seats[seated.seat].name ?? players[index].name;
    Object.assign(credentials, seated, { nameDigest: await ownNameDigest(terms, seated.seat, name) });
    await storeMatch(stored);
  }
  return stored;
}

/** The seat that an invite is for. One that has been used is refused. @param {string} match @param {string} invite */
export async function invitedSeat(match, invite) {
  return /** @type {string} */ ((await callJson(matchRoute(match, "invite"), { body: { invite } })).seat);
}

/** @param {string} match @param {string} invite */
export async function findStoredMatch(match, invite) {
  return (await storedMatches()).find(({ id, terms }) => id === invite && terms.match === match);
}

/** @param {StoredMatch} stored */
export function isSeated({ places }) {
  return places.every(({ token }) => token);
}

/** The route of a match's screen, which holds no secret. @param {StoredMatch} stored */
export function matchHash({ terms, places }) {
  return `#table/${terms.match}/${places[0].seat}`;
}

/**
 * What the receipt must show, if the referee seated this player under the name that they saw.
 * @param {Json} terms @param {string} seat @param {string | null} name
 */
async function ownNameDigest({ match, seats }, seat, name) {
  if (!(await canSign())) return undefined;
  const { salt = null } = (await callJson(matchRoute(match, "names")))[seat] ?? {};
  if (salt === null && seats[seat].name_fixed) return undefined; // the fixed name was erased
  return digest([salt, name]);
}

/** @param {string} invite @returns {Promise<Credentials>} */
async function newCredentials(invite) {
  return { invite, nonce: randomHex(32), request: randomHex(32), key: await newKey(), seat: "", token: "" };
}
