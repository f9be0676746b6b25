import { lookUp } from "web/shared/lookup.js";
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
    return lookUp(this.steps[n]?.told, this.seat);
  }

  /** @param {number} n @returns {Json[]} */
  factsUpTo(n) {
    return Array.from({ length: n + 1 }, (_, at) => this.told(at)?.facts ?? []).flat();
  }

  /** A step holds a drawing only if that has changed. @param {number} n @returns {Drawing | null} */
  drawing(n) {
    for (let at = n; at >= 0; at--) {
      const drawing = this.told(at)?.drawing;
      if (drawing !== undefined) return drawing;
    }
    return null;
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
