// What a guest reads before joining.

/** @import { Sitting } from "../online/shelf.js" */
/** @import { Json } from "../shared/types.js" */
import { addressOf, isSeated, join, readTerms, sittingFor } from "../online/joining.js";
import { sittings } from "../online/shelf.js";
import { button, fill, h } from "../shared/dom.js";
import { GAMES } from "./games.js";
import { card, field, form, nameInput, screen } from "./screen.js";
import { linkToCopy, nameOf, sideOf, termsList } from "./terms.js";

/** @param {string} match @param {string} invite */
export async function invitationScreen(match, invite) {
  // `replace`, so that the invite is left in neither the address bar nor the history.
  const held = await sittingFor(match, invite);
  if (held && isSeated(held)) {
    location.replace(addressOf(held));
    return screen();
  }
  const terms = held?.terms ?? (await readTerms(match));
  const own = (await sittings()).find((each) => each.guest === invite && isSeated(each));
  return screen(own ? ownLinkWarning(own, () => joinCard(terms, invite)) : joinCard(terms, invite));
}

/** For a host who opens the link that is meant for their guest. @param {Sitting} own @param {() => Element} joining */
function ownLinkWarning(own, joining) {
  const { terms, guest } = own;
  return card(
    terms,
    "This link is for your guest",
    h(
      "p",
      { role: "alert" },
      "You have a seat in this match already. The link works once: if you join with it, your guest can't.",
    ),
    linkToCopy("The invite link", `#join/${terms.match}/${guest}`),
    h(
      "div",
      { class: "row" },
      button("Back to my seat", () => location.replace(addressOf(own)), { class: "primary" }),
      button("Play both sides", () => fill(document.body, screen(joining()))),
    ),
  );
}

/** @param {Json} terms @param {string} invite */
function joinCard(terms, invite) {
  const seats = Object.entries(terms.seats);
  const isNamed = seats.every(([, { name, joined }]) => joined || name);
  const name = nameInput();
  if (seats.some(([, seat]) => seat.name === name.value)) name.value = ""; // it would be refused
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
  return card(
    terms,
    `You are invited to ${GAMES[terms.game].title}`,
    h("p", { class: "dim" }, GAMES[terms.game].pitch),
    h("div", { class: "row" }, players),
    termsList(terms),
    form("Join", accept, !isNamed && field("Your name", name)),
  );
}
