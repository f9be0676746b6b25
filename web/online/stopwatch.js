/** @import { Step } from "./receipt.js" */
/** @import { Place } from "./shelf.js" */
import { keepStart, keptStart } from "./shelf.js";

/** Measures a proof's `took`: the time since the go came, or since the seat's last action. It outlives a reload. */
export class Stopwatch {
  /** By `performance.now()`, which no change of the system's clock moves. */
  #started;
  #hadTheGo = false;
  #isFollowing = false;
  /** Whether the go came at a time that no earlier visit recorded. */
  #missedTheStart;
  #place;

  /** @param {Place} place @param {Step} last The last line that an earlier visit kept. */
  constructor(place, { view }) {
    const kept = keptStart(place);
    this.#place = place;
    this.#hadTheGo = view.to_act?.includes(place.seat) ?? false;
    this.#missedTheStart = kept === null;
    this.#started = performance.now() - Math.max(0, Date.now() - (kept ?? 0));
  }

  get took() {
    return Math.round(performance.now() - this.#started);
  }

  /** @param {Step} step */
  hear({ line, view }) {
    const hasTheGo = view.to_act.includes(this.#place.seat);
    const restarts = line.type === "acted" || (hasTheGo && !this.#hadTheGo);
    this.#hadTheGo = hasTheGo;
    if (restarts && this.#isFollowing) this.#restart(0);
    else if (restarts) this.#missedTheStart = true;
  }

  /**
   * A go that came while the page was closed is dated by the referee's clock, but never before the last start
   * that this browser saw. From here on, only its own measure counts.
   * @param {Step} last
   * @param {number} ms The match's time.
   */
  caughtUp({ view: { clock } }, ms) {
    if (this.#isFollowing) return;
    this.#isFollowing = true;
    if (this.#missedTheStart) this.#restart(Math.min(this.took, Math.max(0, clock ? ms - clock.since : 0)));
  }

  /** @param {number} ago */
  #restart(ago) {
    this.#started = performance.now() - ago;
    keepStart(this.#place, Math.round(Date.now() - ago));
  }
}
