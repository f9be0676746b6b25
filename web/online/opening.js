// Opening a match and sitting down at it.

/** @import { Json } from "../shared/types.js" */
/** @import { Sitting } from "./shelf.js" */
import { callJson } from "./api.js";
import { addressOf, join, readTerms } from "./joining.js";

/**
 * @param {Json} wish The body of `POST /api/matches`.
 * @param {Record<string, string>} names By seat, who sits at this screen.
 */
export async function openMatch(wish, names) {
  await sitDown(await callJson("matches", { body: wish }), names, { scenario: wish.scenario });
}

/**
 * Takes seats in a match that was just opened, and goes to its table. A seat left over is a guest's.
 * @param {Json} opened
 * @param {Record<string, string>} names
 * @param {Partial<Sitting>} [more]
 */
export async function sitDown({ match, invites }, names, more = {}) {
  const players = Object.entries(names).map(([seat, name]) => ({ invite: invites[seat], name }));
  const guest = Object.entries(invites).find(([seat]) => !(seat in names))?.[1];
  location.hash = addressOf(await join(await readTerms(match), players, { ...more, guest }));
}

/** Another match on the same terms, with fresh dice. @param {Sitting} sitting */
export function rematch({ terms: { game, options, watchers, seats }, places, scenario }) {
  const bots = Object.entries(seats).flatMap(([seat, { bot }]) => (bot ? [[seat, bot]] : []));
  const names = places.map(({ seat }) => [seat, seats[seat].name ?? "Player"]);
  // Terms leave out a setup clock that is off, which is not its default.
  const setup = scenario ? { scenario } : { options: { setup_clock: "off", ...options } };
  return openMatch({ game, watchers, bots: Object.fromEntries(bots), ...setup }, Object.fromEntries(names));
}
