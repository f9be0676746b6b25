// What a hero's levels gave.

import { STATS } from "web/games/battle/panels/wording.js";
import { fill, h } from "web/shared/dom.js";

/** Announces new levels over the map, until the player's next press or the next view. */
export class LevelUpBanner {
  element = h("div", { class: "battle-level-ups", role: "status" });

  /** @param {Json} before @param {Json} after Two views of one battle. */
  announce(before, after) {
    this.dismiss();
    for (const hero of Object.values(after.units)) {
      const was = before.units[hero.id];
      if (hero.role !== "hero" || was?.name !== hero.name || was.level >= hero.level) continue;
      const news = h("strong", {}, `${hero.name} reaches level ${hero.level}! `);
      this.element.append(h("p", {}, news, gainsText(gainsBetween(was, hero))));
    }
  }

  dismiss() {
    fill(this.element);
  }
}

/** Such as "+4 HP, +1 ATK, Whirlwind". @param {Json} gains As `last_level` in the answer to `skills`. */
export function gainsText({ change, learned }) {
  const raised = Object.entries(STATS).filter(([key]) => change[key] > 0);
  return [...raised.map(([key, label]) => `+${change[key]} ${label}`), ...learned].join(", ");
}

/** One blow may bring several levels, so the views are compared. @param {Json} was @param {Json} now */
function gainsBetween(was, now) {
  const [hp, atk, defense, move] = ["max_hp", "atk", "defense", "move"].map((key) => now[key] - was[key]);
  const learned = now.known.filter((/** @type {string} */ name) => !was.known.includes(name));
  return { change: { hp, atk, defense, move }, learned };
}
