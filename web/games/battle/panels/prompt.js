/** @import { BattleController } from "web/games/battle/controller.js" */
/** @import { Preview } from "web/games/battle/pending-order.js" */
import { aimedSkill } from "web/games/battle/pending-order.js";
import { titleOf } from "web/games/battle/units.js";

/** What to do next, in a sentence. @param {BattleController} controller @param {Preview} preview */
export function promptText({ scene: { battle, playable, placing }, ready }, preview) {
  const { hero, inspected, aim, next, forecast } = preview;
  if (!playable) return "Choose any unit to inspect it.";
  if (battle.choices.length) return "A choice is waiting.";
  if (placing)
    return hero
      ? `Put the ${hero.name} on a blue tile, or on another hero to swap them.`
      : "Choose a hero to place or equip, or begin the battle.";
  const skill = aimedSkill(preview)?.name;
  if (hero && aim && forecast)
    return `Choose the ${aim.picks.length ? "target" : titleOf(hero)} again to use ${skill}.`;
  if (aim)
    return next?.choices.length
      ? `${skill}: pick ${next.next}.`
      : `${skill} has nothing to aim at from here.`;
  if (!ready.length) return "Every hero has acted. End the turn.";
  if (!hero || hero.finished) return `${inspected ? "It threatens the red tiles. " : ""}Choose a hero.`;
  if (inspected && inspected.side !== hero.side)
    return "No ordinary attack reaches it. It threatens the red tiles.";
  if (hero.acted) return `The ${titleOf(hero)} may still walk, or wait.`;
  return `${titleOf(hero)}: ${preview.reach.length > 1 ? "walk to a blue tile, or " : ""}choose an enemy or a skill.`;
}
