// What a season's log says of its players and matches. Whether it paired the right players is left to Python.

import { Fault } from "web/checker/fault.js";
import { checkLine } from "web/checker/schema.js";
import { outcomeOf } from "web/checker/standings.js";

/**
 * @typedef {object} SeasonMatch
 * @property {Json} pairing
 * @property {Json} place What its terms must say of the season.
 * @property {Json} [finished]
 * @property {Json[]} rulings
 * @property {string} [withdrawn] The seat whose player left the season while it was undecided.
 */

/** @param {string} reason */
const diverged = (reason) => new Fault("diverged", reason);

export class SeasonLog {
  /** Names by their digest. An erased one is null. @type {Map<string, string | null>} */ players = new Map();
  /** @type {Set<string>} */ withdrawn = new Set();
  /** The `paired` lines. @type {Json[]} */ rounds = [];
  /** @type {Map<string, SeasonMatch>} */ matches = new Map();
  /** @type {Json[]} */ handovers = [];
  events = 0;

  /** @param {Json} opened */
  constructor(opened) {
    this.opened = opened;
  }

  /** @param {Json} line Each in turn, from the first. */
  async add(line) {
    checkLine("season", line);
    if (line.type === "sealed") this.handovers = line.handovers;
    else this.events++;
    if (line.type === "opened" && line.n) throw diverged("The season is open already.");
    if (line.type === "entered") this.#enter(line);
    if (line.type === "paired") this.#pair(line);
    if (line.type === "finished") this.#finish(line);
    if (line.type === "ruled") this.#rule(line);
    if (line.type === "withdrawn") this.#withdraw(line.name_digest);
  }

  get #undecided() {
    return [...this.matches.values()].filter((match) => !outcomeOf(match));
  }

  /** @param {Json} line */
  #enter({ name_digest, private: player }) {
    if (this.rounds.length || this.players.has(name_digest))
      throw diverged("Players enter once each, before the first round.");
    this.players.set(name_digest, player?.name ?? null);
  }

  /** @param {Json} paired */
  #pair(paired) {
    const { n, hash, round, join_clock, deadline, matches, bye, walkovers } = paired;
    if (round !== this.rounds.push(paired) || round > this.opened.rounds || this.#undecided.length)
      throw diverged("It is not the round that is due.");
    const pairs = [...matches.map((/** @type {Json} */ each) => each.names), ...walkovers];
    const named = [...pairs.flatMap(Object.values), ...(bye ? [bye] : [])];
    const free = new Set(this.players.keys());
    if (
      !named.every((player) => free.delete(player)) ||
      ![...free].every((player) => this.withdrawn.has(player))
    )
      throw diverged("The round doesn't have each remaining player once.");
    const place = { id: this.opened.season, n, hash, round, join_clock, deadline };
    for (const pairing of matches) {
      const seats = Object.keys(pairing.names);
      if (this.matches.has(pairing.match)) throw diverged(`Match ${pairing.match} is paired twice.`);
      if (seats.length !== 2 || !seats.every((seat) => this.opened.seats.includes(seat)))
        throw diverged(`Match ${pairing.match} has other seats than the season's.`);
      this.matches.set(pairing.match, { pairing, place, rulings: [] });
    }
  }

  /** @param {Json} line */
  #finish(line) {
    const match = this.#match(line.match);
    if (match.finished) throw diverged(`Match ${line.match} has a result already.`);
    match.finished = line;
  }

  /** @param {Json} line */
  #rule(line) {
    if (!(line.ruling === "win" ? this.opened.seats : [null]).includes(line.winner))
      throw diverged("A win names one of the seats, and a draw or a void match none.");
    this.#match(line.match).rulings.push(line);
  }

  /** @param {string} player */
  #withdraw(player) {
    if (!this.players.has(player) || this.withdrawn.has(player))
      throw diverged("That player is not in the season, or has withdrawn already.");
    this.withdrawn.add(player);
    for (const match of this.#undecided)
      match.withdrawn = Object.keys(match.pairing.names).find((seat) => match.pairing.names[seat] === player);
  }

  /** @param {string} id */
  #match(id) {
    const match = this.matches.get(id);
    if (!match) throw diverged(`The season never paired match ${id}.`);
    return match;
  }
}
