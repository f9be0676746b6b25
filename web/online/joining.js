// Taking seats: the signed terms are kept first, and only then is a nonce sent.

/** @import { Json } from "../shared/types.js" */
/** @import { Place, Sitting } from "./shelf.js" */
import { Refusal } from "../shared/refusal.js";
import { callJson, matchRoute } from "./api.js";
import { keepSitting, sittings } from "./shelf.js";
import { areTermsSigned, canSign, digest, newKey, randomHex } from "./signatures.js";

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
 * @param {Partial<Sitting>} [more]
 * @returns {Promise<Sitting>}
 */
export async function join(terms, players, more = {}) {
  const id = players[0].invite;
  const sitting = (await sittingFor(terms.match, id)) ?? {
    ...more,
    id,
    began: Date.now(),
    terms,
    places: await Promise.all(players.map(({ invite }) => newPlace(invite))),
  };
  await keepSitting(sitting);
  for (const [index, place] of sitting.places.entries()) {
    if (place.token) continue;
    const { nonce, request, key } = place;
    const body = { ...players[index], nonce, request, key: key?.public };
    const seated = await callJson(matchRoute(terms.match, "join"), { body });
    const name = terms.seats[seated.seat].name ?? players[index].name;
    Object.assign(place, seated, { nameDigest: await ownNameDigest(terms.match, seated.seat, name) });
    await keepSitting(sitting);
  }
  return sitting;
}

/** @param {string} match @param {string} invite */
export async function sittingFor(match, invite) {
  return (await sittings()).find(({ id, terms }) => id === invite && terms.match === match);
}

/** @param {Sitting} sitting */
export function isSeated({ places }) {
  return places.every(({ token }) => token);
}

/** Where its table is. The address holds no secret. @param {Sitting} sitting */
export function addressOf({ terms, places }) {
  return `#table/${terms.match}/${places[0].seat}`;
}

/**
 * What the receipt must show, if the referee seated this player under the name that they saw.
 * @param {string} match @param {string} seat @param {string | null} name
 */
async function ownNameDigest(match, seat, name) {
  if (!(await canSign())) return undefined;
  const { salt } = (await callJson(matchRoute(match, "names")))[seat];
  return digest([salt, name]);
}

/** @param {string} invite @returns {Promise<Place>} */
async function newPlace(invite) {
  return { invite, nonce: randomHex(32), request: randomHex(32), key: await newKey(), seat: "", token: "" };
}
