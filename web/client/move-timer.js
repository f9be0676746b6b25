/** @import { Step } from "web/client/receipt.js" */
/** @import { Credentials } from "web/client/storage.js" */
import { storedStart, storeStart } from "web/client/storage.js";

/** Measures a proof's `took`: the time since the seat's turn began, or since its last action. It survives a reload. */
export class MoveTimer {
  /** By `performance.now()`, which no change of the system's clock moves. */
  #started;
  #wasToAct = false;
  #isFollowing = false;
  /** Whether the turn began at a time that no earlier visit recorded. */
  #missedTheStart;
  #credentials;

  /** @param {Credentials} credentials @param {Step} last The last line that an earlier visit stored. */
  constructor(credentials, { view }) {
    const savedStart = storedStart(credentials);
    this.#credentials = credentials;
    this.#wasToAct = view.to_act?.includes(credentials.seat) ?? false;
    this.#missedTheStart = savedStart === null;
    this.#started = performance.now() - Math.max(0, Date.now() - (savedStart ?? 0));
  }

  get took() {
    return Math.round(performance.now() - this.#started);
  }

  /** @param {Step} step */
  onStep({ line, view }) {
    const isToAct = view.to_act.includes(this.#credentials.seat);
    const restarts = line.type === "acted" || (isToAct && !this.#wasToAct);
    this.#wasToAct = isToAct;
    if (restarts && this.#isFollowing) this.#restart(0);
    else if (restarts) this.#missedTheStart = true;
  }

  /**
   * A turn that began while the page was closed is dated by the referee's clock, but never before the last start
   * that this browser saw. From here on, only its own measure counts.
   * @param {Step} last
   * @param {number} ms The match's time.
   */
  onCaughtUp({ view: { clock } }, ms) {
    if (this.#isFollowing) return;
    this.#isFollowing = true;
    if (this.#missedTheStart) this.#restart(Math.min(this.took, Math.max(0, clock ? ms - clock.since : 0)));
  }

  /** @param {number} ago */
  #restart(ago) {
    this.#started = performance.now() - ago;
    storeStart(this.#credentials, Math.round(Date.now() - ago));
  }
}
