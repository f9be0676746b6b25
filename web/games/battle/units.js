// Reading units off a view's battle.

import { sameTile } from "web/shared/tile.js";

/** Those standing, in unit order. @param {Json} battle @returns {Json[]} */
export function standing(battle) {
  return battle.order.map((/** @type {number} */ id) => battle.units[id]);
}

/** @param {Json} battle @param {Tile} tile */
export function unitAt(battle, tile) {
  return standing(battle).find((unit) => sameTile(unit.tile, tile));
}

/** Those that take a seat's orders. @param {Json} battle @param {string} seat */
export function commanded(battle, seat) {
  return standing(battle).filter((unit) => unit.side === seat && ["hero", "pet"].includes(unit.role));
}

/** @param {Json} battle @param {string} side */
export function colourOf(battle, side) {
  return side === battle.sides[0].name ? "blue" : "red";
}

/** @param {Json} unit */
export function titleOf(unit) {
  return ["pet", "spirit", "clone"].includes(unit.role) ? `${unit.name} ${unit.role}` : unit.name;
}
