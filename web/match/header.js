// The bar above the board: the players, their clocks, and whose turn it is.

import { homeLink } from "web/lobby/layout.js";
import { nameOf } from "web/lobby/match-text.js";
import { awaitsPlayers } from "web/match/seat-playback.js";
import { Slot } from "web/match/slot.js";
import { button, div, h, span } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";
import { listed, seatColour, sideOf } from "web/shared/seats.js";

const SHORT_OF_TIME = 30_000;

/**
 * @typedef {object} HeaderState
 * @property {string[]} seats
 * @property {Json | null} view
 * @property {string | null} you The seat whose board is on the screen.
 * @property {string[] | undefined} connected The seats that are connected, if that is known.
 * @property {string | null} status Replaces the words on whose turn it is.
 * @property {boolean} canSkip
 */

export class MatchHeader {
  #players = new Slot(h("div", { class: "match-players", role: "group", "aria-label": "The players" }));
  #status = h("p", { class: "match-status", role: "status" });
  #setup = h(
    "span",
    { class: "match-setup", hidden: true, title: "If one runs out, the match ends with no winner" },
    "Setup clock",
  );
  /** @type {Map<string, HTMLElement>} */ #clocks = new Map();
  /** The milliseconds that each clock shows. @type {Map<string, number>} */ #shown = new Map();
  #game;
  #stored;
  #skip;

  /**
   * @param {Game} game
   * @param {StoredMatch} stored
   * @param {{skip: () => void, result: HTMLElement, tools: HTMLElement[]}} controls
   */
  constructor(game, stored, { skip, result, tools }) {
    this.#game = game;
    this.#stored = stored;
    this.#skip = button("Skip", skip, {
      class: "match-skip primary",
      hidden: true,
      title: "Skip the others' moves (S)",
      "aria-keyshortcuts": "S",
      // The focus stays in the board, where the player will want it next.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
    });
    const home = homeLink("Lobby", { class: "home-link match-home", href: `#new/${game.name}` });
    const turn = div("match-turn", h("div", {}, this.#status, this.#setup), this.#skip, result);
    const centre = div("match-centre", this.#players.element, turn);
    this.element = h("header", { class: "bar match-bar" }, home, centre, div("match-tools", tools));
  }

  /** @param {HeaderState} state */
  show(state) {
    const { seats, view, you } = state;
    const { terms, places } = this.#stored;
    this.#showPlayers(state);
    this.#skip.hidden = !state.canSkip;
    this.#setup.hidden = !(view?.options.setup_clock && !view.result && this.#game.isInSetup?.(view));
    if (view?.options.season) this.#setup.title = "A player whose setup clock runs out forfeits";
    const status = state.status ?? (view ? statusText(terms, view, you) : "Connecting…");
    if (this.#status.textContent !== status) this.#status.textContent = status; // or a screen reader would say it again
    this.#status.classList.toggle("yours", !state.status && Boolean(view?.to_act.includes(you)));
    const isAwaited =
      !state.status && seats.length > 1 && places.some(({ seat }) => view?.to_act.includes(seat));
    document.title = `${isAwaited ? "● " : ""}${status} · ${this.#game.title}`;
  }

  /** @param {Json} view @param {number} ms The match's time. @param {boolean} mayRise Whether a clock may go up. */
  tick({ clock, to_act }, ms, mayRise) {
    if (!clock) return;
    for (const [seat, element] of this.#clocks) {
      // Only `all_running` dates each clock. Setup clocks lack it, and start together.
      const since = lookUp(clock.all_running, seat) ?? clock.since;
      const spent = clock.running !== null && to_act.includes(seat) ? Math.max(0, ms - since) : 0;
      const most = mayRise ? Infinity : (this.#shown.get(seat) ?? Infinity);
      const left = Math.min(most, Math.max(0, clock.left[seat] - spent));
      this.#shown.set(seat, left);
      const seconds = Math.ceil(left / 1000);
      const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      if (element.textContent !== text) element.textContent = text;
      element.classList.toggle("short", left < SHORT_OF_TIME);
    }
  }

  /** @param {HeaderState} state */
  #showPlayers(state) {
    const { seats, view, you, connected } = state;
    const { element } = this.#players;
    const { to_act, absent, forfeited } = view ?? {};
    const about = [
      seats,
      you,
      connected,
      this.#stored.terms.seats,
      Boolean(view?.clock),
      to_act,
      absent,
      forfeited,
    ];
    const isNews = this.#players.show(about, () => seats.map((seat) => this.#player(seat, state)));
    if (!isNews || seats.length <= 2) return;
    // They may not all fit, so the row scrolls, and follows play.
    element.classList.add("match-many");
    element.tabIndex = 0;
    const awaited = element.querySelector(".to-act.own") ?? element.querySelector(".to-act");
    awaited?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {string} seat @param {HeaderState} state */
  #player(seat, { seats, view, you, connected }) {
    const { terms, places } = this.#stored;
    const forfeit = lookUp(view?.forfeited, seat);
    const isEmpty = view?.absent.includes(seat);
    const isElsewhere = !isEmpty && !terms.seats[seat].bot && !places.some((own) => own.seat === seat);
    const isConnected = isElsewhere ? connected?.includes(seat) : undefined;
    // A seat that is only a letter means nothing to a player.
    const side = [seat.length > 1 && sideOf(seat), seat === you && "you"].filter(Boolean);
    const here = { class: "match-here", role: "img", "aria-label": "Connected", title: "Connected" };
    const name = h("bdi", { class: "match-name" }, isEmpty ? "Empty seat" : nameOf(terms, seat));
    const chip = div(
      "match-chip",
      div("match-who", name, isConnected && h("span", here)),
      seats.length > 1 && h("small", { class: "match-side" }, side.join(", ")),
      isConnected === false && h("small", { class: "match-gone", title: "Not connected" }, "away"),
      forfeit
        ? h("small", { class: "match-time" }, forfeit === "time" ? "Out of time" : "Conceded")
        : view?.clock && this.#time(seat),
    );
    const marks = {
      second: seats.indexOf(seat) % 2,
      "to-act": view?.to_act.includes(seat),
      own: seat === you,
      out: forfeit,
    };
    const classes = Object.entries(marks).map(([mark, isSet]) => isSet && mark);
    return h(
      "div",
      { class: ["match-player", ...classes], style: { "--side": seatColour(seats, seat) } },
      chip,
    );
  }

  /** @param {string} seat */
  #time(seat) {
    const clock = this.#clocks.get(seat) ?? h("span", { class: "match-clock", role: "timer" });
    this.#clocks.set(seat, clock);
    const { increment } = this.#stored.terms.options;
    const title = `${increment} seconds are added after each turn of play`;
    return span("match-time", clock, increment > 0 && h("small", { title }, `+${increment}`));
  }
}

/** @param {Json} terms @param {Json} view @param {string | null} you */
function statusText(terms, view, you) {
  if (view.result) return "The match is over";
  if (awaitsPlayers(view)) return "Not begun";
  if (view.to_act.includes(you)) return "Your go";
  return `Waiting for ${listed(view.to_act.map((/** @type {string} */ seat) => nameOf(terms, seat)))}`;
}
