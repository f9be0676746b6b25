// What a guest reads before joining.

import { addressOf, isSeated, join, readTerms, sittingFor } from "../online/joining.js";
import { h } from "../shared/dom.js";
import { gameArt } from "./art.js";
import { GAMES } from "./games.js";
import { field, form, nameInput, screen } from "./screen.js";
import { nameOf, sideOf, termsList } from "./terms.js";

/** @param {string} match @param {string} invite */
export async function invitationScreen(match, invite) {
  // `replace`, so that the invite is left in neither the address bar nor the history.
  const held = await sittingFor(match, invite);
  if (held && isSeated(held)) {
    location.replace(addressOf(held));
    return screen();
  }
  const terms = held?.terms ?? (await readTerms(match));
  const seats = Object.entries(terms.seats);
  const isNamed = seats.every(([, { name, joined }]) => joined || name);
  const name = nameInput();
  const accept = async () =>
    location.replace(addressOf(await join(terms, [{ invite, name: isNamed ? null : name.value }])));
  const players = seats.map(([seat, { name, bot }]) =>
    h(
      "span",
      { class: "tag" },
      `${sideOf(seat)}: `,
      h("bdi", {}, name || bot ? nameOf(terms, seat) : "open"),
    ),
  );
  return screen(
    h(
      "section",
      { class: "lobby-card panel" },
      gameArt(terms.game),
      h("h2", {}, `You are invited to ${GAMES[terms.game].title}`),
      h("p", { class: "dim" }, GAMES[terms.game].pitch),
      h("div", { class: "row" }, players),
      termsList(terms),
      form("Join", accept, !isNamed && field("Your name", name)),
    ),
  );
}
