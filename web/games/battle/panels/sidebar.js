// The column beside the map: the heroes, the skill bar, and the order being made.

/** @import { BattleController } from "web/games/battle/controller.js" */
/** @import { Preview } from "web/games/battle/pending-order.js" */
import { portrait } from "web/games/battle/map/token.js";
import { forecastLines } from "web/games/battle/panels/forecast.js";
import {
  barOf,
  rangeText,
  skillCard,
  skillFigures,
  skillList,
  unitCard,
} from "web/games/battle/panels/unit-card.js";
import { aimedSkill } from "web/games/battle/pending-order.js";
import { commanded, titleOf } from "web/games/battle/units.js";
import { button, dimParagraph, div, h, humanize, row } from "web/shared/dom.js";

/** What to do next, in a sentence. @param {BattleController} controller @param {Preview} preview */
export function promptText({ scene: { battle, playable, placing, waiting }, ready }, preview) {
  const { hero, inspected, aim, next, forecast } = preview;
  if (waiting) return "The enemy moves…";
  if (!playable) return "Choose any unit to inspect it.";
  if (battle.choices.length) return "A choice is waiting.";
  if (placing)
    return hero
      ? `Put the ${hero.name} on a blue tile, or on another hero to swap them.`
      : "Choose a hero to place or equip, or begin the battle.";
  const skill = aimedSkill(preview)?.name;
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
  return `${titleOf(hero)}: ${preview.reach.length > 1 ? "walk to a blue tile, or " : ""}choose an enemy or a skill.`;
}

/** @param {BattleController} controller @param {Preview} preview @param {Json | undefined} guide */
export function roster(controller, { hero }, guide) {
  const { battle } = controller.scene;
  return commanded(battle, controller.seat).map((unit) =>
    button(portrait(battle, unit, guide?.harmful), () => controller.select(unit.id), {
      title: titleOf(unit),
      "aria-label": `${titleOf(unit)}, ${unit.hp} of ${unit.max_hp} HP${unit.finished ? ", finished" : ""}`,
      "aria-pressed": unit.id === hero?.id,
      "data-hero": unit.id,
      "data-key": unit.id,
    }),
  );
}

/**
 * @param {BattleController} controller
 * @param {Preview} preview
 * @param {Json | undefined} guide
 * @param {{gear: () => unknown, library: () => unknown}} open
 */
export function details(controller, preview, guide, open) {
  const { battle, playable, placing } = controller.scene;
  const { hero, inspected, skills } = preview;
  if (inspected)
    return [unitCard(battle, inspected, guide, preview.theirs), skillList(inspected, preview.theirs)];
  if (!hero) return [dimParagraph("A unit's numbers, statuses and skills show here.")];
  const fighting = playable && !placing && !battle.choices.length && !hero.finished;
  const able = fighting && !hero.acted;
  /** @param {string} label @param {string} name @param {unknown} allowed @param {string} title */
  const actionButton = (label, name, allowed, title) =>
    button(label, (where) => controller.order({ do: name, unit: hero.id }, where), {
      disabled: !allowed,
      title,
      "data-do": name,
    });
  return [
    unitCard(battle, hero, guide, skills),
    h(
      "div",
      { class: "battle-skills", role: "group", "aria-label": "Skills" },
      barOf(skills).map((skill, index) => skillButton(controller, preview, skill, index, able)),
    ),
    div(
      "battle-actions",
      !placing && [
        actionButton("Defend", "defend", able, "Finish on guard, taking less damage"),
        actionButton(
          `Potion ×${hero.potions}`,
          "potion",
          able && hero.potions && hero.hp < hero.max_hp,
          "Heal, and finish",
        ),
        actionButton("Wait", "wait", fighting, "Finish this hero's turn"),
        actionButton("Undo move", "undo", fighting && hero.undo, "Take the walk back (U)"),
      ],
      hero.role === "hero" && [
        button("Gear", open.gear, { "data-do": "gear" }),
        button("Skills", open.library, { "data-do": "library" }),
      ],
    ),
  ];
}

/** @param {BattleController} controller @param {Preview} preview @param {Json} skill @param {number} index @param {boolean} able */
function skillButton(controller, preview, skill, index, able) {
  const isAbility = skill.type === "ability";
  const [least, most] = skill.range;
  const sort = isAbility
    ? "Ability"
    : skill.ultimate
      ? "Ultimate"
      : humanize(skill.type === "util" ? "trick" : skill.type);
  const waiting = skill.ready_in > 0 && (skill.once ? "Used" : `Ready in ${skill.ready_in}`);
  const note = waiting || `${sort}${most ? `, range ${rangeText(least, most)}` : ""}`;
  return button(
    [h("kbd", {}, index + 1), h("strong", {}, skill.name), h("small", {}, note)],
    () => controller.aim(skill),
    {
      disabled: !able || !!skill.unready,
      title: [skill.unready, skill.about, skillFigures(skill)].filter(Boolean).join("\n"),
      "aria-pressed": skill === aimedSkill(preview),
      "data-sort": skill.ultimate ? "ultimate" : skill.type,
      "data-key": `skill ${index}`,
      [isAbility ? "data-ability" : "data-skill"]: skill.name,
    },
  );
}

/** The skill being aimed, and once it is, its forecast. @param {BattleController} controller @param {Preview} preview */
export function order(controller, preview) {
  const [skill, { aim, next, forecast, hero }] = [aimedSkill(preview), preview];
  if (!(skill && aim && hero)) return [];
  /** @type {number[]} */
  const sets = (aim.skill && next?.sets) || [];
  const held = aim.set ?? (sets.includes(hero.weapon_set) ? hero.weapon_set : sets[0]);
  const armed = sets.some((set) => hero.gear[`weapon${set}`]);
  return [
    skillCard(skill),
    armed &&
      sets.length > 1 &&
      row(
        sets.map((set) =>
          button(hero.gear[`weapon${set}`]?.name ?? "Bare hands", () => controller.wield(set), {
            "aria-pressed": set === held,
            "data-with-set": set,
          }),
        ),
      ),
    ...(forecast ? forecastLines(controller.scene.battle, forecast, hero) : []),
    div(
      "row battle-confirm",
      forecast &&
        button(aim.at ? "Walk and attack" : "Confirm", (where) => controller.confirm(where), {
          class: "primary battle-grow",
          "data-do": "confirm",
        }),
      button("Back", () => controller.back(), { "data-do": "back" }),
    ),
  ];
}
