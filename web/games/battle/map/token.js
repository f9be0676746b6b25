// A unit as it stands on the map.

import { emblem } from "web/games/battle/emblems.js";
import { drawFigure } from "web/games/battle/figures/figures.js";
import { colourOf } from "web/games/battle/units.js";
import { svg } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";

/** Blue's are round and Red's are pointed, so that colour isn't needed to tell the sides apart. */
const BASES = {
  blue: "M-19 8a19 9.5 0 1 0 38 0 19 9.5 0 1 0-38 0z",
  red: "M-20 8l5-2.5L-17 0l8 1 9-4 9 4 8-1-2 5.5L20 8l-5 2.5 2 5.5-17 2-17-2 2-5.5z",
};
/** For the HP's number, from the tile's left edge. @type {Record<string, (width: number) => string>} */
const TAGS = {
  blue: (width) => `M-14.5 9.5h${width - 6}a5 5 0 0 1 0 10h${6 - width}a5 5 0 0 1 0-10z`,
  red: (width) => `M-17 9.5h${width - 1}l3.5 5-3.5 5h${1 - width}l-3.5-5z`,
};
const RANKS = { elite: "M0-5 4 0 0 5-4 0z", boss: "M-5 4-6.5-4-3-1 0-5.5 3-1 6.5-4 5 4z" };
const STAR = "M0-8.5 2.5-6H6v3.5L8.5 0 6 2.5V6H2.5L0 8.5-2.5 6H-6V2.5L-8.5 0-6-2.5V-6h3.5z";
const SCALES = { normal: 0.94, elite: 1.04, boss: 1.25, summon: 0.78 };
const DIGIT = 5.8;
const LOW_HP = 0.35;
const MOST_MARKS = 3;

/** The signs of the common statuses. Any other is an arrow, up or down. @type {Record<string, string>} */
const STATUS_SIGNS = {
  bleed: "drop",
  burn: "fire",
  poison: "skull",
  stun: "stars",
  frozen: "ice",
  shock: "lightning",
  snare: "lock",
  lock: "lock",
  silence: "barred",
  break: "shield",
  guard: "shield",
  weak: "sword",
  rally: "sword",
  slow: "boots",
  haste: "boots",
  wither: "heart",
  regen: "heart",
  mark: "eye",
  cloak: "dark",
};

/**
 * Drawn about the origin.
 * @param {Json} battle
 * @param {Json} unit
 * @param {string[]} harmful The statuses that are bad to have.
 */
export function token(battle, unit, harmful = []) {
  const colour = colourOf(battle, unit.side);
  const size = /** @type {keyof typeof SCALES} */ (
    ["hero", "monster", "clone"].includes(unit.role) ? unit.size : "summon"
  );
  const done = unit.finished && unit.side === battle.go;
  // The lasting marks are at its back, clear of its face and its weapon.
  const facing = colour === "blue" ? 1 : -1;
  const rank = lookUp(RANKS, unit.size);
  return svg(
    "g",
    {
      class: [
        "battle-token",
        `battle-${colour}`,
        done && "battle-done",
        unit.enraged && "battle-enraged",
        unit.ascension && "battle-ascended",
      ],
      "data-role": unit.role,
      "data-element": unit.element,
    },
    svg("path", { class: "battle-base", d: BASES[colour] }),
    svg(
      "g",
      { class: "battle-figure", transform: `translate(0 11) scale(${SCALES[size]}) translate(0 -13)` },
      drawFigure(unit.name, facing < 0),
    ),
    health(unit, colour),
    rank && svg("path", { class: "battle-rank", d: rank, transform: `translate(${-14 * facing} 4)` }),
    unit.element && badge("battle-affinity", -14 * facing, -14, unit.element, unit.ascension && STAR),
    marks(unit, done, harmful, 15 * facing),
  );
}

/** A token by itself, for a panel. @param {Json} battle @param {Json} unit @param {string[]} [harmful] */
export function portrait(battle, unit, harmful) {
  return svg(
    "svg",
    { class: "battle-portrait", viewBox: "-22 -23 44 44", "aria-hidden": true },
    token(battle, unit, harmful),
  );
}

/** The number in a tag, and the bar beside it. @param {Json} unit @param {string} colour */
function health({ hp, max_hp, shield }, colour) {
  const share = Math.min(1, hp / max_hp);
  const number = hp < 10_000 ? `${hp}` : `${Math.floor(hp / 1000)}k`;
  const width = Math.max(2, number.length) * DIGIT;
  const bar = { x: width - 16, y: 14.5, width: 35 - width, height: 4 };
  return [
    svg("rect", { class: "battle-health-track", ...bar }),
    svg("rect", {
      class: ["battle-health", share < LOW_HP && "battle-low"],
      ...bar,
      width: bar.width * share,
    }),
    shield > 0 &&
      svg("rect", {
        class: "battle-shield",
        ...bar,
        y: 11.5,
        height: 2.5,
        width: bar.width * Math.min(1, 0.2 + shield / max_hp),
      }),
    svg("path", { class: "battle-tag", d: TAGS[colour](width) }),
    svg(
      "text",
      {
        class: "battle-hp",
        x: width / 2 - 17.5,
        y: 17.8,
        textLength: number.length * DIGIT - 0.5,
        lengthAdjust: "spacingAndGlyphs",
      },
      number,
    ),
  ];
}

/**
 * Down one edge: whether it has acted, then bad statuses, then good.
 * @param {Json} unit @param {boolean} done @param {string[]} harmful @param {number} x
 */
function marks(unit, done, harmful, x) {
  const statuses = Object.keys(unit.statuses);
  /** @param {string} kind @param {string[]} names @param {string} arrow */
  const signs = (kind, names, arrow) =>
    [...new Set(names.map((name) => lookUp(STATUS_SIGNS, name) ?? arrow))].map((sign) => [kind, sign]);
  const all = [
    ...(unit.defending || done ? [["battle-acted", unit.defending ? "shield" : "done"]] : []),
    ...signs(
      "battle-bane",
      statuses.filter((name) => harmful.includes(name)),
      "down",
    ),
    ...signs(
      "battle-boon",
      statuses.filter((name) => !harmful.includes(name)),
      "up",
    ),
  ];
  if (all.length > MOST_MARKS) all.splice(MOST_MARKS - 1, all.length, ["battle-further", "plus"]);
  return all.map(([kind, sign], index) =>
    badge(kind, x, index * 10 - 15, sign, kind === "battle-bane" ? "M-5-5H5V5H-5z" : null),
  );
}

/** @param {string} kind @param {number} x @param {number} y @param {string} sign @param {string | null} outline Or else a circle. */
function badge(kind, x, y, sign, outline) {
  return svg(
    "g",
    { class: ["battle-badge", kind], "data-sign": sign, transform: `translate(${x} ${y})` },
    outline ? svg("path", { d: outline }) : svg("circle", { r: 5.2 }),
    emblem(sign, { x: -4, y: -4, width: 8, height: 8 }),
  );
}
