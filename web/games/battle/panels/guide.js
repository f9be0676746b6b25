// The rules guide.

import { emblem } from "web/games/battle/emblems.js";
import { groundName } from "web/games/battle/map/biomes.js";
import { swatch } from "web/games/battle/map/terrain.js";
import { element, statusName } from "web/games/battle/panels/unit-card.js";
import { div, h, humanize, openDialog, span } from "web/shared/dom.js";

const KEYS = {
  Arrows: "move the cursor",
  Enter: "choose its tile",
  Esc: "go back",
  N: "next hero",
  "1–9": "skills",
  I: "about the unit under the cursor",
  U: "undo",
  E: "end the turn",
  D: "danger zones",
  T: "both teams",
  S: "skip the other side's moves",
  "+ − 0": "zoom",
};

/** @param {Json} guide @param {string} [biome] */
export function openGuide(guide, biome) {
  /** @param {string} title @param {Element[]} entries */
  const part = (title, entries) =>
    h("section", { class: "stack" }, h("h3", {}, title), div("battle-columns", entries));
  /** @param {string} name */
  const weapon = (name) => span("battle-element", emblem(name), humanize(name));
  openDialog(
    "Guide",
    h(
      "p",
      {},
      "Each hero may walk once and then act, in any order of heroes. Choose a hero, then a blue tile to walk there, ",
      "or an enemy to see what an attack would do. Nothing is struck until you confirm. Drag the map to move it. ",
      "Right-click or hold any unit to read all about it.",
    ),
    h(
      "p",
      {},
      "Three orders finish a hero without a skill: Defend takes less damage until its next turn, ",
      "Potion heals it, and Wait does nothing. Undo takes back its walk.",
    ),
    part(
      "Ground",
      guide.ground.map((/** @type {Json} */ each) => groundEntry(each, biome)),
    ),
    part(`Matchups: ×${guide.winning} damage for the winner, ×${guide.losing} for the loser`, [
      ...guide.wheel.map((/** @type {Json} */ each) =>
        h("p", {}, element(each.element), " beats ", element(each.beats)),
      ),
      ...guide.triangle.map((/** @type {Json} */ each) =>
        h("p", {}, weapon(each.weapon), " beats ", weapon(each.beats)),
      ),
    ]),
    part(
      "Keys",
      Object.entries(KEYS).map(([key, does]) => h("p", {}, h("kbd", {}, key), ` ${does}`)),
    ),
    part(
      "Statuses: a unit shows a green circle for a good one, and a purple square for a bad",
      Object.entries(guide.statuses).map(([name, about]) => h("p", {}, statusName(name, guide), about)),
    ),
  );
}

/** @param {Json} ground @param {string} [biome] */
export function groundNotes({ name, cost, notes }, biome) {
  const kind = name === "plains" || groundName(name, biome) === humanize(name) ? [] : [`Counts as ${name}.`];
  return [cost === null ? "Only fliers cross it." : `Costs ${cost} Move.`, ...notes, ...kind];
}

/** @param {Json} ground @param {string} [biome] */
function groundEntry(ground, biome) {
  return div(
    "battle-ground-entry",
    swatch(ground.letter, biome),
    h("p", {}, h("strong", {}, `${groundName(ground.name, biome)} `), groundNotes(ground, biome).join(" ")),
  );
}
