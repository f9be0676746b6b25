// Another match after one that is over.

import { callJson, matchRoute } from "web/client/api.js";
import { joinOpenedMatch, openMatch } from "web/client/new-match.js";
import { storeMatch } from "web/client/storage.js";

/**
 * Tells the server whether the seats at this screen want a rematch. If everybody does, it joins and goes there.
 * @param {StoredMatch} stored
 * @param {boolean} wanted
 * @returns {Promise<boolean>} Whether it did.
 */
export async function answerRematch(stored, wanted) {
  const { terms, places } = stored;
  const answer = (/** @type {{token: string}} */ { token }) =>
    callJson(matchRoute(terms.match, "rematch"), { body: { wanted }, token });
  const first = [];
  for (const place of places) first.push(await answer(place));
  const { match } = first[first.length - 1];
  if (!match) return false;
  // Those who answered before the last was in have yet to be given their invites.
  const given = await Promise.all(first.map((reply, index) => (reply.match ? reply : answer(places[index]))));
  const invites = Object.fromEntries(given.map(({ seat, invite }) => [seat, invite]));
  const names = Object.fromEntries(
    given.map(({ seat }, index) => [seat, ownName(terms, places[index].seat)]),
  );
  await joinOpenedMatch({ match, invites }, names);
  await storeMatch(Object.assign(stored, { rematch: match }));
  return true;
}

/** A game for one starts afresh, from its scenario if it had one. @param {StoredMatch} stored */
export function playAgain({ terms, places: [{ seat }], scenario }) {
  const { game, options, watchers } = terms;
  // Terms leave out a setup clock that is off, which is not its default.
  const setup = scenario ? { scenario } : { options: { setup_clock: "off", ...options } };
  return openMatch({ game, watchers, ...setup }, { [seat]: ownName(terms, seat) });
}

/** A name may have been erased. @param {Json} terms @param {string} seat */
function ownName({ seats }, seat) {
  return seats[seat].name ?? `Player ${Object.keys(seats).indexOf(seat) + 1}`;
}
