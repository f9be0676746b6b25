// The two sides, from one seat's point of view.

/** @import { Scene } from "web/games/sigil/types.js" */

/** The side at the foot of the board, and the one at its head. @param {string} seat */
export function nearAndFar(seat) {
  return seat === "b" ? ["b", "a"] : ["a", "b"];
}

/** "You", or the player's name. @param {Scene} scene @param {string} side */
export function sideName({ seat, names }, side) {
  return side === seat ? "You" : names[side];
}

/** "Your", or such as "Ada's". @param {Scene} scene @param {string} side */
export function whose({ seat, names }, side) {
  return side === seat ? "Your" : `${names[side]}'s`;
}

/** Such as "Ada's Knight". @param {Scene} scene @param {string} id */
export function unitName(scene, id) {
  return `${whose(scene, sideOf(id))} ${scene.position.units[id].hero}`;
}

/** @param {string} unit Such as `a1`. */
export function sideOf(unit) {
  return unit.charAt(0);
}

/** The ids of a side's units, dead or alive. @param {Json} position @param {string} side */
export function unitsOf({ units }, side) {
  return Object.keys(units).filter((id) => sideOf(id) === side);
}
