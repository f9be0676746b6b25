import { emblem } from "web/games/sigil/emblems.js";
import { sideOf } from "web/games/sigil/perspective.js";
import { svg } from "web/shared/dom.js";

/** @type {Record<string, string>} Round for one side and angular for the other, so colour isn't needed. */
const OUTLINES = {
  a: "M50 18a32 32 0 1 0 0 64a32 32 0 1 0 0-64z",
  b: "M50 19H32L19 32v36l13 13h36l13-13V32L68 19z",
};
/** @type {Record<string, number>} */
const DEGREES = { north: 0, east: 90, south: 180, west: 270 };
const HEART = "M17 31C6 23 2 18 2 11 2 2 13 0 17 7 21 0 32 2 32 11c0 7-4 12-15 20z";
const SPARK = "M14 72l4 9 9 4-9 4-4 9-4-9-9-4 9-4z";

/**
 * A unit as it stands on the board. Its rim is as full as its HP.
 * @param {string} id
 * @param {Json} unit
 * @param {boolean} flipped Whether south is up.
 */
export function piece(id, unit, flipped) {
  const side = sideOf(id);
  const turned = DEGREES[unit.facing] + (flipped ? 180 : 0);
  const width = Math.min(92, 12 + unit.hero.length * 7.4);
  const rim = { d: OUTLINES[side], pathLength: unit.max_hp, "stroke-dasharray": `${unit.hp} ${unit.max_hp}` };
  return svg(
    "svg",
    { class: [`sg-${side}`, unit.acted && "sg-acted"], viewBox: "0 0 100 100", "aria-hidden": true },
    svg("path", { class: "sg-body", d: OUTLINES[side] }),
    svg("path", { class: "sg-rim", ...rim }),
    svg("path", { class: "sg-facing", d: "M50-1l15 20-15-4-15 4z", transform: `rotate(${turned} 50 50)` }),
    emblem(unit.hero, { x: 30, y: 24, width: 40, height: 40 }),
    svg("rect", { class: "sg-ribbon", x: 50 - width / 2, y: 65, width, height: 16, rx: 4 }),
    svg("text", { class: "sg-name", x: 50, y: 77 }, unit.hero),
    svg("path", { class: "sg-heart", d: HEART }),
    svg("text", { class: "sg-hp", x: 17, y: 21 }, unit.hp),
    unit.acted && svg("path", { class: "sg-tick", d: "M76 14l6 6 11-13" }),
    unit.primed && svg("path", { class: "sg-primed", d: SPARK }),
  );
}

/** A hero's emblem within its side's outline. @param {string} side @param {string} [hero] */
export function crest(side, hero) {
  return svg(
    "svg",
    { class: ["sg-crest", `sg-${side}`], viewBox: "15 15 70 70", "aria-hidden": true },
    svg("path", { class: "sg-body", d: OUTLINES[side] }),
    svg("path", { class: "sg-rim", d: OUTLINES[side] }),
    hero && emblem(hero, { x: 29, y: 29, width: 42, height: 42 }),
  );
}

/** What the drawing says, for those who can't see it. @param {string} id @param {Json} unit */
export function described(id, unit) {
  const marks = [unit.acted && "has acted", unit.primed && "primed"].filter(Boolean);
  return [`${unit.hero} ${id}`, `${unit.hp} of ${unit.max_hp} HP`, `facing ${unit.facing}`, ...marks].join(
    ", ",
  );
}
