import { playAgain } from "web/client/rematch.js";
import { hasRetired, nameOf, outcome, teamOf, winnersOf } from "web/lobby/match-text.js";
import { icon } from "web/match/icons.js";
import { RematchOffer } from "web/match/rematch-offer.js";
import { awaitsPlayers } from "web/match/seat-playback.js";
import { Slot } from "web/match/slot.js";
import { button, h, row, span } from "web/shared/dom.js";
import { describeEnding, optionally } from "web/shared/games.js";
import { lookUp } from "web/shared/lookup.js";
import { asyncButton } from "web/shared/refusal.js";

const FORFEITS = { conceded: "conceded", time: "ran out of time" };

/** The summary of a match that is over. It lies over the board, and can be put away. */
export class Ending {
  #card = new Slot(h("section", { class: "match-result", "aria-label": "The result", tabindex: -1 }));
  element = h("div", { class: "match-ending", hidden: true });
  /** For the bar. It brings the summary back. */
  reopen = button("Result", () => this.#setOpen(true), { class: "match-reopen", hidden: true });
  /** @type {RematchOffer | undefined} */ #rematch;
  #hasAsked = false;
  #game;
  #stored;

  /** @param {Game} game @param {StoredMatch} stored */
  constructor(game, stored) {
    this.#game = game;
    this.#stored = stored;
    this.element.addEventListener("click", ({ target }) => target === this.element && this.#setOpen(false));
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#setOpen(false));
  }

  /** @param {Json} view One with a result. @param {string} seat @param {Json | null} presence */
  show(view, seat, presence) {
    const isFirst = !this.element.hasChildNodes();
    if (isFirst) this.element.append(this.#card.element);
    this.#card.show([view.result, this.#stored.terms.seats], () => this.#summary(view, seat));
    this.#rematch?.show(presence);
    const asks = Boolean(this.#rematch?.needsAnswer);
    if (isFirst || (asks && !this.#hasAsked)) this.#setOpen(true);
    this.#hasAsked = asks;
  }

  /** The card takes the focus and not a button, which an Enter meant for the board would press. @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.element.hidden = !isOpen;
    this.reopen.hidden = isOpen;
    (isOpen ? this.#card.element : this.reopen).focus();
  }

  /** @param {Json} view @param {string} seat */
  #summary(view, seat) {
    const { terms, places } = this.#stored;
    const wasPlayed = !awaitsPlayers(view);
    const figures = (wasPlayed && optionally(() => this.#game.summary?.(view, seat))) || [];
    const tone = toneOf(view.result, this.#stored);
    this.#card.element.dataset.tone = tone;
    const replay = { class: "button", href: `replay?match=${terms.match}`, target: "_blank" };
    return [
      h(
        "header",
        {},
        icon(tone),
        h("h2", {}, outcome(this.#stored)),
        h("p", {}, explanation(this.#game, terms)),
      ),
      standings(terms),
      figures.length > 0 &&
        h(
          "dl",
          { class: "match-figures" },
          figures.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))),
        ),
      h(
        "footer",
        {},
        this.#game.afterMatch?.(this.#stored) ?? (wasPlayed && places.length > 0 && this.#again()),
        wasPlayed
          ? row(
              h("a", replay, "Watch the replay"),
              button("See the board", () => this.#setOpen(false)),
            )
          : row(h("a", { class: "button", href: `#new/${terms.game}` }, "Start another match")),
      ),
    ];
  }

  #again() {
    if (Object.keys(this.#stored.terms.seats).length === 1)
      return asyncButton("Play again", () => playAgain(this.#stored), { class: "primary" });
    this.#rematch ??= new RematchOffer(this.#stored);
    return this.#rematch.element;
  }
}

/** How a result feels at this screen. A watcher is glad for whoever won. @param {Json} result @param {StoredMatch} stored */
export function toneOf(result, { terms, places }) {
  if (hasRetired(result, terms)) return "draw";
  const winners = winnersOf(result);
  if (!winners.length) return Object.keys(terms.seats).length === 1 ? "defeat" : "draw";
  return !places.length || places.some(({ seat }) => winners.includes(seat)) ? "victory" : "defeat";
}

/** With two seats, it can say who gave up or ran out of time. @param {Game} game @param {Json} terms */
function explanation(game, terms) {
  const { reason, winner } = terms.result;
  const [loser, ...others] = Object.keys(terms.seats).filter((seat) => seat !== winner);
  const what = winner && loser && !others.length && !lookUp(game.endings, reason) && lookUp(FORFEITS, reason);
  return what ? [h("bdi", {}, nameOf(terms, loser)), ` ${what}.`] : describeEnding(game, reason);
}

/** With two seats, the heading says it all. @param {Json} terms */
function standings(terms) {
  const { ranks } = terms.result;
  const seats = Object.keys(ranks ?? {}).sort((one, other) => ranks[one] - ranks[other]);
  const places = seats.map((seat) => {
    const team = teamOf(terms.result, seat);
    const name = h("bdi", {}, nameOf(terms, seat));
    return h("li", {}, h("b", {}, `${ranks[seat]}. `), name, team !== undefined && span("dim", ` (${team})`));
  });
  return seats.length > 2 && h("ol", { class: "match-standings row", "aria-label": "Places" }, places);
}
