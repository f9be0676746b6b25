// Reading units off a view's battle.

import { sameTile } from "web/shared/tile.js";

/** Those standing, in unit order. @param {Json} battle @returns {Json[]} */
export function standing(battle) {
  return battle.order.map((/** @type {number} */ id) => battle.units[id]);
}

/** Those of the sides that are seen whole. @param {Json} battle @returns {Json[]} */
export function fallen(battle) {
  return battle.sides.flatMap((/** @type {Json} */ side) => side.fallen ?? []);
}

/** A pick is a tile, or the id of the unit on one. @param {Json} battle @param {number | Tile} pick @returns {Tile} */
export function tileOf(battle, pick) {
  return typeof pick === "number" ? battle.units[pick].tile : pick;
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

/** The names of the skills on its bar. @param {Json} unit @returns {string[]} */
export function skillNames({ skills, ultimate }) {
  return ultimate ? [...skills, ultimate] : skills;
}

/** @param {Json} unit */
export function titleOf(unit) {
  return ["pet", "spirit", "clone"].includes(unit.role) ? `${unit.name} ${unit.role}` : unit.name;
}

/** Its title, numbered as in the story if its side has another like it. @param {Json} battle @param {Json} unit */
export function labelOf(battle, unit) {
  const hasTwin = [...standing(battle), ...fallen(battle)].some(
    (other) => other.id !== unit.id && other.side === unit.side && titleOf(other) === titleOf(unit),
  );
  return hasTwin ? `${titleOf(unit)} ${unit.id}` : titleOf(unit);
}
