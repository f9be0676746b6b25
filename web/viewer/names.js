// What the viewer calls a replay's seats. It agrees with the story.

import { humanize } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";
import { sideOf } from "web/shared/seats.js";

export class SeatNames {
  #sides;
  #players;

  /** @param {Json} replay */
  constructor({ seat_names, players }) {
    this.#sides = seat_names;
    this.#players = players;
  }

  /** A name that two seats share, as bots do, tells nobody apart. @param {string} seat @returns {string | null} */
  player(seat) {
    const name = lookUp(this.#players, seat) ?? null;
    const isShared = Object.values(this.#players).filter((other) => other === name).length > 1;
    return isShared || name === seat ? null : name;
  }

  /** The player's name, or else the side's. @param {string} seat */
  short(seat) {
    return this.player(seat) ?? this.#side(seat);
  }

  /** With the side, if the name alone doesn't say who it is: "Greedy as Blue". @param {string} seat */
  full(seat) {
    const name = lookUp(this.#players, seat) ?? "No name";
    return name === seat ? this.#side(seat) : (this.player(seat) ?? `${name} as ${this.#side(seat)}`);
  }

  /** For a button. Only a seat that is a letter goes by its player's name. @param {string} seat */
  viewpoint(seat) {
    return /^[a-z]$/.test(seat) ? this.short(seat) : humanize(seat);
  }

  /** @param {string} seat */
  #side(seat) {
    return humanize(lookUp(this.#sides, seat) ?? sideOf(seat));
  }
}
