// Fields, traps, kegs and chests, and the fog.

/** @import { Scene } from "web/games/battle/battlefield.js" */
import { emblem } from "web/games/battle/emblems.js";
import { around, cover, middle, outline, tilesOf } from "web/games/battle/map/tiles.js";
import { counted } from "web/games/battle/panels/wording.js";
import { colourOf } from "web/games/battle/units.js";
import { svg } from "web/shared/dom.js";
import { sameTile } from "web/shared/tile.js";

/** @type {Record<string, string>} */
const FIELD_SIGNS = { fire: "fire", swamp: "sludge", static: "lightning", banner: "lance" };
const SHAPES = {
  trap: "M-13 4-10-7-7 1-3-9 0 0 3-9 7 1 10-7 13 4Q0 15-13 4z",
  keg: "M-8-11H8Q14 1 8 13H-8Q-14 1-8-11zM-10.5-4h21M-10.5 6h21M0-11q0-6 6-5",
  chest: "M-13 11V-3q0-7 6-7H7q6 0 6 7V11zM-13-1H-3M3-1H13M-3-4h6v7h-6z",
};

/** @param {Scene} scene */
export function objects({ battle, chests = [] }) {
  /** @param {keyof typeof SHAPES} kind @param {Json[]} all */
  const drawn = (kind, all) =>
    all.map((each) =>
      svg("path", {
        class: ["battle-object", `battle-${kind}`, each.side && `battle-${colourOf(battle, each.side)}`],
        "data-kind": each.kind,
        d: SHAPES[kind],
        transform: `translate(${middle(each.tile)})`,
      }),
    );
  return [
    ...battle.fields.map((/** @type {Json} */ each) => field(battle, each)),
    ...drawn("trap", battle.traps),
    ...drawn("keg", battle.kegs),
    ...drawn("chest", chests),
  ];
}

/** @param {Json} battle */
export function fog({ seen }) {
  if (!seen) return [];
  const unseen = tilesOf(seen, ".");
  return [
    svg("path", { class: "battle-fog", d: cover(unseen) }),
    svg("path", { class: "battle-fog-edge", d: outline(unseen) }),
  ];
}

/** What is on a tile, beside its ground and any unit. @param {Scene} scene @param {Tile} tile @param {string} seat */
export function describeObjectsOn({ battle, chests = [] }, tile, seat) {
  /** @param {Json} owned */
  const whose = ({ side }) =>
    side === seat ? "Your" : seat === "watcher" ? `A ${colourOf(battle, side)}` : "An enemy";
  /** @param {Json[]} all */
  const here = (all) => all.filter((each) => sameTile(each.tile, tile));
  /** @type {Json[]} */
  const fields = battle.fields;
  return [
    ...fields
      .filter((each) => spread(battle, each).some((inside) => sameTile(inside, tile)))
      .map((each) => `${whose(each)} ${each.kind} field, ${counted(each.life, "more turn")}.`),
    ...here(battle.traps).map((each) => `${whose(each)} trap.`),
    ...here(battle.kegs).map((each) => `${whose(each)} powder keg.`),
    ...here(chests).map((each) => `A ${each.kind} chest: stop on it to open it.`),
    ...(sameTile(battle.throne, tile) ? ["Seize it to win."] : []),
    ...(battle.seen?.[tile[1]][tile[0]] === "." ? ["Out of sight."] : []),
  ];
}

/** @param {Json} battle @param {Json} each */
function spread(battle, each) {
  return around(battle.map, each.tile, each.radius, each.square);
}

/** @param {Json} battle @param {Json} each */
function field(battle, each) {
  const tiles = spread(battle, each);
  return svg(
    "g",
    { class: ["battle-field", `battle-${colourOf(battle, each.side)}`], "data-kind": each.kind },
    svg("path", { class: "battle-wash", d: cover(tiles) }),
    svg("path", { class: "battle-border", d: outline(tiles) }),
    tiles
      .map(middle)
      .map(([x, y]) =>
        emblem(FIELD_SIGNS[each.kind] ?? each.kind, { x: x - 8, y: y - 8, width: 16, height: 16 }),
      ),
  );
}
