// Opening a match and joining it.

import { callJson } from "web/client/api.js";
import { join, matchHash, readTerms } from "web/client/join.js";

/**
 * @param {Json} request The body of `POST /api/matches`.
 * @param {Record<string, string>} names The names of the players at this screen, by seat.
 */
export async function openMatch(request, names) {
  await joinOpenedMatch(await callJson("matches", { body: request }), names, { scenario: request.scenario });
}

/**
 * Joins a match that was just opened, and goes to its screen. The invites of the seats left over are for guests.
 * @param {Json} opened
 * @param {Record<string, string>} names
 * @param {Json} [more] Extra fields to store.
 */
export async function joinOpenedMatch({ match, invites }, names, more = {}) {
  const players = Object.entries(names).map(([seat, name]) => ({ invite: invites[seat], name }));
  const guests = Object.fromEntries(Object.entries(invites).filter(([seat]) => !Object.hasOwn(names, seat)));
  location.hash = matchHash(await join(await readTerms(match), players, { ...more, guests }));
}
