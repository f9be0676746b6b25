// A unit and its skills, in words.

import { emblem } from "web/games/battle/emblems.js";
import { portrait } from "web/games/battle/map/token.js";
import { titleOf } from "web/games/battle/units.js";
import { dimParagraph, div, h, humanize, span } from "web/shared/dom.js";

/** @param {Json} battle @param {Json} unit @param {Json | undefined} guide @param {Json} [skills] */
export function unitCard(battle, unit, guide, skills) {
  const passive = skills?.ascensions.find((/** @type {Json} */ each) => each.name === unit.ascension)?.about;
  const tags = [
    `Level ${unit.level}`,
    unit.xp > 0 && `${unit.xp} XP`,
    unit.ascension,
    unit.size !== "normal" && humanize(unit.size),
    unit.travel !== "foot" && humanize(unit.travel),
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
      dimParagraph(tags.filter(Boolean).join(" · ")),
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
      h("p", { class: "battle-status" }, statusName(name, guide, ` (${count})`), guide?.statuses[name]),
    ),
    unit.spirit && h("p", { class: "battle-status" }, `Bonded with a ${unit.spirit.kind} spirit.`),
  );
}

/** Coloured by whether it is good to have. @param {string} name @param {Json | undefined} guide */
export function statusName(name, guide, suffix = "") {
  const tone = guide && (guide.harmful.includes(name) ? "bad" : "good");
  return h("strong", { class: tone }, `${humanize(name)}${suffix} `);
}

/** @param {number} least @param {number} most */
export function rangeText(least, most) {
  return least === most ? `${least}` : `${least}–${most}`;
}

/** The skills in the order of their keys, the ability last. @param {Json | undefined} skills @returns {Json[]} */
export function barOf(skills) {
  return skills ? [...skills.bar, skills.ability].filter(Boolean) : [];
}

/** @param {string} name */
export function element(name) {
  return h("span", { class: "battle-element", "data-element": name }, emblem(name), humanize(name));
}

/** Its numbers in a line. @param {Json} skill */
export function skillFigures({ range: [least, most], power, area, cooldown, once, level }) {
  return [
    power !== null && `Power ×${power}`,
    most > 0 && `Range ${rangeText(least, most)}`,
    area > 0 && `Area ${area}`,
    once ? "Once a battle" : cooldown > 0 && `Cooldown ${cooldown}`,
    level > 1 && `Level ${level}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Json} skill */
export function skillCard(skill) {
  return span(
    "battle-skill-card",
    h("strong", {}, skill.name, skill.ultimate && span("battle-ultimate", " Ultimate")),
    span("dim", skillFigures(skill)),
    h("span", {}, skill.about),
  );
}

/** The skills and gear of an inspected unit. Without the server's answer, only their names. @param {Json} unit @param {Json} [skills] */
export function skillList(unit, skills) {
  const names = [...unit.skills, unit.ultimate].filter(Boolean);
  /** @param {Json} skill */
  const entry = (skill) => h("p", {}, skillCard(skill), skill.ready_in > 0 && span("bad", skill.unready));
  const worn = Object.values(unit.gear).map((item) => item.name);
  return div(
    "stack battle-small",
    skills
      ? barOf(skills).map(entry)
      : names.length > 0 && h("p", {}, h("strong", {}, "Skills: "), names.join(", ")),
    worn.length > 0 && h("p", {}, h("strong", {}, "Gear: "), worn.join(", ")),
  );
}
