// What players call the bots.

import { humanize } from "web/shared/dom.js";

/** The built-in bots, weakest first. The story has the same names, from `projections/story.py`. */
const LEVELS = new Map([
  ["random", "Easy"],
  ["greedy", "Normal"],
  ["search", "Hard"],
]);

/** @param {string} bot */
export function botLabel(bot) {
  return LEVELS.get(bot) ?? humanize(bot);
}

/** The built-in bots by strength, then any others. @param {string[]} bots */
export function inOrderOfStrength(bots) {
  return [...new Set([...LEVELS.keys(), ...bots])].filter((bot) => bots.includes(bot));
}

/** @param {string[]} bots */
export function defaultBot(bots) {
  return bots.includes("greedy") ? "greedy" : "random";
}
