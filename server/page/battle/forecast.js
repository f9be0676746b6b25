// What a skill would do, shown before it is used.

/** @import { Json } from "../shared/types.js" */
import { h, words } from "../shared/dom.js";
import { portrait } from "./token.js";
import { titleOf } from "./units.js";

/** @type {Record<string, string>} */
const NO_COUNTER = {
  ultimate: "an ultimate draws none",
  area_attack: "an area attack draws none",
  not_aimed_at_one_unit: "it isn't aimed at one unit",
  out_of_range: "you are out of its range",
};
/** @type {Record<string, string>} */
const TALLIES = {
  chance: "Chance to hit",
  attack: "Attack",
  defense: "Defense",
  matchup: "Matchup",
  taken: "Damage taken",
  crit_chance: "Chance of a crit",
  crit_factor: "A crit's factor",
};

/** @param {Json} battle @param {Json} forecast */
export function forecastLines(battle, { hits, others, heals, revives, counter, no_counter }) {
  const reason = NO_COUNTER[no_counter] ?? no_counter?.replaceAll("_", " ");
  return [
    ...blows(battle, [...hits, ...others]),
    ...heals.map((/** @type {Json} */ { unit, amount }) =>
      line(battle, battle.units[unit], h("strong", { class: "battle-good" }, `+${amount} HP`)),
    ),
    revives && h("p", { class: "battle-good" }, `Brings a fallen ally back with ${revives.hp} HP.`),
    counter &&
      h(
        "div",
        { class: "battle-counter" },
        h("p", { class: "battle-bad" }, "Counterattack, if it survives"),
        blows(battle, [counter]),
      ),
    !counter &&
      hits.length > 0 &&
      h("p", { class: "dim" }, `No counterattack${reason ? `: ${reason}` : ""}.`),
    hits.length > 0 && working(hits[0].factors),
  ];
}

/** A line for each unit that is struck. @param {Json} battle @param {Json[]} hits */
function blows(battle, hits) {
  return [...Map.groupBy(hits, (hit) => hit.target)].map(([id, all]) => {
    const [unit, [hit]] = [battle.units[id], all];
    const [least, most] = [0, 2].map((roll) => all.reduce((sum, each) => sum + each.damage[roll], 0));
    const left = unit.hp + unit.shield;
    const notes = [
      all.length > 1 && `${all.length} hits`,
      hit.crit &&
        `${percent(hit.crit_chance)} crit for ${span(hit.crit[0], hit.crit[1])}${all.length > 1 ? " each" : ""}`,
      hit.matchup > 1 && "strong matchup",
      hit.matchup < 1 && "weak matchup",
      hit.height > 0 && "from high ground",
      hit.height < 0 && "uphill",
      hit.instead_of && "takes the blow for another",
      hit.voided_by && `stopped by ${words(hit.voided_by)}`,
    ];
    return line(
      battle,
      unit,
      h(
        "span",
        {},
        h("strong", { class: "battle-damage" }, span(least, most)),
        " damage, ",
        h("strong", {}, percent(hit.hit_chance)),
        " to hit ",
        most >= left && h("span", { class: "tag battle-lethal" }, least >= left ? "Lethal" : "May kill"),
      ),
      h("span", { class: "dim" }, notes.filter(Boolean).join(" · ")),
    );
  });
}

/** @param {Json} battle @param {Json | undefined} unit @param {Element[]} parts */
function line(battle, unit, ...parts) {
  if (!unit) return null;
  const name = h("span", {}, titleOf(unit), h("span", { class: "dim" }, ` ${unit.hp}/${unit.max_hp} HP`));
  return h("div", { class: "battle-blow" }, portrait(battle, unit), h("div", {}, name, parts));
}

/** Each step of the calculation, with its source. @param {Record<string, Json[]>} factors */
function working(factors) {
  /** @param {Json} term */
  const step = ({ source, is, times, plus }) =>
    `${source.replaceAll("_", " ")} ${is ?? (times === undefined ? `${plus > 0 ? "+" : ""}${plus}` : `×${times}`)}`;
  const rows = Object.entries(TALLIES).filter(([name]) => factors[name]);
  return (
    rows.length > 0 &&
    h(
      "details",
      {},
      h("summary", { class: "dim" }, "How it adds up"),
      rows.map(([name, label]) =>
        h("p", {}, h("strong", {}, `${label}: `), factors[name].map(step).join(", ")),
      ),
    )
  );
}

/** @param {number} least @param {number} most */
function span(least, most) {
  return least === most ? `${least}` : `${least}–${most}`;
}

/** @param {number | string} chance */
function percent(chance) {
  return `${Math.min(100, Math.round(Number(chance)))}%`;
}
