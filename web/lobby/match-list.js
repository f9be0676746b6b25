// The matches in which this browser holds a seat.

import { gameNamed } from "web/client/catalog.js";
import { findStoredMatch, isSeated, matchHash, readTerms } from "web/client/join.js";
import { forgetMatch, storedMatches, storeMatch } from "web/client/storage.js";
import { reloadScreen } from "web/lobby/layout.js";
import { nameOf, outcome, winnersOf } from "web/lobby/match-text.js";
import { askToConfirm, dimParagraph, fill, h, humanize, span } from "web/shared/dom.js";
import { asyncButton, Refusal } from "web/shared/refusal.js";
import { separator } from "web/shared/seats.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const AND = new Intl.ListFormat("en-GB");

/** @param {AbortSignal} signal Aborted when the lobby is left. */
export async function matchList(signal) {
  const held = (await storedMatches()).filter(isSeated);
  if (!held.length) return dimParagraph("None yet. A match that you leave waits for you here.");
  const unfinishedFirst = held.toSorted((one, other) => +!!one.terms.result - +!!other.terms.result);
  const entries = await Promise.all(
    unfinishedFirst.map(async (stored) => new Entry(stored, await gameNamed(stored.terms.game))),
  );
  refreshInTurn(entries, signal);
  const elements = entries.map(({ element }) => element);
  return h("ul", { class: "lobby-matches" }, elements);
}

/** One at a time, since each may make the server load a match. @param {Entry[]} entries @param {AbortSignal} signal */
async function refreshInTurn(entries, signal) {
  for (const entry of entries) if (!signal.aborted) await entry.refresh();
}

class Entry {
  #stored;
  #game;
  #link;

  /** @param {StoredMatch} stored @param {Game} game */
  constructor(stored, game) {
    this.#stored = stored;
    this.#game = game;
    this.#link = h("a", { href: matchHash(stored) });
    const forget = asyncButton("Forget", () => this.#forget(), { class: "quiet" });
    this.element = h("li", {}, this.#link, forget);
    this.#draw(span("tag dim", "…"));
  }

  /** A match may have ended, or a guest joined it, since this browser last showed it. */
  async refresh() {
    const { id, terms } = this.#stored;
    if (terms.result) return;
    try {
      const { seats, result } = await readTerms(terms.match);
      Object.assign(terms, { seats, result });
      this.#draw(span("tag lobby-running", "Resume"));
      // Read again, since another tab may have added to it.
      const latest = result && (await findStoredMatch(terms.match, id));
      if (latest) await storeMatch({ ...latest, terms });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#draw(span("tag dim", error.code === "unknown_match" ? "Not on this server" : "Can't be checked"));
    }
  }

  /** @param {HTMLElement} unfinished The tag to show while there is no result. */
  #draw(unfinished) {
    const stored = this.#stored;
    const { terms, began, scenario } = stored;
    const detail = this.#game.describeMatch?.(stored) ?? (scenario && humanize(scenario.replace("-", " ")));
    fill(
      this.#link,
      this.#game.art(),
      h("strong", {}, this.#game.title, detail && `, ${detail}`),
      terms.result ? h("span", { class: ["tag", toneOf(stored)] }, outcome(stored)) : unfinished,
      h("small", {}, players(stored)),
      h("time", { class: "dim", datetime: new Date(began).toISOString() }, WHEN.format(began)),
    );
  }

  async #forget() {
    const loss = "This browser gives up its seat and its receipt for good. The server keeps the match.";
    if (!(await askToConfirm("Forget this match?", loss, "Forget it"))) return;
    await forgetMatch(this.#stored);
    reloadScreen();
  }
}

/** The opponents, or everybody if several play at this screen. @param {StoredMatch} stored */
function players({ terms, places }) {
  const seats = Object.keys(terms.seats);
  const named = (/** @type {string} */ name) => h("bdi", {}, name);
  if (places.length > 1)
    return seats.map((seat, index) => [separator(index, seats.length), named(nameOf(terms, seat))]);
  const others = seats.filter((seat) => seat !== places[0].seat);
  if (!others.length) return [];
  if (others.some((seat) => !terms.seats[seat].joined && !terms.seats[seat].name))
    return terms.result ? "Never began" : "Waiting for a guest";
  const parts = AND.formatToParts(others.map((seat) => nameOf(terms, seat)));
  return ["Against ", ...parts.map(({ type, value }) => (type === "element" ? named(value) : value))];
}

/** @param {StoredMatch} stored */
function toneOf(stored) {
  const { terms, places } = stored;
  if (places.length === 1 && winnersOf(terms.result).includes(places[0].seat)) return "good";
  return outcome(stored) === "Defeat" && "bad";
}
