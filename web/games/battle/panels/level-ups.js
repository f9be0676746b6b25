// What each level gave, found by comparing a hero before and after it.

import { fill, h } from "web/shared/dom.js";

const STATS = { max_hp: "HP", atk: "ATK", defense: "DEF", move: "Move" };

export class LevelUps {
  /** Announces new levels over the map, until the player's next press. */
  element = h("div", { class: "battle-level-ups", role: "status" });
  /** By `keyOf` the hero at its new level. @type {Map<string, string>} */
  #gains = new Map();

  /** @param {Json} before @param {Json} after Two views of one battle. */
  note(before, after) {
    for (const hero of Object.values(after.units)) {
      const was = before.units[hero.id];
      if (hero.role !== "hero" || was?.name !== hero.name || was.level >= hero.level) continue;
      const gains = gainsOf(was, hero);
      const levels =
        hero.level > was.level + 1 ? `Levels ${was.level + 1}–${hero.level}` : `Level ${hero.level}`;
      if (gains) this.#gains.set(keyOf(hero), `${levels} gave ${gains}.`);
      this.element.append(h("p", {}, h("strong", {}, `${hero.name} reaches level ${hero.level}! `), gains));
    }
  }

  /** A sentence on what the unit's present level gave, if this page saw it gained. @param {Json} unit */
  lastOf(unit) {
    return this.#gains.get(keyOf(unit));
  }

  dismiss() {
    fill(this.element);
  }
}

/** A hero's id lasts only for one battle. @param {Json} unit */
function keyOf({ side, role, name, level }) {
  return [side, role, name, level].join();
}

/** @param {Json} was @param {Json} now */
function gainsOf(was, now) {
  const raised = Object.entries(STATS).filter(([key]) => now[key] > was[key]);
  const learned = now.known.filter((/** @type {string} */ name) => !was.known.includes(name));
  return [...raised.map(([key, label]) => `+${now[key] - was[key]} ${label}`), ...learned].join(", ");
}
