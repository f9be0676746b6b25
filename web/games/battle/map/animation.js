// Animates facts on the map, starting from the previous view.

/** @import { BattleMap } from "web/games/battle/map/map.js" */
import { middle, onTile } from "web/games/battle/map/tiles.js";
import { animate, animateAndRemove, isMotionOff } from "web/shared/animation.js";
import { humanize, svg } from "web/shared/dom.js";

/** Milliseconds: for one walk or blow, and for a whole turn of them. */
const [STEP_MS, TURN_MS] = [280, 5000];
const LABEL_MS = 950;
/** Tiles shown around the end of a walk, where whatever it has found will be. */
const AHEAD = 4.5;
const SPARK = "M0-18 4-7l10-7-6 11 11 4-12 3 5 12-10-8-6 11-1-12-13 2 10-8-9-9 12 3z";
const ANIMATED_FACTS = ["walked", "placed", "hit", "missed", "warded", "healed", "hurt", "died", "keg_blew"];

/** The text that floats up from a unit for each fact, and its tone. @type {Record<string, (fact: Json) => [string, string]>} */
const LABELS = {
  hit: (fact) => [`${fact.damage}${fact.crit ? "!" : ""}`, fact.crit ? "crit" : "harm"],
  hurt: (fact) => [`${fact.amount}`, "harm"],
  healed: (fact) => [`+${fact.amount}`, "mend"],
  missed: () => ["Miss", "note"],
  warded: () => ["Warded", "note"],
  resisted: () => ["Resisted", "note"],
  trapped: () => ["Trapped", "note"],
  shielded: () => ["Shielded", "note"],
  defended: () => ["On guard", "note"],
  status: (fact) => [humanize(fact.status), "note"],
  used_ability: (fact) => [fact.skill, "note"],
  levelled: (fact) => [`Level ${fact.level}`, "crit"],
  revived: () => ["Revived", "mend"],
};

/** @param {BattleMap} map @param {Json} before @param {Json} after @param {Json[]} facts */
export async function animateFacts(map, before, after, facts) {
  if (isMotionOff()) return;
  const end = performance.now() + TURN_MS;
  let stepsLeft = facts.filter(({ fact }) => ANIMATED_FACTS.includes(fact)).length;
  /** @type {Record<string, Json>} */
  const units = structuredClone(before.units);
  /** How many labels each unit has had, so that they don't cover each other. @type {Record<string, number>} */
  const labels = {};
  for (const fact of facts) {
    const left = end - performance.now();
    if (left < 0) return;
    // The remaining time is divided again, so that a slow machine catches up.
    const duration = ANIMATED_FACTS.includes(fact.fact) ? Math.min(STEP_MS, left / stepsLeft--) : 0;
    if (fact.fact === "keg_blew") await burst(map, fact, fact.tile, 60, duration);
    units[fact.unit] ??= structuredClone(after.units[fact.unit]);
    const unit = units[fact.unit];
    if (!unit) continue;
    const path = fact.path ?? (fact.fact === "placed" ? [fact.origin, fact.to].filter(Boolean) : null);
    unit.tile = path?.at(-1) ?? fact.tile ?? unit.tile;
    if (ANIMATED_FACTS.includes(fact.fact)) await map.slideTo(unit.tile, path ? AHEAD : undefined, duration);
    if (["hit", "missed", "warded"].includes(fact.fact))
      await strike(map, units[fact.by], unit, duration / 2);
    for (const key of ["hp", "shield"]) unit[key] = Math.max(0, fact[key] ?? unit[key]);
    if (LABELS[fact.fact]) {
      labels[unit.id] = (labels[unit.id] ?? -1) + 1;
      floatLabel(map, unit.tile, ...LABELS[fact.fact](fact), labels[unit.id] % 3);
    }
    if (!ANIMATED_FACTS.includes(fact.fact)) continue;
    const piece = map.put(before, unit);
    if (path)
      await animate(
        piece,
        path.map((/** @type {Tile} */ tile) => ({ transform: onTile(tile) })),
        duration,
      );
    else if (fact.fact === "died") await fall(piece, duration);
    else if (fact.fact === "hit") await flinch(map, piece, unit.tile, duration / 2);
    else await burst(map, fact, unit.tile, 24, duration);
  }
}

/** @param {number[][]} steps */
function shifts(...steps) {
  return steps.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
}

/** A lunge, or from afar a bolt. @param {BattleMap} map @param {Json | undefined} by @param {Json} target @param {number} time */
async function strike(map, by, target, time) {
  if (!by) return;
  const [across, down] = [target.tile[0] - by.tile[0], target.tile[1] - by.tile[1]];
  if (Math.abs(across) + Math.abs(down) <= 1)
    return animate(
      map.piece(by.id)?.firstElementChild,
      shifts([0, 0], [across * 16, down * 16], [0, 0]),
      time,
    );
  const bolt = map.effects.appendChild(
    svg("circle", { class: "battle-bolt", "data-element": by.element, r: 5 }),
  );
  await animateAndRemove(bolt, shifts(middle(by.tile), middle(target.tile)), time);
}

/** @param {BattleMap} map @param {Element} piece @param {Tile} tile @param {number} time */
async function flinch(map, piece, tile, time) {
  const spark = map.effects.appendChild(svg("path", { class: "battle-spark", d: SPARK }));
  await Promise.all([
    animateAndRemove(spark, swelling(tile), time),
    animate(piece.firstElementChild, shifts([0, 0], [-4, 0], [4, 0], [0, 0]), time),
  ]);
}

/** @param {Element} piece @param {number} time */
async function fall(piece, time) {
  await animate(piece.firstElementChild, [{}, { opacity: 0, transform: "rotate(70deg) scale(.4)" }], time);
  piece.remove();
}

/** @param {BattleMap} map @param {Json} fact @param {Tile} tile @param {number} radius @param {number} time */
async function burst(map, { fact }, tile, radius, time) {
  const wave = map.effects.appendChild(svg("circle", { class: "battle-wave", "data-fact": fact, r: radius }));
  await animateAndRemove(wave, swelling(tile), time);
}

/** Grows on a tile, and fades. @param {Tile} tile */
function swelling(tile) {
  return [
    { transform: `${onTile(tile)} scale(.3)` },
    { opacity: 1, offset: 0.6 },
    { transform: `${onTile(tile)} scale(1)`, opacity: 0 },
  ];
}

/** It lingers, and nothing waits for it. @param {BattleMap} map @param {Tile} tile @param {string} text @param {string} tone @param {number} line */
async function floatLabel(map, tile, text, tone, line) {
  const [x, y] = middle(tile);
  const label = map.effects.appendChild(
    svg("text", { class: "battle-label", "data-tone": tone, x, y: y - 6 + line * 15 }, text),
  );
  const frames = [{}, { opacity: 1, offset: 0.7 }, { transform: "translateY(-20px)", opacity: 0 }];
  await animateAndRemove(label, frames, LABEL_MS);
}
