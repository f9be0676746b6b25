/** @import { Json } from "../shared/types.js" */
/** @import { Scene } from "./types.js" */
import { h } from "../shared/dom.js";
import { crest } from "./piece.js";
import { sideOf } from "./sides.js";

/** @param {Json} hero A hero of the compendium, or a unit. */
export function numbers(hero) {
  const hp = "hp" in hero ? `${hero.hp}/${hero.max_hp}` : hero.max_hp;
  const named = { HP: hp, ATK: hero.atk, Move: hero.move, Range: hero.range };
  return h(
    "span",
    { class: "sg-numbers" },
    Object.entries(named).map(([name, value]) => h("span", {}, h("b", {}, value), " ", name, " ")),
  );
}

/** @param {Json} hero */
export function passive(hero) {
  return h("span", { class: "sg-passive" }, h("b", {}, `${hero.passive}. `), hero.text);
}

/** Everything about one unit. @param {Scene} scene @param {string | null} id */
export function dossier({ position, compendium }, id) {
  const unit = id && position.units[id];
  if (!id || !unit) return [h("p", { class: "dim" }, "Point at a hero, or tap it, to read about it.")];
  const hero = compendium?.heroes[unit.hero];
  const tags = unit.hp ? [unit.acted && "has acted", unit.primed && "primed"] : ["dead"];
  return [
    crest(sideOf(id), unit.hero),
    h(
      "div",
      {},
      h(
        "div",
        { class: "row" },
        h("h3", {}, `${unit.hero} ${id}`),
        tags.map((tag) => tag && h("span", { class: "tag" }, tag)),
      ),
      numbers(unit),
      hero && passive(hero),
    ),
  ];
}
