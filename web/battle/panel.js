// What stands beside the map: the heroes, the skill bar, and the order being made.

/** @import { Json } from "../shared/types.js" */
/** @import { Commander } from "./commander.js" */
/** @import { Survey } from "./orders.js" */
import { button, h, words } from "../shared/dom.js";
import { skillCard, skillFigures, skillList, unitCard } from "./card.js";
import { forecastLines } from "./forecast.js";
import { aimedSkill } from "./orders.js";
import { portrait } from "./token.js";
import { commanded, titleOf } from "./units.js";

/** What to do next, in a sentence. @param {Commander} commander @param {Survey} survey */
export function advice({ scene: { battle, playable, placing, waiting }, ready }, survey) {
  const { hero, inspected, aim, next, forecast } = survey;
  if (waiting) return "The enemy moves…";
  if (!playable) return "Choose any unit to inspect it.";
  if (battle.choices.length) return "A choice is waiting.";
  if (placing)
    return hero
      ? `Put the ${hero.name} on a blue tile, or on another hero to swap them.`
      : "Choose a hero to place or equip, or begin the battle.";
  const skill = aimedSkill(survey)?.name;
  if (aim && forecast) return `Confirm ${skill}, or go back.`;
  if (aim)
    return next?.choices.length
      ? `${skill}: pick ${next.next}.`
      : `${skill} has nothing to aim at from here.`;
  if (!ready.length) return "Every hero has acted. End the turn.";
  if (!hero || hero.finished) return "Choose a hero.";
  if (inspected && inspected.side !== hero.side)
    return `The ${titleOf(hero)} can't reach the ${titleOf(inspected)}, which threatens the red tiles.`;
  if (hero.acted) return `The ${titleOf(hero)} may still walk, or wait.`;
  return `${titleOf(hero)}: ${survey.reach.length > 1 ? "walk to a blue tile, or " : ""}choose an enemy or a skill.`;
}

/** @param {Commander} commander @param {Survey} survey @param {Json | undefined} guide */
export function roster(commander, { hero }, guide) {
  const { battle } = commander.scene;
  return commanded(battle, commander.seat).map((unit) =>
    button(portrait(battle, unit, guide?.harmful), () => commander.select(unit.id), {
      title: titleOf(unit),
      "aria-label": `${titleOf(unit)}, ${unit.hp} of ${unit.max_hp} HP${unit.finished ? ", finished" : ""}`,
      "aria-pressed": unit.id === hero?.id,
      "data-hero": unit.id,
      "data-key": unit.id,
    }),
  );
}

/**
 * @param {Commander} commander
 * @param {Survey} survey
 * @param {Json | undefined} guide
 * @param {{gear: () => unknown, library: () => unknown}} open
 */
export function details(commander, survey, guide, open) {
  const { battle, playable, placing } = commander.scene;
  const { hero, inspected, skills } = survey;
  if (inspected)
    return [unitCard(battle, inspected, guide, survey.theirs), skillList(inspected, survey.theirs)];
  if (!hero) return [h("p", { class: "dim" }, "A unit's numbers, statuses and skills show here.")];
  const fighting = playable && !placing && !battle.choices.length && !hero.finished;
  const able = fighting && !hero.acted;
  /** @param {string} label @param {string} name @param {unknown} allowed @param {string} title */
  const deed = (label, name, allowed, title) =>
    button(label, (where) => commander.order({ do: name, unit: hero.id }, where), {
      disabled: !allowed,
      title,
      "data-do": name,
    });
  return [
    unitCard(battle, hero, guide, skills),
    h(
      "div",
      { class: "battle-skills", role: "group", "aria-label": "Skills" },
      barOf(skills).map((skill, index) => skillButton(commander, survey, skill, index, able)),
    ),
    h(
      "div",
      { class: "battle-deeds" },
      !placing && [
        deed("Defend", "defend", able, "Finish on guard, taking less damage"),
        deed(
          `Potion ×${hero.potions}`,
          "potion",
          able && hero.potions && hero.hp < hero.max_hp,
          "Heal, and finish",
        ),
        deed("Wait", "wait", fighting, "Finish this hero's turn"),
        deed("Undo move", "undo", fighting && hero.undo, "Take the walk back (U)"),
      ],
      hero.role === "hero" && [
        button("Gear", open.gear, { "data-do": "gear" }),
        button("Skills", open.library, { "data-do": "library" }),
      ],
    ),
  ];
}

/** The skills in the order of their keys, the ability last. @param {Json | undefined} skills @returns {Json[]} */
export function barOf(skills) {
  return skills ? [...skills.bar, skills.ability].filter(Boolean) : [];
}

/** @param {Commander} commander @param {Survey} survey @param {Json} skill @param {number} index @param {boolean} able */
function skillButton(commander, survey, skill, index, able) {
  const isAbility = skill.type === "ability";
  const [least, most] = skill.range;
  const sort = isAbility
    ? "Ability"
    : skill.ultimate
      ? "Ultimate"
      : words(skill.type === "util" ? "trick" : skill.type);
  const waiting = skill.ready_in > 0 && (skill.once ? "Used" : `Ready in ${skill.ready_in}`);
  const note = waiting || `${sort}${most ? `, range ${least === most ? most : `${least}–${most}`}` : ""}`;
  return button(
    [h("kbd", {}, index + 1), h("strong", {}, skill.name), h("small", {}, note)],
    () => commander.aim(skill),
    {
      disabled: !able || !!skill.unready,
      title: [skill.unready, skill.about, skillFigures(skill)].filter(Boolean).join("\n"),
      "aria-pressed": skill === aimedSkill(survey),
      "data-sort": skill.ultimate ? "ultimate" : skill.type,
      "data-key": `skill ${index}`,
      [isAbility ? "data-ability" : "data-skill"]: skill.name,
    },
  );
}

/** The skill being aimed, and once it is, its forecast. @param {Commander} commander @param {Survey} survey */
export function order(commander, survey) {
  const [skill, { aim, next, forecast, hero }] = [aimedSkill(survey), survey];
  if (!(skill && aim && hero)) return [];
  /** @type {number[]} */
  const sets = (aim.skill && next?.sets) || [];
  const held = aim.set ?? (sets.includes(hero.weapon_set) ? hero.weapon_set : sets[0]);
  const armed = sets.some((set) => hero.gear[`weapon${set}`]);
  return [
    skillCard(skill),
    armed &&
      sets.length > 1 &&
      h(
        "div",
        { class: "row" },
        sets.map((set) =>
          button(hero.gear[`weapon${set}`]?.name ?? "Bare hands", () => commander.wield(set), {
            "aria-pressed": set === held,
            "data-with-set": set,
          }),
        ),
      ),
    ...(forecast ? forecastLines(commander.scene.battle, forecast, hero) : []),
    h(
      "div",
      { class: "row battle-verdict" },
      forecast &&
        button(aim.at ? "Walk and attack" : "Confirm", (where) => commander.confirm(where), {
          class: "primary battle-grow",
          "data-do": "confirm",
        }),
      button("Back", () => commander.back(), { "data-do": "back" }),
    ),
  ];
}
