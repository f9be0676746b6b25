// Messages shown in place of the board, or above it.

/** @import { Connection } from "web/client/connection.js" */
/** @import { Child } from "web/shared/dom.js" */
import { matchCard } from "web/lobby/layout.js";
import { linkToCopy, nameOf, outcome, termsList } from "web/lobby/match-text.js";
import { button, dimParagraph, h, row } from "web/shared/dom.js";
import { describeEnding } from "web/shared/games.js";

/** @param {Game} game @param {StoredMatch} stored */
export function waitingRoom(game, { terms, guest }) {
  const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  const local =
    " This address opens only on this computer: to play across a network, use tactics serve --host.";
  return matchCard(
    game,
    guest ? "Waiting for your guest" : "Waiting for the players",
    guest && linkToCopy("The invite link", `#join/${terms.match}/${guest}`),
    dimParagraph(
      guest && "Send it to one person: it works once. ",
      "Play begins when all have joined.",
      guest && isLocal && local,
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
    dimParagraph("The board and the story are hidden until the other player has looked away."),
    button("Show my side", reveal, { class: "primary" }),
  );
}

/** @param {Game} game @param {StoredMatch} stored @param {Child} next */
export function resultNotice(game, stored, next) {
  const { reason } = stored.terms.result;
  return h(
    "section",
    { class: "match-notice match-result row", "aria-label": "The result" },
    h("h2", {}, outcome(stored)),
    h("p", {}, describeEnding(game, reason)),
    row(next),
  );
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
