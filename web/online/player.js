/** @import { Json } from "../shared/types.js" */
/** @import { Listener } from "./link.js" */
/** @import { Step } from "./receipt.js" */
/** @import { Place } from "./shelf.js" */
import { Refusal } from "../shared/refusal.js";
import { call, matchRoute } from "./api.js";
import { Link, NO_CONNECTION } from "./link.js";
import { Receipt } from "./receipt.js";
import { prove, randomHex } from "./signatures.js";
import { Stopwatch } from "./stopwatch.js";

/** All that one seat, or a watcher, can ask of the server. */
export class Player {
  #match;
  #place;
  /** A watcher has none. @type {Stopwatch | null} */ #stopwatch = null;

  /** @param {Json} terms @param {Place | null} place @param {Listener} listener */
  constructor(terms, place, listener) {
    this.#match = terms.match;
    this.#place = place;
    this.seat = place?.seat ?? "watcher";
    this.receipt = new Receipt(terms, place);
    this.link = new Link(terms.match, place?.token ?? null, this.receipt, {
      ...listener,
      steps: (steps) => {
        for (const step of steps) this.#stopwatch?.hear(step);
        listener.steps(steps);
      },
      changed: () => {
        if (this.link.state === "live") this.#stopwatch?.caughtUp(this.receipt.last, this.link.ms);
        listener.changed();
      },
    });
  }

  async connect() {
    await this.receipt.takeUp();
    this.#stopwatch = this.#place && new Stopwatch(this.#place, this.receipt.last);
    this.link.connect();
  }

  /** @param {Json} question @returns {Promise<Json>} */
  async ask(question) {
    return (await this.link.send({ type: "ask", question })).answer;
  }

  /** @returns {Promise<Json[]>} */
  async actions() {
    return (await this.link.send({ type: "actions" })).answer;
  }

  /**
   * Signs and plays an action, exactly once.
   * @param {Json} chosen
   * @param {Step} seen What the person was looking at.
   * @returns {Promise<void>}
   */
  async act(chosen, { line, view } = this.receipt.last) {
    if (this.link.isInterrupted) throw new Refusal(NO_CONNECTION);
    const action = JSON.parse(JSON.stringify(chosen)); // what is signed must be what is sent
    const request = randomHex(16);
    const took = this.#stopwatch?.took ?? 0;
    const key = this.#place?.key;
    const proof =
      key && (await prove(key, { match: this.#match, seat: this.seat, request, action, took, line }));
    try {
      await this.link.send({ type: "act", request, action, at: line.n, proof });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "stale")) throw error;
      const now = this.receipt.last;
      // News that left the position alone, such as time credited, is no cause to choose again.
      if (now.line.n > line.n && now.view.position === view.position) return this.act(action, now);
      throw new Refusal({
        code: error.code,
        message: "The position changed just then. Look, and choose again.",
      });
    }
  }

  /** @param {string} route Under the match's. */
  async fetch(route) {
    return (await call(matchRoute(this.#match, route), { token: this.#place?.token })).blob();
  }
}
