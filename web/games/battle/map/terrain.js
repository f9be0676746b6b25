// The ground. Each layer is one path to a block of tiles: few elements, and the browser skips those out of view.

/** @import { Figure } from "web/games/battle/figures/parts.js" */
import { figure, line, patch, paths, repeated } from "web/games/battle/figures/parts.js";
import { biomeNamed, solid } from "web/games/battle/map/biomes.js";
import { cover, middle, SIDE, tilesOf } from "web/games/battle/map/tiles.js";
import { svg } from "web/shared/dom.js";

/** A block's side, in tiles. */
const BLOCK = 4;
/** The share of plains that has each kind of litter. */
const LITTERED = 0.13;
const GRID = "#00000022";

/** @param {string} stone */
const fort = (stone) =>
  figure(
    solid(stone, "M-17 17v-32h4v3h3v-3h4v9H6v-9h4v3h3v-3h4v32z"),
    line("#17141f30", "M-6-6v23M6-6v23M-17 1h11M6 1h11M-17 9h11M6 9h11"),
    patch("#332b28", "M-4.5 17V7Q0-1 4.5 7v10zM-12.5-7h2v5h-2zM10.5-7h2v5h-2z"),
  );

/** @param {string} stone */
const throne = (stone) =>
  figure(
    solid(stone, "M-18 17v-7h36v7z"),
    solid("#f0c252", "M-12 12V-1h3v-16l5 4 4-6 4 6 5-4v16h3v13z"),
    patch("#a32c35", "M-5-9H5V2h2v5H-7V2h2z"),
  );

/** @param {string} deck */
const bridge = (deck) =>
  figure(
    patch(deck, "M-14-20h28v40h-28z"),
    line("#17141f55", `M-14-20h28${"m-28 6.67h28".repeat(5)}`),
    line("#3d2c1c", "M-14-20v40M14-20v40", 2.2),
  );

/** @param {string[]} rows @param {string} [biomeName] */
export function ground(rows, biomeName) {
  const biome = biomeNamed(biomeName);
  const [width, height] = [rows[0].length * SIDE, rows.length * SIDE];
  /** @param {string} letters @param {(tiles: Tile[]) => Figure} draw */
  const layer = (letters, draw) => blocks(tilesOf(rows, letters)).flatMap(draw);
  /** @param {string} letters @param {Figure} drawing */
  const on = (letters, drawing) => layer(letters, (tiles) => stamp(tiles, drawing));
  /** @param {string} letters @param {string} reaches @param {string} colour @param {number} pen */
  const band = (letters, reaches, colour, pen) =>
    layer(letters, (tiles) => line(colour, joined(rows, tiles, reaches), pen));
  const layers = figure(
    patch(biome.plains, `M0 0H${width}V${height}H0z`),
    layer("grbtT", (tiles) => patch("#ffffff0d", cover(tiles.filter(([x, y]) => (x + y) % 2)))),
    on("g", biome.paving ?? []),
    ...biome.litter.map((litter, index) =>
      layer("g", (tiles) =>
        stamp(
          tiles.filter((tile) => Math.floor(chance(tile) / LITTERED) === index),
          litter,
        ),
      ),
    ),
    band("f", "f", biome.woods, 38),
    layer("m", (tiles) => patch(biome.scree, cover(tiles))),
    band("wb", "wb", biome.shore, 41),
    band("wb", "wb", biome.water, 36),
    on("w", biome.ripple),
    band("rb", "rbtT", `color-mix(in srgb, ${biome.plains} 80%, #17141f)`, 25),
    band("rb", "rbtT", biome.road, 21),
    on("b", bridge(biome.deck)),
    ...rows.map((_, y) => patch(GRID, `M0 ${y * SIDE - 0.5}h${width}v1H0z`)),
    ...[...rows[0]].map((_, x) => patch(GRID, `M${x * SIDE - 0.5} 0h1V${height}h-1z`)),
    on("h", biome.hill),
    on("f", biome.forest),
    on("m", biome.mountain),
    on("t", fort(biome.stone)),
    on("T", throne(biome.stone)),
  );
  return svg("svg", { class: "battle-ground", width, height }, paths(layers.filter(({ d }) => d)));
}

/** A plain colour to a tile, for the minimap. @param {string[]} rows @param {string} [biomeName] */
export function flatGround(rows, biomeName) {
  const { plains, road, woods, water, scree, hill } = biomeNamed(biomeName);
  const colours = {
    g: plains,
    rb: road,
    f: woods,
    h: hill[0].fill,
    w: water,
    m: scree,
    t: "#fff",
    T: "#f0c252",
  };
  return paths(
    Object.entries(colours).flatMap(([letters, colour]) => patch(colour, cover(tilesOf(rows, letters)))),
  );
}

/** One tile by itself, for a legend. @param {string} letter @param {string} [biome] */
export function swatch(letter, biome) {
  return svg(
    "svg",
    { class: "battle-swatch", viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": true },
    ground([letter], biome),
  );
}

/** @param {Tile[]} tiles @returns {Tile[][]} */
function blocks(tiles) {
  const found = new Map();
  for (const tile of tiles) {
    const key = String(tile.map((at) => Math.floor(at / BLOCK)));
    found.set(key, [...(found.get(key) ?? []), tile]);
  }
  return [...found.values()];
}

/** @param {Tile[]} tiles @param {Figure} drawing */
function stamp(tiles, drawing) {
  return drawing.map((part) => ({ ...part, d: repeated(part.d, ...tiles.map(middle)) }));
}

/**
 * Lines from each tile to its like neighbours, which a wide round pen makes into rivers and roads.
 * @param {string[]} rows @param {Tile[]} tiles @param {string} reaches
 */
function joined(rows, tiles, reaches) {
  /** @param {number} x @param {number} y */
  const like = (x, y) => reaches.includes(rows[y]?.[x] ?? "?");
  return tiles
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

/** From 0 to 1, and always the same for a tile. @param {Tile} tile */
function chance([x, y]) {
  return Math.abs(Math.sin(x * 127.1 + y * 311.7) * 43758.5) % 1;
}
