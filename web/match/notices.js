// Messages shown in place of the board, or over it.

import { guestInvites } from "web/client/storage.js";
/** @import { Connection } from "web/client/connection.js" */
/** @import { Child } from "web/shared/dom.js" */
import { matchCard } from "web/lobby/layout.js";
import { linkToCopy, nameOf, roundsBehind, termsList } from "web/lobby/match-text.js";
import { closeButton } from "web/match/icons.js";
import { button, dimParagraph, div, h, row } from "web/shared/dom.js";
import { listed, sideOf } from "web/shared/seats.js";

/** @param {Game} game @param {StoredMatch} stored @param {string[]} absent */
export function waitingRoom(game, stored, absent) {
  const { terms } = stored;
  const guests = guestInvites(stored);
  const links = guests
    .filter(([seat]) => absent.includes(seat))
    .map(([seat, invite]) =>
      linkToCopy(
        guests.length > 1 ? `${sideOf(seat)}'s invite link` : "The invite link",
        `#join/${terms.match}/${invite}`,
      ),
    );
  const whom = ["the players", "your guest"][links.length] ?? "your guests";
  const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  const local =
    " This address opens only on this computer: to play across a network, use tactics serve --host.";
  return matchCard(
    game,
    `Waiting for ${whom}`,
    links,
    dimParagraph(
      links.length > 0 && `Send ${links.length > 1 ? "each" : "it"} to one person: it works once. `,
      "Play begins when all have joined.",
      links.length > 0 && isLocal && local,
    ),
    termsList(game, terms),
  );
}

/** @param {Game} game @param {Json} terms @param {string} seat @param {() => void} reveal */
export function handOver(game, terms, seat, reveal) {
  const name = h("bdi", {}, nameOf(terms, seat));
  return matchCard(
    game,
    ["Pass the screen to ", name],
    dimParagraph("The board and the story are hidden until everybody else has looked away."),
    button("Show my side", reveal, { class: "primary" }),
  );
}

/**
 * For a shared screen while none of its seats is to act.
 * @param {Game} game @param {Json} terms @param {string[]} awaited @param {[string, () => void][]} reveals By seat.
 */
export function sharedWait(game, terms, awaited, reveals) {
  return matchCard(
    game,
    `Waiting for ${listed(awaited.map((seat) => nameOf(terms, seat)))}`,
    dimParagraph("Meanwhile one of you can look at the board, once everybody else has looked away."),
    row(reveals.map(([seat, reveal]) => button(`Show ${nameOf(terms, seat)}'s side`, reveal))),
  );
}

/** @param {number} rounds */
export function delayNotice(rounds) {
  return dismissible(
    h("b", {}, `You are watching ${roundsBehind(rounds)}.`),
    " The board and the clocks are as they stood then. You get the rest when the match ends.",
  );
}

/** In place of the board, until a late watcher is shown any play. @param {Game} game @param {Json} terms */
export function firstRoundsWait(game, terms) {
  return matchCard(
    game,
    "Nothing to show yet",
    dimParagraph(`The board appears when round ${terms.watcher_delay + 1} begins.`),
    termsList(game, terms),
  );
}

/** @param {string} reason */
export function forfeitNotice(reason) {
  const what = reason === "time" ? "Your time ran out" : "You conceded";
  return dismissible(`${what}, and the others play on.`);
}

/** A notice that would otherwise cover part of the board for the rest of the match. @param {Child[]} words */
function dismissible(...words) {
  const notice = div("match-notice match-with-button", h("p", { role: "status" }, ...words));
  notice.append(closeButton("Dismiss", () => notice.remove()));
  return notice;
}

/** @param {string} message @param {Child} receiptButton The receipt is what lifts a hold. */
export function holdNotice(message, receiptButton) {
  return div("match-notice match-with-button match-held", h("p", { role: "alert" }, message), receiptButton);
}

/** The page can't tell a lost network from a stopped server. @param {Connection} connection @param {boolean} isTimed */
export function connectionNotice({ state, error }, isTimed) {
  if (state === "ended") return h("p", { class: "match-notice match-ended", role: "alert" }, error?.message);
  return h(
    "p",
    { class: "match-notice match-away", role: "alert" },
    state === "away"
      ? `${error?.message ?? "The connection is lost."} Reconnecting… `
      : "The server is not answering. Still trying… ",
    isTimed
      ? [h("b", {}, "The clock is still running."), " Time is given back only if the server itself is down."]
      : "The match waits for you.",
  );
}
