// A unit, in words.

import { emblem } from "web/games/battle/emblems.js";
import { portrait } from "web/games/battle/map/token.js";
import { experienceBar, healthBar } from "web/games/battle/panels/bars.js";
import { bonusesText, itemCard } from "web/games/battle/panels/item-card.js";
import { gainsText } from "web/games/battle/panels/level-ups.js";
import { skillEntry } from "web/games/battle/panels/skill-card.js";
import { counted, titled } from "web/games/battle/panels/wording.js";
import { labelOf, skillNames, titleOf } from "web/games/battle/units.js";
import { dimParagraph, div, h, humanize, span } from "web/shared/dom.js";

/**
 * @param {Json} battle
 * @param {Json} unit
 * @param {Json | undefined} guide
 * @param {Json} [skills] The answer to `skills` about it.
 */
export function unitCard(battle, unit, guide, skills) {
  const passive = skills?.ascensions.find((/** @type {Json} */ each) => each.name === unit.ascension)?.about;
  const needed = skills?.next_level_xp;
  const gains = skills?.last_level ? gainsText(skills.last_level) : "";
  const tags = [
    `Level ${unit.level}`,
    unit.ascension,
    unit.size !== "normal" && humanize(unit.size),
    unit.travel !== "foot" && humanize(unit.travel),
  ];
  const stats = { ATK: unit.atk, DEF: unit.defense, Move: unit.move, Shield: unit.shield || null };
  return h(
    "section",
    { class: "battle-card", "aria-label": titleOf(unit) },
    portrait(battle, unit, guide?.harmful),
    h(
      "div",
      { class: "battle-name" },
      h("h3", {}, labelOf(battle, unit), " ", unit.element && element(unit.element)),
      dimParagraph(tags.filter(Boolean).join(" · ")),
    ),
    div(
      "battle-meters",
      healthBar(unit),
      h("span", {}, h("b", {}, unit.hp), `/${unit.max_hp} HP`),
      needed && [experienceBar(unit.xp, needed), span("dim", `${unit.xp}/${needed} XP`)],
    ),
    h(
      "dl",
      {},
      Object.entries(stats).map(
        ([name, value]) => value !== null && h("div", {}, h("dt", {}, name), h("dd", {}, value)),
      ),
    ),
    div(
      "battle-notes",
      unit.enraged && h("p", {}, h("strong", {}, "Enraged")),
      unit.defending && h("p", {}, h("strong", { class: "good" }, "On guard")),
      Object.entries(unit.statuses).map(([name, { count }]) => {
        const left = guide?.lasting.includes(name) ? `, ${counted(count, "turn")} left.` : ".";
        const about = guide?.statuses[name];
        return h(
          "p",
          { title: `${titled(name)}${left} ${about ?? ""}` },
          statusName(name, guide, explanation(left)),
          explanation(about),
        );
      }),
      gains !== "" && h("p", { class: "battle-explanation good" }, `Level ${unit.level} gave ${gains}.`),
      passive && h("p", { class: "battle-explanation dim" }, passive),
      unit.spirit && h("p", {}, `Bonded with a ${unit.spirit.kind} spirit.`),
    ),
  );
}

/**
 * A unit's card, skills and gear. Without the server's answer, the skills are only named.
 * @param {Json} battle @param {Json} unit @param {Json | undefined} guide @param {Json} [skills]
 */
export function unitSheet(battle, unit, guide, skills) {
  const inHand = unit.gear[`weapon${unit.weapon_set}`];
  /** @param {Json} item */
  const worn = (item) =>
    div("battle-worn", itemCard(item, guide?.powers), item === inHand && span("tag", "In hand"));
  /** @param {string} title @param {Element[]} entries */
  const part = (title, entries) => entries.length > 0 && div("battle-part", h("h4", {}, title), entries);
  return [
    unitCard(battle, unit, guide, skills),
    part("Skills", skills ? barOf(skills).map(skillEntry) : skillNames(unit).map((name) => h("p", {}, name))),
    part("Gear", [...Object.values(unit.gear).map(worn), ...setNotes(unit, guide)]),
  ];
}

/** What each set that is worn gives. @param {Json} unit @param {Json | undefined} guide */
function setNotes(unit, guide) {
  const worn = Object.values(unit.gear).map((item) => item.set);
  return Object.entries(guide?.sets ?? {})
    .filter(([name]) => worn.includes(name))
    .map(([name, { two, three }]) =>
      h(
        "p",
        {},
        h("strong", {}, `${name} set. `),
        `Two pieces: ${bonusesText(two)}. Three pieces: also ${bonusesText(three)}.`,
      ),
    );
}

/** What the chosen hero's card has no room for. @param {string} [text] */
function explanation(text) {
  return span("battle-explanation", text);
}

/** Coloured by whether it is good to have. @param {string} name @param {Json | undefined} guide @param {Element} [suffix] */
export function statusName(name, guide, suffix) {
  const tone = guide && (guide.harmful.includes(name) ? "bad" : "good");
  return h("strong", { class: tone }, titled(name), suffix, " ");
}

/** The skills in the order of their keys, the ability last. @param {Json | undefined} skills @returns {Json[]} */
export function barOf(skills) {
  return skills ? [...skills.bar, skills.ability].filter(Boolean) : [];
}

/** @param {string} name */
export function element(name) {
  return h("span", { class: "battle-element", "data-element": name }, emblem(name), humanize(name));
}
