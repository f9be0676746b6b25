// What the table says in place of the board, or above it.

/** @import { Link } from "../online/link.js" */
/** @import { Sitting } from "../online/shelf.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Json } from "../shared/types.js" */
import { card } from "../lobby/screen.js";
import { linkToCopy, nameOf, outcome, termsList } from "../lobby/terms.js";
import { button, h } from "../shared/dom.js";
import { ending } from "../shared/endings.js";

/** @param {Sitting} sitting */
export function waitingRoom({ terms, guest }) {
  const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  const local =
    " This address opens only on this computer: to play across a network, use tactics serve --host.";
  return card(
    terms,
    guest ? "Waiting for your guest" : "Waiting for the players",
    guest && linkToCopy("The invite link", `#join/${terms.match}/${guest}`),
    h(
      "p",
      { class: "dim" },
      guest && "Send it to one person: it works once. ",
      "Play begins when all have joined.",
      guest && isLocal && local,
    ),
    termsList(terms),
  );
}

/** @param {Json} terms @param {string} seat @param {() => void} reveal */
export function handOver(terms, seat, reveal) {
  const name = h("bdi", {}, nameOf(terms, seat));
  return card(
    terms,
    ["Pass the screen to ", name],
    h("p", { class: "dim" }, "The board and the story are hidden until the other player has looked away."),
    button("Show my side", reveal, { class: "primary" }),
  );
}

/** @param {Sitting} sitting @param {Child} next */
export function resultNotice(sitting, next) {
  const { reason } = sitting.terms.result;
  return h(
    "section",
    { class: "table-notice table-result", "aria-label": "The result" },
    h("h2", {}, outcome(sitting)),
    h("p", {}, ending(reason)),
    h("div", { class: "row" }, next),
  );
}

/** The page can't tell a lost network from a stopped server. @param {Link} link @param {boolean} isTimed */
export function linkNotice({ state, trouble }, isTimed) {
  if (state === "ended")
    return h("p", { class: "table-notice table-ended", role: "alert" }, trouble?.message);
  return h(
    "p",
    { class: "table-notice table-away", role: "alert" },
    state === "away"
      ? `${trouble?.message ?? "The connection is lost."} Reconnecting… `
      : "The server is not answering. Still trying… ",
    isTimed
      ? [h("b", {}, "The clock is still running."), " Time is given back only if the server itself is down."]
      : "The match waits for you.",
  );
}
