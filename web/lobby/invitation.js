// What a guest reads before joining.

import { gameNamed } from "web/client/catalog.js";
import { findStoredMatch, invitedSeat, isSeated, join, matchHash, readTerms } from "web/client/join.js";
import { guestInvites, storedMatches } from "web/client/storage.js";
import { field, form, matchCard, nameInput, screen } from "web/lobby/layout.js";
import { linkToCopy, nameOf, termsList } from "web/lobby/match-text.js";
import { button, dimParagraph, div, fill, h, row, span } from "web/shared/dom.js";
import { Refusal } from "web/shared/refusal.js";
import { sideAmong } from "web/shared/seats.js";

const USED =
  "An invite works once. If you joined with it, carry on in the browser that you used. If not, tell the host.";

/** @param {string} match @param {string} invite */
export async function invitationScreen(match, invite) {
  // `replace`, so that the invite is left in neither the address bar nor the history.
  const held = await findStoredMatch(match, invite);
  if (held && isSeated(held)) {
    location.replace(matchHash(held));
    return screen();
  }
  const terms = held?.terms ?? (await readTerms(match));
  const game = await gameNamed(terms.game);
  // If this browser has tried it before, it may be what used the invite: joining again then finds the seat.
  const seat = held ? null : await invitedSeat(match, invite).catch(usedInvite);
  if (seat instanceof Refusal) return screen(closedCard(game, terms, "This invite has been used", USED));
  if (terms.result && !held)
    return screen(closedCard(game, terms, "This match is over", "It can no longer be joined."));
  const own = (await storedMatches()).find(
    (each) => isSeated(each) && guestInvites(each).some(([, sent]) => sent === invite),
  );
  const joining = () => joinCard(game, terms, invite, seat);
  return screen(own ? ownLinkWarning(game, own, invite, joining) : joining());
}

/** @param {unknown} error */
function usedInvite(error) {
  if (error instanceof Refusal && error.code === "invite_used") return error;
  throw error;
}

/** @param {Game} game @param {Json} terms @param {string} heading @param {string} advice */
function closedCard(game, terms, heading, advice) {
  return matchCard(
    game,
    heading,
    h("p", { role: "alert" }, advice),
    playerTags(terms, null),
    row(
      terms.watchers && h("a", { href: `#watch/${terms.match}` }, "Watch the match"),
      h("a", { href: "#new" }, "Go to the lobby"),
    ),
  );
}

/**
 * For a host who opens a link that is meant for a guest.
 * @param {Game} game @param {StoredMatch} own @param {string} invite @param {() => Element} joining
 */
function ownLinkWarning(game, own, invite, joining) {
  const { terms } = own;
  const takeIt = Object.keys(terms.seats).length > 2 ? "Take this seat too" : "Play both sides";
  return matchCard(
    game,
    "This link is for your guest",
    h(
      "p",
      { role: "alert" },
      "You have a seat in this match already. The link works once: if you join with it, your guest can't.",
    ),
    linkToCopy("The invite link", `#join/${terms.match}/${invite}`),
    row(
      button("Back to my seat", () => location.replace(matchHash(own)), { class: "primary" }),
      button(takeIt, () => fill(document.body, screen(joining()))),
    ),
  );
}

/** @param {Game} game @param {Json} terms @param {string} invite @param {string | null} own The seat, if it is known. */
function joinCard(game, terms, invite, own) {
  const seats = Object.entries(terms.seats);
  const isNamed = seats.every(([, { name, name_fixed, joined }]) => joined || name_fixed || name);
  const name = nameInput();
  if (seats.some(([, seat]) => seat.name === name.value)) name.value = ""; // it would be refused
  const accept = async () =>
    location.replace(matchHash(await join(terms, [{ invite, name: isNamed ? null : name.value }])));
  return matchCard(
    game,
    `You are invited to ${game.title}`,
    dimParagraph(game.pitch),
    playerTags(terms, own),
    termsList(game, terms),
    div("lobby-join", form("Join", accept, !isNamed && field("Your name", name))),
  );
}

/** @param {Json} terms @param {string | null} own */
function playerTags(terms, own) {
  const tags = Object.entries(terms.seats).map(([seat, { name, name_fixed, joined, bot }]) => {
    const nameless = joined || name_fixed ? "no name" : seat === own ? "you" : "open";
    return span(
      "tag",
      `${sideAmong(Object.keys(terms.seats), seat)}: `,
      h("bdi", {}, name || bot ? nameOf(terms, seat) : nameless),
    );
  });
  return row(tags);
}
