/** @import { Board, Host } from "../shared/types.js" */
import { h } from "../shared/dom.js";

/** @param {Host} host @returns {Board} */
export function climbBoard(host) {
  return { element: h("div", {}, host.seat), async show() {} };
}
