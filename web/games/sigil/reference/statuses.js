// What can be true of a unit or a tile, in players' words.

/** @import { Scene } from "web/games/sigil/types.js" */
import { h } from "web/shared/dom.js";
import { sameTile } from "web/shared/tile.js";

/** @typedef {{sign: string, name: string, text: string}} Status */

const ACTED = { sign: "✓", name: "Has acted", text: "Its next turn is in the next round." };
const PRIMED = { sign: "✦", name: "Primed", text: "Its next attack counts as from the rear." };
const FALLEN = { sign: "✕", name: "Fallen", text: "It is out of the match." };

/** @param {Json} unit @returns {Status[]} */
export function statusesOf({ hp, acted, primed }) {
  return hp ? [acted && ACTED, primed && PRIMED].filter(Boolean) : [FALLEN];
}

/** @param {Json | null} reference @returns {Status} */
export function highGround(reference) {
  const bonus = reference ? `${reference.high_ground_bonus} more` : "more";
  return { sign: "▲", name: "High ground", text: `A hero that attacks from here has ${bonus} ATK.` };
}

/** Those of a tile, and of the unit on it. @param {Scene} scene @param {Tile} tile */
export function statusesAt(scene, tile) {
  const id = unitAt(scene, tile);
  const own = id ? statusesOf(scene.position.units[id]) : [];
  return isHighGround(scene, tile) ? [...own, highGround(scene.reference)] : own;
}

/** @param {Status} status */
export function statusLine({ sign, name, text }) {
  const mark = h("span", { "aria-hidden": true }, `${sign} `);
  return h("span", { class: "sg-status" }, h("b", {}, mark, `${name}. `), text);
}

/** @param {Scene} scene @param {Tile} tile */
export function isHighGround({ view }, tile) {
  return view.options.high_ground.some((/** @type {Tile} */ each) => sameTile(each, tile));
}

/** @param {Scene} scene @param {Tile} tile */
export function unitAt({ position: { units } }, tile) {
  return Object.keys(units).find((id) => sameTile(units[id].tile, tile)) ?? null;
}
