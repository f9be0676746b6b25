import { patched } from "web/shared/patch.js";

/** One seat's view after every step. Views share what didn't change, so keeping them all costs little. */
export class SeatHistory {
  /** @type {Json[]} */ #views = [];

  /** @param {Json} replay @param {string} seat */
  constructor(replay, seat) {
    this.seat = seat;
    this.steps = replay.steps;
    this.#views.push(replay.views[seat]);
  }

  /** What this seat was told at a step, if anything. @param {number} n @returns {Json | undefined} */
  told(n) {
    return this.steps[n]?.told[this.seat];
  }

  /** @param {number} n */
  view(n) {
    const views = this.#views;
    const last = Math.min(n, this.steps.length - 1);
    while (views.length <= last)
      views.push(patched(views[views.length - 1], this.told(views.length)?.patch ?? []));
    return views[last];
  }
}
