// A unit as it stands on the map.

import { EMBLEM_SHAPES } from "web/games/battle/emblem-shapes.js";
import { emblem } from "web/games/battle/emblems.js";
import { colourOf } from "web/games/battle/units.js";
import { svg } from "web/shared/dom.js";

const PLATES = {
  blue: "M-16 0a16 16 0 1 0 32 0 16 16 0 1 0-32 0z",
  red: "M0-18 16-11V9L0 18-16 9V-11z",
};
const SCALES = { normal: 1, elite: 1.08, boss: 1.25, summon: 0.86 };
const BAR = 30;

/**
 * Drawn about the origin.
 * @param {Json} battle
 * @param {Json} unit
 * @param {string[]} harmful The statuses that are bad to have.
 */
export function token(battle, unit, harmful = []) {
  const colour = colourOf(battle, unit.side);
  const size = /** @type {keyof typeof SCALES} */ (
    ["hero", "monster"].includes(unit.role) ? unit.size : "summon"
  );
  const done = unit.finished && unit.side === battle.go;
  const statuses = Object.keys(unit.statuses);
  const bad = statuses.filter((name) => harmful.includes(name));
  return svg(
    "g",
    {
      class: [
        "battle-token",
        `battle-${colour}`,
        `battle-${size}`,
        done && "battle-done",
        unit.enraged && "battle-enraged",
      ],
    },
    svg("ellipse", { class: "battle-shadow", cy: 13, rx: 17, ry: 6 }),
    svg(
      "g",
      { transform: `translate(0 -2) scale(${SCALES[size]})` },
      svg("path", { class: "battle-plate", d: PLATES[colour] }),
      emblem(unit.name, { x: -11.5, y: -12, width: 23, height: 23 }),
      unit.size !== "normal" &&
        svg("path", {
          class: "battle-rank",
          d: unit.size === "boss" ? "M-8-14-10-23-4-19 0-25 4-19 10-23 8-14z" : "M0-24 4-18 0-13-4-18z",
        }),
    ),
    health(unit),
    unit.element &&
      EMBLEM_SHAPES[unit.element] &&
      badge(-14, -14, unit.element, { "data-element": unit.element }),
    (unit.defending || done) && badge(14, -14, unit.defending ? "tank" : "done"),
    bad.length > 0 && svg("path", { class: "battle-bane", d: "M-21 1h11l-5.5 9z" }),
    statuses.length > bad.length && svg("path", { class: "battle-boon", d: "M10 10h11l-5.5-9z" }),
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

/** @param {Json} unit */
function health({ hp, max_hp, shield }) {
  const share = hp / max_hp;
  const bar = { x: -BAR / 2, y: 14, height: 4 };
  return [
    svg("rect", { class: "battle-trough", ...bar, width: BAR, rx: 1 }),
    svg("rect", { class: ["battle-health", share < 0.35 && "battle-low"], ...bar, width: BAR * share }),
    shield > 0 &&
      svg("rect", {
        class: "battle-shield",
        ...bar,
        y: 11,
        height: 3,
        width: BAR * Math.min(1, 0.1 + shield / max_hp),
      }),
  ];
}

/** @param {number} x @param {number} y @param {string} sign @param {Json} [attributes] */
function badge(x, y, sign, attributes) {
  return svg(
    "g",
    { class: "battle-badge", transform: `translate(${x} ${y})`, ...attributes },
    svg("circle", { r: 6 }),
    emblem(sign, { x: -4.5, y: -4.5, width: 9, height: 9 }),
  );
}
