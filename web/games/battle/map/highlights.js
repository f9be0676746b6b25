// Highlights the tiles and units that an unconfirmed order concerns.

/** @import { Preview } from "web/games/battle/pending-order.js" */
import { around, cover, middle, onTile, outline, SIDE } from "web/games/battle/map/tiles.js";
import { aimedSkill } from "web/games/battle/pending-order.js";
import { tileOf } from "web/games/battle/units.js";
import { svg } from "web/shared/dom.js";

/** Over the chosen hero's head. */
const ARROW = "M-7-29H7L0-20z";

/** Beneath the units. @param {Json} battle @param {Preview} preview */
export function zones(battle, preview) {
  const { hero, aim, next, danger } = preview;
  const skill = aimedSkill(preview);
  const picked = aim?.picks.map((pick) => tileOf(battle, pick)) ?? [];
  const inRange =
    skill && next?.next && !picked.length ? ring(battle, aim?.at ?? hero?.tile, skill.range) : [];
  const area =
    skill?.area && preview.forecast ? around(battle.map, picked.at(-1) ?? hero?.tile, skill.area) : [];
  const hatching = danger.map(
    ([x, y]) =>
      `M${x * SIDE} ${(y + 1) * SIDE}l${SIDE} ${-SIDE}m${-SIDE / 2} 0l${-SIDE / 2} ${SIDE / 2}m${SIDE} 0l${-SIDE / 2} ${SIDE / 2}`,
  );
  return [
    zone("danger", danger, hatching.join("")),
    zone("roam", preview.roam),
    zone("range", [...preview.range, ...inRange]),
    zone("reach", preview.reach.length > 1 ? preview.reach : []),
    zone("choice", next?.choices.filter(Array.isArray) ?? []),
    zone("area", area),
    hero ? halo("chosen", hero.tile) : [],
  ].flat();
}

/** Above the units. @param {Json} battle @param {Preview} preview */
export function pointers(battle, { hero, inspected, aim, next, forecast }) {
  /** @type {Json[]} */
  const struck = forecast ? [...forecast.hits, ...forecast.others] : [];
  const picked = new Set([...(aim?.picks ?? []), ...struck.map((hit) => hit.target)]);
  const targets = (next?.choices ?? []).filter(Number.isInteger);
  return [
    ...(hero
      ? [svg("path", { class: "battle-chosen", d: ARROW, style: { transform: onTile(hero.tile) } })]
      : []),
    ...(inspected ? [halo("inspected", inspected.tile)] : []),
    ...targets.map((/** @type {number} */ id) => halo("target", tileOf(battle, id))),
    ...[...picked].map((pick) => halo("picked", tileOf(battle, pick))),
  ];
}

/** @param {Json} battle @param {Tile} centre @param {number[]} range */
function ring(battle, centre, [least, most]) {
  const near = new Set(around(battle.map, centre, least - 1).map(String));
  return around(battle.map, centre, most).filter((tile) => !near.has(String(tile)));
}

/** @param {string} name @param {Tile[]} tiles @param {string} [hatching] */
function zone(name, tiles, hatching) {
  if (!tiles.length) return [];
  return svg(
    "g",
    { class: "battle-zone", "data-zone": name },
    svg("path", { class: "battle-wash", d: cover(tiles, 1) }),
    hatching && svg("path", { class: "battle-hatching", d: hatching }),
    ["battle-border-shadow", "battle-border"].map((name) => svg("path", { class: name, d: outline(tiles) })),
  );
}

/** @param {string} name @param {Tile} tile */
function halo(name, tile) {
  const [x, y] = middle(tile);
  return svg("rect", {
    class: "battle-halo",
    "data-halo": name,
    x: x - 21,
    y: y - 21,
    width: 42,
    height: 42,
    rx: 5,
  });
}
