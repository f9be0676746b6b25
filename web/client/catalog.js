// The server's list of games.

import { callJson } from "web/client/api.js";
import { loadGame } from "web/shared/games.js";
import { lookUp } from "web/shared/lookup.js";

/** @type {Json | undefined} */
let latest;

/** The answer of `GET /api/games`. */
export async function fetchCatalog() {
  latest = await callJson("games");
  return latest;
}

/** A game that the server no longer has gets the defaults. @param {string} name */
export async function gameNamed(name) {
  const { games } = latest ?? (await fetchCatalog());
  return loadGame(name, lookUp(games, name));
}

/** The seats of a match with these options. @param {string} game @param {Json} options @returns {Promise<string[]>} */
export async function seatsFor(game, options) {
  return (await callJson(`games/${game}/seats`, { body: { options } })).seats;
}
