// Numbers and names as the panels word them.

import { humanize } from "web/shared/dom.js";

/** The labels of an item's numbers, or of a change in a hero's. */
export const STATS = { hp: "HP", atk: "ATK", defense: "DEF", move: "Move" };

/** @param {number} least @param {number} most */
export function rangeText(least, most) {
  return least === most ? `${least}` : `${least}–${most}`;
}

/** "1 turn", "2 turns". @param {number} count @param {string} thing */
export function counted(count, thing) {
  return `${count} ${thing}${count === 1 ? "" : "s"}`;
}

/** "Weapon 2". @param {string} slot */
export function slotName(slot) {
  return humanize(slot).replace(/\d/, " $&");
}

/** An id such as `oath_of_ruin`, with the capitals that it has in a skill's description. @param {string} name */
export function titled(name) {
  return name
    .split("_")
    .map((word) => (word === "of" ? word : humanize(word)))
    .join(" ");
}
