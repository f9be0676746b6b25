// The matches in which this browser holds a seat.

import { gameNamed } from "web/client/catalog.js";
import { isSeated, matchHash } from "web/client/join.js";
import { forgetMatch, storedMatches } from "web/client/storage.js";
import { reloadScreen } from "web/lobby/layout.js";
import { nameOf, outcome } from "web/lobby/match-text.js";
import { askToConfirm, dimParagraph, h, humanize } from "web/shared/dom.js";
import { asyncButton } from "web/shared/refusal.js";
import { separator } from "web/shared/seats.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export async function matchList() {
  const held = (await storedMatches()).filter(isSeated);
  if (!held.length) return dimParagraph("None yet. A match that you leave waits for you here.");
  const unfinishedFirst = held.toSorted((one, other) => +!!one.terms.result - +!!other.terms.result);
  return h("ul", { class: "lobby-matches" }, await Promise.all(unfinishedFirst.map(entry)));
}

/** @param {StoredMatch} stored */
async function entry(stored) {
  const { terms, began, scenario } = stored;
  const game = await gameNamed(terms.game);
  const names = Object.keys(terms.seats).map((seat, index, { length }) => [
    separator(index, length),
    h("bdi", {}, nameOf(terms, seat)),
  ]);
  const detail = game.describeMatch?.(stored) ?? (scenario && humanize(scenario));
  const forget = async () => {
    const loss = "This browser gives up its seat and its receipt for good. The server keeps the match.";
    if (!(await askToConfirm("Forget this match?", loss, "Forget it"))) return;
    await forgetMatch(stored);
    reloadScreen();
  };
  return h(
    "li",
    {},
    h(
      "a",
      { href: matchHash(stored) },
      h("strong", {}, game.title, detail && `, ${detail}`),
      h(
        "span",
        { class: ["tag", !terms.result && "lobby-running"] },
        terms.result ? outcome(stored) : "Resume",
      ),
      h("small", { class: "dim" }, names, ` · ${WHEN.format(began)}`),
    ),
    asyncButton("Forget", forget, { class: "quiet" }),
  );
}
