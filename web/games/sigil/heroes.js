/** @import { Scene } from "web/games/sigil/types.js" */

import { sideOf } from "web/games/sigil/perspective.js";
import { crest } from "web/games/sigil/piece.js";
import { dimParagraph, h, row, span, tags } from "web/shared/dom.js";

/** @param {Json} hero A hero of the `cards` answer, or a unit. */
export function numbers(hero) {
  const hp = "hp" in hero ? `${hero.hp}/${hero.max_hp}` : hero.max_hp;
  const named = { HP: hp, ATK: hero.atk, Move: hero.move, Range: hero.range };
  return span(
    "sg-numbers",
    Object.entries(named).map(([name, value]) => h("span", {}, h("b", {}, value), " ", name, " ")),
  );
}

/** @param {Json} hero */
export function passive(hero) {
  return span("sg-passive", hero.passive && h("b", {}, `${hero.passive}. `), hero.text);
}

/** Everything about one unit. @param {Scene} scene @param {string | null} id */
export function unitDetails({ position, reference }, id) {
  const unit = id && position.units[id];
  if (!id || !unit) return [dimParagraph("Point at a hero, or tap it, to read about it.")];
  const hero = reference?.heroes[unit.hero];
  const labels = unit.hp ? [unit.acted && "has acted", unit.primed && "primed"] : ["dead"];
  return [
    crest(sideOf(id), unit.hero),
    h(
      "div",
      {},
      row(h("h3", {}, `${unit.hero} ${id}`), tags(...labels)),
      numbers(unit),
      hero && passive(hero),
    ),
  ];
}
