// What a choice would do to each unit. Sigil rolls no dice in a turn, so every forecast is certain.

/** @import { Choice, Scene } from "web/games/sigil/types.js" */
import { h, humanize } from "web/shared/dom.js";

/**
 * @typedef {object} Outcome
 * @property {string} id
 * @property {Json} unit As it is now.
 * @property {number} hp Afterwards.
 * @property {Tile | undefined} to Where it would be moved.
 * @property {string | undefined} note
 */

/** One for each unit that the choice would touch. @param {Scene} scene @param {Choice | undefined} choice */
export function outcomesOf({ position }, choice) {
  const facts = choice?.facts ?? [];
  return Object.entries(position.units).flatMap(([id, unit]) => outcomeFor(facts, id, unit) ?? []);
}

/** @param {Json[]} facts @param {string} id @param {Json} unit @returns {Outcome | null} */
function outcomeFor(facts, id, unit) {
  const own = facts.filter((fact) => fact.unit === id);
  const has = (/** @type {string} */ kind) => own.some(({ fact }) => fact === kind);
  const hp = own.findLast((fact) => "hp" in fact)?.hp;
  const to = own.findLast(({ fact }) => fact === "moved")?.to;
  const arc = facts.find(({ fact, target }) => fact === "attacked" && target === id)?.arc;
  const note = [
    has("died") && "Lethal",
    arc && `${humanize(arc)} attack`,
    has("resisted") && "Stands firm",
    has("blocked") && "Blocked",
    to && "Moves",
  ].find(Boolean);
  return hp === undefined && !note ? null : { id, unit, hp: hp ?? unit.hp, to, note };
}

/** Such as "10 → 6". @param {Outcome} outcome */
export function beforeAndAfter({ unit, hp }) {
  return h("span", { class: "sg-change" }, hp !== unit.hp && `${unit.hp} → `, h("b", {}, hp));
}

/** For those who can't see the bars. @param {Outcome} outcome */
export function inWords({ unit, hp, note }) {
  return [hp !== unit.hp && `${unit.hp} to ${hp} HP`, note].filter(Boolean).join(", ");
}
