// The ground. Each layer is one path for the whole map, so the largest is still a few dozen elements.

import { cover, middle, SIDE, tilesOf } from "web/games/battle/map/tiles.js";
import { svg } from "web/shared/dom.js";

/** By terrain letter, each layer's path from the tile's middle. @type {Record<string, Record<string, string>>} */
const FEATURES = {
  h: {
    slope: "m-8 6q6-20 14-20t14 24zm-12 10q8-25 17-25t21 25q-19 4-38 0z",
    crest: "m-20 16q8-25 17-25 4 9 0 27-9 0-17-2z",
    contour: "m2 1 3 5m-3 2 3 5m3-4 3 4m-2-20 3 5",
  },
  f: {
    trunk: "m-10 9h3v7h-3zm17 3h3v6h-3z",
    "far-pine": "m1-19 8 13h-3l5 9h-20l5-9h-3z",
    pine: "m-8.5-12 7 12h-3l5 11h-18l5-11h-3zm17 3 7 12h-3l5 11h-18l5-11h-3z",
  },
  m: {
    rock: "m-21 18 10-22 3 4 9-19 20 37z",
    shade: "m1-19 20 37h-17l2-13-6-8z",
    snow: "m1-19 7 13-5-2-3 4-2-4-4 2z",
  },
  t: {
    wall: "m-16 16v-30h4v3h3v-3h4v9h10v-9h4v3h3v-3h4v30z",
    gate: "m-5 16v-8q5-8 10 0v8zm-6-21h2v6h-2zm20 0h2v6h-2z",
  },
  T: {
    wall: "m-18 17v-7h36v7z",
    gilt: "m-12 12v-13h3v-16l5 4 4-6 4 6 5-4v16h3v13z",
    cushion: "m-5-9h10v11h2v5h-14v-5h2z",
  },
};

/** @param {string[]} rows */
export function ground(rows) {
  const [width, height] = [rows[0].length * SIDE, rows.length * SIDE];
  const plains = tilesOf(rows, "g");
  const tufted = plains.filter((tile) => chance(tile) < 0.2);
  const sprigged = plains.filter((tile) => chance(tile) > 0.85);
  const water = joined(rows, "wb", "wb");
  const road = joined(rows, "rb", "rbtT");
  const lines = [
    ...rows.map((_, y) => `M0 ${y * SIDE}H${width}`),
    ...[...rows[0]].map((_, x) => `M${x * SIDE} 0V${height}`),
  ];
  return svg(
    "svg",
    { class: "battle-ground", width, height },
    layer("grass", `M0 0H${width}V${height}H0z`),
    layer("meadow", cover(tilesOf(rows, "grbtT").filter(([x, y]) => (x + y) % 2))),
    layer("woods", joined(rows, "f", "f")),
    layer("scree", joined(rows, "m", "m")),
    layer("tuft", stamp(tufted, "m-9 7-2-4m4 4v-6m2 6 2-4") + stamp(sprigged, "m7-5-2-4m4 4 1-5")),
    layer("shore", water),
    layer("water", water),
    layer("ripple", stamp(tilesOf(rows, "w"), "m-11-4q3-3 6 0t6 0m-2 10q3-3 6 0t6 0")),
    layer("verge", road),
    layer("road", road),
    bridges(rows),
    layer("grid", lines.join("")),
    Object.entries(FEATURES).flatMap(([letter, layers]) =>
      Object.entries(layers).map(([name, shape]) => layer(name, stamp(tilesOf(rows, letter), shape))),
    ),
  );
}

/** One tile by itself, for a legend. @param {string} letter */
export function swatch(letter) {
  return svg(
    "svg",
    { class: "battle-swatch", viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": true },
    ground([letter]),
  );
}

/** @param {string} name @param {string} d */
function layer(name, d) {
  return d ? svg("path", { class: `battle-${name}`, d }) : null;
}

/** @param {Tile[]} tiles @param {string} shape */
function stamp(tiles, shape) {
  return tiles.map((tile) => `M${middle(tile)}${shape}`).join("");
}

/**
 * Lines from each tile to its like neighbours, which a wide round pen makes into rivers and roads.
 * @param {string[]} rows @param {string} letters @param {string} reaches
 */
function joined(rows, letters, reaches) {
  /** @param {number} x @param {number} y */
  const like = (x, y) => reaches.includes(rows[y]?.[x] ?? "?");
  return tilesOf(rows, letters)
    .map(([x, y]) => {
      const from = `M${middle([x, y])}`;
      const ways = [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ].filter(([dx, dy]) => like(x + dx, y + dy));
      const isBlock = like(x + 1, y) && like(x, y + 1) && like(x + 1, y + 1);
      const block = isBlock ? `${from}m${SIDE / 2} 0v${SIDE}` : ""; // or a wide road would have holes
      return `${from}h0${ways.map(([dx, dy]) => `${from}l${dx * SIDE} ${dy * SIDE}`).join("")}${block}`;
    })
    .join("");
}

/** @param {string[]} rows */
function bridges(rows) {
  const tiles = tilesOf(rows, "b");
  return [
    layer("deck", stamp(tiles, "m-14-20h28v40h-28z")),
    layer("plank", stamp(tiles, `m-14-20v40m28 0v-40${"m-28 6.67h28".repeat(5)}`)),
  ];
}

/** From 0 to 1, and always the same for a tile. @param {Tile} tile */
function chance([x, y]) {
  return Math.abs(Math.sin(x * 127.1 + y * 311.7) * 43758.5) % 1;
}
