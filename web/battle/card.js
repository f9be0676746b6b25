// A unit and its skills, in words.

/** @import { Json } from "../shared/types.js" */
import { h, words } from "../shared/dom.js";
import { emblem } from "./emblems.js";
import { portrait } from "./token.js";
import { titleOf } from "./units.js";

/** @param {Json} battle @param {Json} unit @param {Json | undefined} guide @param {Json} [skills] */
export function unitCard(battle, unit, guide, skills) {
  const passive = skills?.ascensions.find((/** @type {Json} */ each) => each.name === unit.ascension)?.about;
  const tags = [
    `Level ${unit.level}`,
    unit.xp > 0 && `${unit.xp} XP`,
    unit.ascension,
    unit.size !== "normal" && words(unit.size),
    unit.travel !== "foot" && words(unit.travel),
    unit.enraged && "Enraged",
    unit.defending && "On guard",
  ];
  const stats = {
    HP: `${unit.hp}/${unit.max_hp}`,
    Shield: unit.shield || null,
    ATK: unit.atk,
    DEF: unit.defense,
    Move: unit.move,
  };
  return h(
    "section",
    { class: "battle-card", "aria-label": titleOf(unit) },
    portrait(battle, unit, guide?.harmful),
    h(
      "div",
      {},
      h("h3", {}, titleOf(unit), " ", unit.element && element(unit.element)),
      h("p", { class: "dim" }, tags.filter(Boolean).join(" · ")),
    ),
    h(
      "dl",
      {},
      Object.entries(stats).map(
        ([name, value]) => value !== null && h("div", {}, h("dt", {}, name), h("dd", {}, value)),
      ),
    ),
    passive && h("p", { class: "battle-status dim" }, passive),
    Object.entries(unit.statuses).map(([name, { count }]) =>
      h(
        "p",
        { class: "battle-status" },
        h(
          "strong",
          { class: guide && (guide.harmful.includes(name) ? "battle-bad" : "battle-good") },
          `${words(name)} (${count}) `,
        ),
        guide?.statuses[name],
      ),
    ),
    unit.spirit && h("p", { class: "battle-status" }, `Bonded with a ${unit.spirit.kind} spirit.`),
  );
}

/** @param {string} name */
export function element(name) {
  return h("span", { class: "battle-element", "data-element": name }, emblem(name), words(name));
}

/** Its numbers in a line. @param {Json} skill */
export function skillFigures({ range: [least, most], power, area, cooldown, once, level }) {
  return [
    power !== null && `Power ×${power}`,
    most > 0 && `Range ${least === most ? most : `${least}–${most}`}`,
    area > 0 && `Area ${area}`,
    once ? "Once a battle" : cooldown > 0 && `Cooldown ${cooldown}`,
    level > 1 && `Level ${level}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Json} skill */
export function skillCard(skill) {
  return h(
    "span",
    { class: "battle-skill-card" },
    h("strong", {}, skill.name, skill.ultimate && h("span", { class: "battle-ultimate" }, " Ultimate")),
    h("span", { class: "dim" }, skillFigures(skill)),
    h("span", {}, skill.about),
  );
}

/** What a unit that takes no orders can do. With no answer, the view has the names. @param {Json} unit @param {Json} [skills] */
export function skillList(unit, skills) {
  const names = [...unit.skills, unit.ultimate].filter(Boolean);
  const worn = Object.values(unit.gear).map((item) => item.name);
  return h(
    "div",
    { class: "stack battle-small" },
    skills
      ? [...skills.bar, skills.ability]
          .filter(Boolean)
          .map((skill) =>
            h(
              "p",
              {},
              skillCard(skill),
              skill.ready_in > 0 && h("span", { class: "battle-bad" }, skill.unready),
            ),
          )
      : names.length > 0 && h("p", {}, h("strong", {}, "Skills: "), names.join(", ")),
    worn.length > 0 && h("p", {}, h("strong", {}, "Gear: "), worn.join(", ")),
  );
}
