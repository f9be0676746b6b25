/** @import { Listener } from "web/client/connection.js" */
/** @import { Step } from "web/client/receipt.js" */
/** @import { Credentials } from "web/client/storage.js" */
import { call, matchRoute } from "web/client/api.js";
import { Connection, NO_CONNECTION } from "web/client/connection.js";
import { MoveTimer } from "web/client/move-timer.js";
import { Receipt } from "web/client/receipt.js";
import { prove, randomHex } from "web/client/signatures.js";
import { Refusal } from "web/shared/refusal.js";

const NOTES_WAIT = 2000;

/** The server's API for one seat, or for a watcher. */
export class SeatClient {
  #match;
  #credentials;
  /** A watcher has none. @type {MoveTimer | null} */ #moveTimer = null;

  /** @param {Json} terms @param {Credentials | null} credentials @param {Listener} listener */
  constructor(terms, credentials, listener) {
    this.#match = terms.match;
    this.#credentials = credentials;
    this.seat = credentials?.seat ?? "watcher";
    this.receipt = new Receipt(terms, credentials);
    this.connection = new Connection(terms.match, credentials?.token ?? null, this.receipt, {
      ...listener,
      steps: (steps) => {
        for (const step of steps) this.#moveTimer?.onStep(step);
        listener.steps(steps);
      },
      changed: () => {
        if (this.connection.state === "live")
          this.#moveTimer?.onCaughtUp(this.receipt.last, this.connection.ms);
        listener.changed();
      },
    });
  }

  async connect() {
    await this.receipt.restore();
    this.#moveTimer = this.#credentials && new MoveTimer(this.#credentials, this.receipt.last);
    this.connection.connect();
  }

  /** @param {Json} question @returns {Promise<Json>} */
  async ask(question) {
    return (await this.connection.send({ type: "ask", question })).answer;
  }

  /** @returns {Promise<Json[]>} */
  async actions() {
    return (await this.connection.send({ type: "actions" })).answer;
  }

  /** @returns {Promise<Drawing | null>} */
  async drawing() {
    return (await this.connection.send({ type: "drawing" })).lines;
  }

  /**
   * Signs and plays an action, exactly once.
   * @param {Json} chosen
   * @param {Step} seen What the person was looking at.
   * @returns {Promise<void>}
   */
  async act(chosen, { line, view } = this.receipt.last) {
    if (this.connection.isInterrupted) throw new Refusal(NO_CONNECTION);
    const action = JSON.parse(JSON.stringify(chosen)); // what is signed must be what is sent
    const request = randomHex(16);
    const took = this.#moveTimer?.took ?? 0;
    const key = this.#credentials?.key;
    const proof =
      key && (await prove(key, { match: this.#match, seat: this.seat, request, action, took, line }));
    try {
      await this.connection.send({ type: "act", request, action, at: line.n, proof });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "stale")) throw error;
      const now = this.receipt.last;
      // Retry if the newer lines left the position as it was, as when time is credited.
      if (now.line.n > line.n && now.view.position === view.position) return this.act(action, now);
      throw new Refusal({
        code: error.code,
        message: "The position changed just then. Look, and choose again.",
      });
    }
  }

  /** With any refusals that only the server has, if it answers soon. The rest needs no server. */
  async receiptFile() {
    const fetchNotes = async () => {
      const lines = (await (await this.fetch("refusals")).text()).split("\n").filter(Boolean);
      await this.receipt.addNotes(lines.map((line) => JSON.parse(line)));
    };
    if (this.#credentials && this.connection.state === "live")
      await Promise.race([
        fetchNotes().catch(console.warn),
        new Promise((done) => setTimeout(done, NOTES_WAIT)),
      ]);
    return this.receipt.file();
  }

  /** @param {string} route Relative to the match's route. */
  async fetch(route) {
    return (await call(matchRoute(this.#match, route), { token: this.#credentials?.token })).blob();
  }
}
