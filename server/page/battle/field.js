/** @import { Host, Json } from "../shared/types.js" */
import { h } from "../shared/dom.js";

/**
 * @typedef {object} Scene
 * @property {Json} battle A view's `position.battle`.
 * @property {Json[]} facts
 * @property {boolean} playable
 * @property {{tile: number[], kind: string}[]} [chests]
 * @property {Placing} [placing] Before a battle: heroes are put down, and don't walk or fight.
 */

/**
 * @typedef {object} Placing
 * @property {(unit: number) => number[][]} tiles Where a hero may be put.
 * @property {(unit: number, tile: number[], where: Element) => unknown} place
 */

/**
 * The map and all that goes with a battle, for Versus and the climb alike.
 * @param {Host} host
 * @returns {{element: HTMLElement, show: (scene: Scene) => Promise<void>}}
 */
export function battleField(host) {
  return { element: h("div", {}, host.seat), async show() {} };
}
