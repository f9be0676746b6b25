// What a skill would do, shown before it is used: each unit's HP before and after, and the chances.

import { healthBar } from "web/games/battle/panels/bars.js";
import { rangeText, titled } from "web/games/battle/panels/wording.js";
import { colourOf, labelOf, titleOf } from "web/games/battle/units.js";
import { button, dimParagraph, div, h, span } from "web/shared/dom.js";

/** With more units than this, each gets only its HP and its chance, so that all are in sight. */
const MOST_IN_FULL = 3;

/** @type {Record<string, string>} */
const NO_COUNTER = {
  ultimate: "an ultimate draws none",
  area_attack: "an area attack draws none",
  not_an_attack: "this is no attack",
  not_aimed_at_one_unit: "it isn't aimed at one unit",
  out_of_range: "you are out of its range",
  fallen: "it won't survive",
  clone: "a clone makes none",
  interrupted: "the walk may be cut short",
  ripostes_instead: "it ripostes instead",
  stunned: "it is stunned",
  frozen: "it is frozen",
  rooted: "it is snared",
};
/** @type {Record<string, string>} */
const COUNTERED = { always: "Counter", sometimes: "Possible counter", after_a_miss: "Counter if you miss" };
/** @type {Record<string, string>} */
const FALLS = { certain: "Lethal", if_all_hit: "Falls if all hits land", possible: "May fall" };
/** @type {Record<string, string>} */
const FALLS_BRIEFLY = { ...FALLS, if_all_hit: "Falls if hit" };
/** @type {Record<string, string>} */
const CAUSES = {
  skill: "hits",
  extra: "extra hits",
  counter: "the counter",
  passed_on: "linked hits",
  levelled: "a new level",
  spared: "cheating death",
};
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

/**
 * The target comes first, then the attacker, then anybody else who is touched.
 * @param {Json} battle @param {Json} forecast @param {Json} hero @param {(unit: Json) => unknown} inspect
 */
export function forecastPanel(battle, forecast, hero, inspect) {
  const { hits, others, counter, heals, losses, revives } = forecast;
  /** @type {Json[]} */
  const blows = [...hits, ...others];
  const touched = new Set([
    ...(blows.length ? [blows[0].target, hero.id] : []),
    ...blows.map((hit) => hit.target),
    ...[...heals, ...losses].map((each) => each.unit),
  ]);
  const units = [...touched].map((id) => battle.units[id]).filter(Boolean);
  const isBrief = units.length > MOST_IN_FULL;
  const lossOf = (/** @type {Json} */ unit) =>
    losses.find((/** @type {Json} */ each) => each.unit === unit.id);

  /** @param {Json} unit */
  const details = (unit) => [
    blowLines(blows.filter((hit) => hit.target === unit.id)),
    unit.id === hero.id && counterLines(battle, forecast),
    causes(lossOf(unit)?.parts ?? []),
  ];

  /** @param {Json} unit */
  const entry = (unit) => {
    const loss = lossOf(unit);
    const blow = isBrief && [...blows, counter].find((hit) => hit?.target === unit.id);
    const chance = blow && h("small", { title: "Chance to hit" }, percent(blow.hit_chance), " ");
    return h(
      "div",
      { class: "battle-outcome", "data-outcome": unit.id, "data-colour": colourOf(battle, unit.side) },
      button(
        [h("strong", {}, labelOf(battle, unit), " "), chance, beforeAndAfter(unit, loss)],
        () => inspect(unit),
        {
          title: `About the ${titleOf(unit)}`,
          "data-inspect": unit.id,
          "data-key": unit.id,
        },
      ),
      loss?.kill &&
        h(
          "p",
          { class: "battle-falls", "data-kill": loss.kill },
          (isBrief ? FALLS_BRIEFLY : FALLS)[loss.kill],
        ),
      ...(isBrief ? [] : details(unit)),
    );
  };

  return [
    units.length > 0 && h("div", { class: ["battle-outcomes", isBrief && "battle-brief"] }, units.map(entry)),
    revives && h("p", { class: "good" }, `Brings a fallen ally back with ${revives.hp} HP.`),
    isBrief &&
      h(
        "details",
        {},
        h("summary", { class: "dim" }, "Unit by unit"),
        units.map((unit) => h("div", {}, h("strong", {}, labelOf(battle, unit)), ...details(unit))),
      ),
    hits.length > 0 && breakdown(hits[0].factors),
  ];
}

/** Its HP in numbers and as a bar. @param {Json} unit @param {Json | undefined} loss Its entry in `losses`. */
function beforeAndAfter(unit, loss) {
  const [least, most] = loss?.loss ?? [0, 0];
  const after = [unit.hp - most, unit.hp - least];
  const change = least || most ? [" → ", h("b", {}, rangeText(after[0], after[1]))] : null;
  return [span("battle-before-after", unit.hp, change, h("span", {}, " HP")), healthBar(unit, after)];
}

/** @param {Json} battle @param {Json} forecast */
function counterLines(battle, { hits, counter, countered, no_counter }) {
  if (counter) {
    const shield = counter.instead_of && battle.units[counter.target];
    const label = `${COUNTERED[countered]}${shield ? `, taken by the ${titleOf(shield)}` : ""}: `;
    return div("battle-counter", blowLines([counter], span("bad", label)));
  }
  const reason = NO_COUNTER[no_counter];
  return hits.length > 0 && dimParagraph(`No counter${reason ? `: ${reason}` : ""}.`);
}

/** The damage and chances of all the hits on one unit. @param {Json[]} hits @param {Element} [label] */
function blowLines(hits, label) {
  if (!hits.length) return null;
  const [hit] = hits;
  const least = hits.reduce((sum, each) => sum + each.damage[0], 0);
  const most = hits.reduce((sum, each) => sum + each.most_damage, 0);
  const each = hits.length > 1 ? " each" : "";
  const notes = [
    hits.length > 1 && `${hits.length} hits`,
    hit.crit && `${percent(hit.crit_chance)} crit for ${rangeText(hit.crit[0], hit.most_crit)}${each}`,
    hit.matchup > 1 && "strong matchup",
    hit.matchup < 1 && "weak matchup",
    hit.height > 0 && "from high ground",
    hit.height < 0 && "uphill",
    hit.instead_of && "takes the blow for another",
    hit.voided_by && `stopped by ${titled(hit.voided_by)}`,
  ].filter(Boolean);
  const [damage, chance] = [rangeText(least, most), percent(hit.hit_chance)].map((text) => h("b", {}, text));
  return [
    h("p", { class: "battle-chances" }, label, damage, " damage, ", chance, ` to hit${each}`),
    notes.length > 0 && dimParagraph(notes.join(" · ")),
  ];
}

/** Where a change of HP comes from, unless it is just the hits that are listed. @param {Json[]} parts */
function causes(parts) {
  if (parts.every(({ cause }) => cause === "skill" || cause === "counter")) return null;
  /** @param {Json} part */
  const share = ({ cause, loss: [least, most] }) => {
    const source = CAUSES[cause] ?? titled(cause);
    if (least >= 0) return `Loses ${rangeText(least, most)} to ${source}.`;
    if (most <= 0) return `Gains ${rangeText(-most, -least)} from ${source}.`;
    return `Loses up to ${most}, or gains up to ${-least}, from ${source}.`;
  };
  return dimParagraph(parts.map(share).join(" "));
}

/** Each step of the calculation, with its source. @param {Record<string, Json[]>} factors */
function breakdown(factors) {
  /** @param {Json} term */
  const step = ({ source, is, times, plus }) =>
    `${source.replaceAll("_", " ")} ${is ?? (times === undefined ? `${plus > 0 ? "+" : ""}${plus}` : `×${times}`)}`;
  const rows = Object.entries(FACTOR_LABELS).filter(([name]) => factors[name]);
  return h(
    "details",
    {},
    h("summary", { class: "dim" }, "How it adds up"),
    h("p", {}, "The bars show what is left if every hit lands. The striped part depends on the rolls."),
    rows.map(([name, label]) =>
      h("p", {}, h("strong", {}, `${label}: `), factors[name].map(step).join(", ")),
    ),
  );
}

/** Only what is certain is rounded to 100%. @param {number | string} chance */
function percent(chance) {
  return `${Number(chance) >= 100 ? 100 : Math.min(99, Math.round(Number(chance)))}%`;
}
