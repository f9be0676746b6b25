// A skill, in words.

import { counted, rangeText } from "web/games/battle/panels/wording.js";
import { h, humanize, openDialog, span } from "web/shared/dom.js";

/** The data gives a range of at least this to a skill that reaches the whole map. */
const ANY_DISTANCE = 99;

/** @param {Json} skill */
export function skillCard(skill) {
  return span(
    "battle-skill-card",
    h("strong", {}, skill.name, skill.ultimate && span("battle-ultimate", " Ultimate")),
    h("span", {}, skill.about),
    span("dim", skillFigures(skill)),
  );
}

/** Its card, and why it can't be used now. @param {Json} skill */
export function skillEntry(skill) {
  return h("p", {}, skillCard(skill), skill.ready_in > 0 && span("bad", skill.unready));
}

/** @param {Json} skill */
export function openSkill(skill) {
  openDialog(
    skill.name,
    h("p", {}, skill.about),
    h("p", { class: "dim" }, [sortOf(skill), skillFigures(skill)].filter(Boolean).join(" · ")),
    skill.unready && h("p", { class: "bad" }, skill.unready),
  ).classList.add("brief");
}

/** Its numbers in a line. @param {Json} skill */
export function skillFigures(skill) {
  const { power, area, cooldown, once, level } = skill;
  return [
    power !== null && `${Math.round(100 * power)}% power`,
    reachText(skill),
    area > 0 && `Spreads ${counted(area, "tile")}`,
    once ? "Once a battle" : cooldown > 0 && `${cooldown}-turn cooldown`,
    level > 1 && `Level ${level}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Json} skill */
export function reachText({ range: [least, most] }) {
  if (most >= ANY_DISTANCE) return least > 1 ? `Range ${least} or more` : "Any range";
  return most > 0 ? `Range ${rangeText(least, most)}` : null;
}

/** @param {Json} skill */
export function sortOf({ type, ultimate }) {
  /** @type {Record<string, string>} */
  const names = { util: "Trick", buff: "Support", heal: "Healing" };
  return ultimate ? "Ultimate" : (names[type] ?? humanize(type));
}
