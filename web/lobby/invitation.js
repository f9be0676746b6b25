// What a guest reads before joining.

import { gameNamed } from "web/client/catalog.js";
import { findStoredMatch, isSeated, join, matchHash, readTerms } from "web/client/join.js";
import { guestInvites, storedMatches } from "web/client/storage.js";
import { field, form, matchCard, nameInput, screen } from "web/lobby/layout.js";
import { linkToCopy, nameOf, termsList } from "web/lobby/match-text.js";
import { button, dimParagraph, fill, h, row, span } from "web/shared/dom.js";
import { sideOf } from "web/shared/seats.js";

/** @param {string} match @param {string} invite */
export async function invitationScreen(match, invite) {
  // `replace`, so that the invite is left in neither the address bar nor the history.
  const held = await findStoredMatch(match, invite);
  if (held && isSeated(held)) {
    location.replace(matchHash(held));
    return screen();
  }
  const terms = held?.terms ?? (await readTerms(match));
  const own = (await storedMatches()).find(
    (each) => isSeated(each) && guestInvites(each).some(([, sent]) => sent === invite),
  );
  const game = await gameNamed(terms.game);
  const joining = () => joinCard(game, terms, invite);
  return screen(own ? ownLinkWarning(game, own, invite, joining) : joining());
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

/** @param {Game} game @param {Json} terms @param {string} invite */
function joinCard(game, terms, invite) {
  const seats = Object.entries(terms.seats);
  const isNamed = seats.every(([, { name, name_fixed, joined }]) => joined || name_fixed || name);
  const name = nameInput();
  if (seats.some(([, seat]) => seat.name === name.value)) name.value = ""; // it would be refused
  const accept = async () =>
    location.replace(matchHash(await join(terms, [{ invite, name: isNamed ? null : name.value }])));
  const players = seats.map(([seat, { name, name_fixed, joined, bot }]) => {
    const nameless = joined || name_fixed ? "no name" : "open";
    return span("tag", `${sideOf(seat)}: `, h("bdi", {}, name || bot ? nameOf(terms, seat) : nameless));
  });
  return matchCard(
    game,
    `You are invited to ${game.title}`,
    dimParagraph(game.pitch),
    row(players),
    termsList(game, terms),
    form("Join", accept, !isNamed && field("Your name", name)),
  );
}
