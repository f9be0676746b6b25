// What a skill would do, shown before it is used.

import { portrait } from "web/games/battle/map/token.js";
import { rangeText } from "web/games/battle/panels/unit-card.js";
import { titleOf } from "web/games/battle/units.js";
import { dimParagraph, div, h, humanize, span } from "web/shared/dom.js";

/** @type {Record<string, string>} */
const NO_COUNTER = {
  ultimate: "an ultimate draws none",
  area_attack: "an area attack draws none",
  not_aimed_at_one_unit: "it isn't aimed at one unit",
  out_of_range: "you are out of its range",
  fallen: "it won't survive",
};
/** @type {Record<string, string>} */
const COUNTERED = {
  always: "Counterattack",
  sometimes: "Counterattack, on some rolls",
  after_a_miss: "Counterattack, only if you miss",
};
/** @type {Record<string, string>} */
const KILLS = { certain: "Certain kill", if_all_hit: "Kills unless it misses", possible: "May kill" };
/** @type {Record<string, string>} */
const DEATHS = {
  certain: "You will fall",
  if_all_hit: "You fall unless it misses",
  possible: "You may fall",
};
/** @type {Record<string, string>} */
const CAUSES = { skill: "hits", extra: "extra hits", levelled: "new level", spared: "saved from death" };
/** @type {Record<string, string>} */
const FACTOR_LABELS = {
  chance: "Chance to hit",
  attack: "Attack",
  defense: "Defense",
  matchup: "Matchup",
  taken: "Damage taken",
  crit_chance: "Chance of a crit",
  crit_factor: "A crit's factor",
};

/** @param {Json} battle @param {Json} forecast @param {Json} hero */
export function forecastLines(battle, forecast, hero) {
  const { hits, others, heals, revives, counter, countered, no_counter } = forecast;
  const reason = NO_COUNTER[no_counter] ?? no_counter?.replaceAll("_", " ");
  return [
    ...hitLines(battle, [...hits, ...others]),
    ...heals.map((/** @type {Json} */ { unit, amount }) =>
      line(battle, battle.units[unit], h("strong", { class: "good" }, `+${amount} HP`)),
    ),
    revives && h("p", { class: "good" }, `Brings a fallen ally back with ${revives.hp} HP.`),
    counter &&
      div("battle-counter", h("p", { class: "bad" }, COUNTERED[countered]), hitLines(battle, [counter])),
    !counter && hits.length > 0 && dimParagraph(`No counterattack${reason ? `: ${reason}` : ""}.`),
    totals(battle, forecast, hero),
    hits.length > 0 && breakdown(hits[0].factors),
  ];
}

/** What each unit loses in all. @param {Json} battle @param {Json} forecast @param {Json} hero */
function totals(battle, { losses, heals }, hero) {
  /** @param {Json} each */
  const isListedHeal = ({ unit, loss, parts }) =>
    parts.length === 1 && loss[1] < 0 && heals.some((/** @type {Json} */ heal) => heal.unit === unit);
  /** @type {Json[]} */
  const shown = losses.filter((/** @type {Json} */ each) => !isListedHeal(each));
  return (
    shown.length > 0 &&
    div(
      "battle-losses",
      dimParagraph("In all, if every hit lands"),
      shown.map((each) => total(battle.units[each.unit], each, each.unit === hero.id)),
    )
  );
}

/** @param {Json} unit @param {Json} told @param {boolean} isOwn */
function total(unit, { loss, kill, parts }, isOwn) {
  /** @param {Json} part */
  const share = ({ cause, loss }) =>
    h("span", {}, `${CAUSES[cause] ?? cause.replaceAll("_", " ")} ${amount(loss)}`);
  const gains = loss[0] < 0 && loss[1] <= 0;
  const hp = gains ? rangeText(-loss[1], -loss[0]) : amount(loss);
  const isPlain = parts.every((/** @type {Json} */ { cause }) => cause === "skill");
  return h(
    "div",
    { "data-loses": unit.id },
    h(
      "p",
      {},
      h("span", {}, `${titleOf(unit)} ${gains ? "gains" : "loses"} `, h("strong", {}, `${hp} HP`)),
      kill && span("tag battle-lethal", (isOwn ? DEATHS : KILLS)[kill]),
    ),
    !isPlain && h("p", { class: "dim battle-small" }, parts.map(share)),
  );
}

/** A loss of HP, in which a gain has a plus. @param {number[]} loss */
function amount([least, most]) {
  if (least >= 0) return rangeText(least, most);
  return most <= 0 ? `+${rangeText(-most, -least)}` : `up to ${most}, or gains up to ${-least}`;
}

/** A line for each unit that is struck. @param {Json} battle @param {Json[]} hits */
function hitLines(battle, hits) {
  return [...Map.groupBy(hits, (hit) => hit.target)].map(([id, all]) => {
    const [unit, [hit]] = [battle.units[id], all];
    const [least, most] = [0, 2].map((roll) => all.reduce((sum, each) => sum + each.damage[roll], 0));
    const notes = [
      all.length > 1 && `${all.length} hits`,
      hit.crit &&
        `${percent(hit.crit_chance)} crit for ${rangeText(hit.crit[0], hit.crit[1])}${all.length > 1 ? " each" : ""}`,
      hit.matchup > 1 && "strong matchup",
      hit.matchup < 1 && "weak matchup",
      hit.height > 0 && "from high ground",
      hit.height < 0 && "uphill",
      hit.instead_of && "takes the blow for another",
      hit.voided_by && `stopped by ${humanize(hit.voided_by)}`,
    ];
    return line(
      battle,
      unit,
      h(
        "span",
        {},
        h("strong", { class: "battle-damage" }, rangeText(least, most)),
        " damage, ",
        h("strong", {}, percent(hit.hit_chance)),
        " to hit",
      ),
      span("dim", notes.filter(Boolean).join(" · ")),
    );
  });
}

/** @param {Json} battle @param {Json | undefined} unit @param {Element[]} parts */
function line(battle, unit, ...parts) {
  if (!unit) return null;
  const name = h("span", {}, titleOf(unit), span("dim", ` ${unit.hp}/${unit.max_hp} HP`));
  return div("battle-blow", portrait(battle, unit), h("div", {}, name, parts));
}

/** Each step of the calculation, with its source. @param {Record<string, Json[]>} factors */
function breakdown(factors) {
  /** @param {Json} term */
  const step = ({ source, is, times, plus }) =>
    `${source.replaceAll("_", " ")} ${is ?? (times === undefined ? `${plus > 0 ? "+" : ""}${plus}` : `×${times}`)}`;
  const rows = Object.entries(FACTOR_LABELS).filter(([name]) => factors[name]);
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

/** @param {number | string} chance */
function percent(chance) {
  return `${Math.min(100, Math.round(Number(chance)))}%`;
}
