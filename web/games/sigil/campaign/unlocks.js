// What a first win in a mission gives.

import { figure } from "web/games/sigil/reference/figures.js";
import { h } from "web/shared/dom.js";

/** @typedef {{hero: string, next?: string}} Unlocks The boss, and the next mission's title. */

/** @param {Json} progress @param {Json} mission @returns {Unlocks} */
export function unlocksOf({ missions }, { boss, mission }) {
  return { hero: boss, next: missions[mission]?.title };
}

/** @param {Unlocks} unlocks */
export function unlockNotice({ hero, next }) {
  return h(
    "div",
    { class: "campaign-unlocks sg-a", role: "status" },
    figure(hero),
    h(
      "div",
      {},
      h("h3", {}, `The ${hero} joins your heroes`),
      h(
        "p",
        {},
        next ? `A new mission is open: ${next}.` : "That was the last mission. The campaign is won.",
      ),
    ),
  );
}
