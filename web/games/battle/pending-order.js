// The order that the player is putting together, and the server's preview of it.

/** @import { Scene } from "web/games/battle/battlefield.js" */
/** @import { QuestionCache } from "web/games/battle/question-cache.js" */
import { standing } from "web/games/battle/units.js";

/**
 * @typedef {object} Aim
 * @property {string | null} skill Null for the class ability.
 * @property {(number | Tile)[]} picks
 * @property {Tile} [at] Where to walk first.
 * @property {number} [set]
 */

/**
 * @typedef {object} Intent
 * @property {number} [hero] Who is taking orders.
 * @property {number} [inspected] Another unit, being looked at.
 * @property {Aim} [aim]
 */

/**
 * @typedef {object} Preview
 * @property {Json} [hero]
 * @property {Json} [inspected]
 * @property {Aim} [aim]
 * @property {Json} [skills] The hero's.
 * @property {Json} [theirs] The inspected unit's.
 * @property {Tile[]} reach Where the hero may walk, or be put.
 * @property {Tile[]} range What it could attack from where it stands.
 * @property {Tile[]} roam Where the inspected unit could walk.
 * @property {Tile[]} danger
 * @property {Json} [next] The answer about the aim's next pick.
 * @property {Json} [forecast]
 * @property {Tile[]} path The walk before the aim.
 */

/**
 * @param {QuestionCache} questions
 * @param {Scene} scene
 * @param {Intent} intent
 * @param {string | null} dangerFor The side whose enemies' danger zones are wanted.
 * @returns {Promise<Preview>}
 */
export async function fetchPreview(questions, { battle, placing, playable }, intent, dangerFor) {
  const [hero, inspected] = [intent.hero, intent.inspected].map((id) => id && battle.units[id]);
  const { aim } = intent;
  const walking = playable && !placing && !aim && !battle.choices.length && hero;
  const threats = dangerFor ? standing(battle).filter((unit) => unit.side !== dangerFor) : [inspected];
  const [skills, theirs, reach, range, roam, zones, next, route] = await Promise.all([
    hero && questions.ask("skills", hero.id),
    inspected && questions.ask("skills", inspected.id),
    placing && playable && hero ? placing.tiles(hero.id) : questions.tiles("reach", walking),
    questions.tiles("red", walking?.moved && hero),
    questions.tiles("danger", inspected),
    Promise.all(threats.map((unit) => questions.tiles("red", unit))),
    hero && aim && questions.ask("aim", hero.id, aim),
    hero && aim?.at && questions.ask("route", hero.id, { to: aim.at }),
  ]);
  const forecast = next?.next === null ? await questions.ask("forecast", hero.id, aim) : undefined;
  const danger = [...new Map(zones.flat().map((tile) => [String(tile), tile])).values()];
  const path = route?.path ?? [];
  return { hero, inspected, aim, skills, theirs, reach, range, roam, danger, next, forecast, path };
}

/** @type {Preview} */
export const EMPTY_PREVIEW = { reach: [], range: [], roam: [], danger: [], path: [] };

/** The skill being aimed, as the `skills` question describes it. @param {Preview} preview @returns {Json | undefined} */
export function aimedSkill({ aim, skills }) {
  return aim?.skill === null
    ? skills?.ability
    : skills?.bar.find((/** @type {Json} */ each) => each.name === aim?.skill);
}
