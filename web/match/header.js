// The bar above the board: the players, their clocks, and whose turn it is.

import { homeLink } from "web/lobby/layout.js";
import { nameOf } from "web/lobby/match-text.js";
import { awaitsPlayers } from "web/match/seat-playback.js";
import { button, div, fill, h, span } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";
import { listed, seatColour, sideOf } from "web/shared/seats.js";

const SHORT_OF_TIME = 30_000;

export class MatchHeader {
  #players = div("match-players");
  #status = h("p", { class: "match-status", role: "status" });
  #setup = h(
    "span",
    { class: "match-setup", hidden: true, title: "If one runs out, the match ends with no winner" },
    "Setup clock",
  );
  /** @type {Map<string, HTMLElement>} */ #clocks = new Map();
  #game;
  #skip;

  /** @param {Game} game @param {() => void} skip @param {HTMLElement[]} tools */
  constructor(game, skip, tools) {
    this.#skip = button("Skip", skip, {
      class: "match-skip primary",
      hidden: true,
      title: "Skip the others' moves (S)",
      "aria-keyshortcuts": "S",
      // The focus stays in the board, whose keys would otherwise stop working.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
    });
    this.#game = game;
    const home = homeLink("Lobby", { class: "home-link match-home", href: `#new/${game.name}` });
    const turn = div("match-turn", this.#status, this.#setup, this.#skip);
    const centre = div("match-centre", this.#players, turn);
    this.element = h("header", { class: "bar match-bar" }, home, centre, div("match-tools", tools));
  }

  /** @param {boolean} isOffered */
  offerSkip(isOffered) {
    this.#skip.hidden = !isOffered;
  }

  /**
   * @param {Json} terms @param {string[]} seats @param {Json | null} view @param {string | null} you
   * @param {string | null} ownStatus Replaces the words on whose turn it is.
   */
  show(terms, seats, view, you, ownStatus) {
    const players = seats.map((seat, index) => {
      const clock = this.#clocks.get(seat) ?? h("span", { class: "match-clock", role: "timer" });
      this.#clocks.set(seat, clock);
      const forfeit = lookUp(view?.forfeited, seat);
      const marks = [index % 2 && "second", view?.to_act.includes(seat) && "to-act", forfeit && "out"];
      return h(
        "div",
        { class: ["match-player", ...marks], style: { "--side": seatColour(seats, seat) } },
        h("bdi", { class: "match-name" }, view?.absent.includes(seat) ? "Empty seat" : nameOf(terms, seat)),
        seats.length > 1 && h("small", { class: "dim" }, sideOf(seat), seat === you && ", you"),
        forfeit ? span("tag", forfeit === "time" ? "Out of time" : "Conceded") : view?.clock && clock,
      );
    });
    fill(this.#players, players);
    this.#players.classList.toggle("match-many", seats.length > 2);
    this.#setup.hidden = !(view?.options.setup_clock && !view.result && this.#game.isInSetup?.(view));
    if (view?.options.season) this.#setup.title = "A player whose setup clock runs out forfeits";
    const status = ownStatus ?? (view ? statusText(terms, view, you) : "Connecting…");
    if (this.#status.textContent !== status) this.#status.textContent = status; // or a screen reader would say it again
    this.#status.classList.toggle("yours", Boolean(view?.to_act.includes(you)));
    document.title = [status, this.#game.title].filter(Boolean).join(" · ");
  }

  /** @param {Json} view @param {number} ms The match's time. */
  tick({ clock, to_act }, ms) {
    if (!clock) return;
    for (const [seat, element] of this.#clocks) {
      // Only `all_running` dates each clock. Setup clocks lack it, and start together.
      const since = lookUp(clock.all_running, seat) ?? clock.since;
      const spent = clock.running !== null && to_act.includes(seat) ? Math.max(0, ms - since) : 0;
      const left = Math.max(0, clock.left[seat] - spent);
      const seconds = Math.ceil(left / 1000);
      const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      if (element.textContent !== text) element.textContent = text;
      element.classList.toggle("short", left < SHORT_OF_TIME);
    }
  }
}

/** @param {Json} terms @param {Json} view @param {string | null} you */
function statusText(terms, view, you) {
  if (view.result) return "The match is over";
  if (awaitsPlayers(view)) return "Not begun";
  if (view.to_act.includes(you)) return "Your go";
  return `Waiting for ${listed(view.to_act.map((/** @type {string} */ seat) => nameOf(terms, seat)))}`;
}
