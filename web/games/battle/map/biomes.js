// How each biome looks. A kind of terrain keeps its outline everywhere, so that its meaning is learnt once:
// a forest is upright things on darker ground, a hill is a low mound, and a mountain fills its tile.

/** @import { Figure } from "web/games/battle/figures/parts.js" */
import { both, figure, line, oval, patch, repeated } from "web/games/battle/figures/parts.js";
import { humanize } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";

/**
 * @typedef {object} Biome
 * @property {string} plains
 * @property {string} woods The ground beneath a forest.
 * @property {string} scree The ground beneath a mountain.
 * @property {string} water
 * @property {string} shore
 * @property {string} road
 * @property {string} deck Of a bridge.
 * @property {string} stone Of a fort.
 * @property {Figure} [paving] On every tile of plains.
 * @property {Figure[]} litter Each is on a few tiles of plains.
 * @property {Figure} ripple
 * @property {Figure} forest
 * @property {Figure} hill
 * @property {Figure} mountain
 * @property {Record<string, string>} [names] For the terrain that isn't drawn as what the rules call it.
 */

/** Fainter than a unit's outline, so that units stand out from scenery. */
const EDGE = "#17141f99";
const SHADE = "#17141f38";

/** @param {string} fill @param {string} d @returns {Figure} */
export const solid = (fill, d) => [{ d, fill, stroke: EDGE, width: 0.9 }];

/** One tree behind and two in front. @param {Figure} tree Its foot is at the origin. */
const grove = (tree) =>
  [
    [[1, 2]],
    [
      [-9, 15],
      [10, 18],
    ],
  ].flatMap((row) => tree.map((part) => ({ ...part, d: repeated(part.d, ...row) })));

const PINE = "M0-21l6 9H3.5L9-3H-9l5.5-9H-6z";
/** @param {string} needles */
const pine = (needles) =>
  figure(line("#4b3520", "M0 0v-3", 3), solid(needles, PINE), patch(SHADE, "M0-21l6 9H3.5L9-3H1z"));

/** @param {string} bark */
const deadTree = (bark) => line(bark, "M0 0v-11l-2-8M0-6l-6-4-1-5M0-9l5-3 2-6M5-12l3 1", 2.2);

/** @param {string} slope @param {string} top */
const mound = (slope, top) =>
  figure(
    solid(slope, "M-6 8Q1-13 8-13T20 8z"),
    patch(top, "M0-5Q4-12.5 8-12.5T15.5-5Q8-8 0-5z"),
    solid(slope, "M-20 15Q-12-7-3-7T17 15Q0 19-20 15z"),
    patch(top, "M-16 6Q-10-6.5-3-6.5 4-6.5 9 1-4-2-16 6z"),
    line(SHADE, "M1 6q3 3 4 7M7 6q3 3 4 6", 1.4),
  );

/** @param {string} rock */
const peak = (rock) =>
  figure(solid(rock, "M-20 19-11-4l3 4L1-20 20 19z"), patch(SHADE, "M1-20 20 19H3L6 5-1-4z"));

const SNOWCAP = patch("#f7fbff", "M1-20 8-6 3-8 0-4-2-8-5.5-6z");
const WAVES = "M-11-4q3-3 6 0t6 0M-1 6q3-3 6 0t6 0";
const TUFT = "M-9 9l-2-4M-7 9V3M-5 9l2-4";
const PEBBLES = oval(8, 9, 2.5, 1.6) + oval(12, 12, 1.4, 1);
const CRACK = "M-13-6l6 3 2 6 6 2M-7-3l5-3";

/** @type {Record<string, Biome>} */
const BIOMES = {
  Grasslands: {
    plains: "#86a95c",
    woods: "#5f8a48",
    scree: "#6d6d62",
    water: "#3a78a6",
    shore: "#d6cb98",
    road: "#d3bb88",
    deck: "#a87c48",
    stone: "#cfc8b6",
    litter: [
      line("#5f8a48", TUFT, 1.3),
      patch("#f5f0cf", oval(8, -7, 1.3) + oval(12, -3, 1.3) + oval(6, -1, 1.3)),
    ],
    ripple: line("#ffffff55", WAVES, 1.3),
    forest: grove(
      figure(
        line("#5d4126", "M0 0v-5", 3),
        solid("#3f8a40", "M-5-4q-7-3-3-9 1-7 8-7t8 7q4 6-3 9z"),
        patch("#6ab352", oval(-2, -14.5, 4, 3)),
      ),
    ),
    hill: mound("#a39a55", "#b9d077"),
    mountain: figure(peak("#a5a196"), SNOWCAP),
  },
  Forest: {
    plains: "#62894f",
    woods: "#3b613b",
    scree: "#4f584e",
    water: "#2b6580",
    shore: "#94996a",
    road: "#b3966a",
    deck: "#8a6238",
    stone: "#b4b9a2",
    litter: [
      line("#8bb064", "M-8 12q0-6-5-8M-8 12q1-7 0-11M-8 12q1-5 6-7", 1.3),
      figure(line("#e6dcc0", "M9-4v-3", 1.6), patch("#b5683f", "M5.5-7q3.5-6 7 0z")),
    ],
    ripple: line("#ffffff45", WAVES, 1.3),
    forest: grove(pine("#2a7048")),
    hill: figure(mound("#87794a", "#8fb562"), solid("#9aa08f", "M-10 12l2-4h4l2 4z")),
    mountain: figure(peak("#8c948a"), patch("#5c8a4a", "M1-20 6-10 2-11-1-6-4-9zM-19 18l4-10 4 5 4-2 3 7z")),
  },
  Swamp: {
    plains: "#7b8256",
    woods: "#4f5c42",
    scree: "#4a4d46",
    water: "#2f5f5c",
    shore: "#5a5538",
    road: "#ab9568",
    deck: "#857049",
    stone: "#aab097",
    litter: [
      figure(line("#525c36", "M-10 12V3M-7 12V0M-4 12l1-7", 1), line("#5e3f26", "M-10 4V1M-7 1v-3", 2.2)),
      patch("#6a7049", oval(6, -6, 8, 3) + oval(-2, -1, 3, 1.3)),
    ],
    ripple: figure(
      line("#ffffff35", "M-1 8q3-3 6 0t6 0", 1.3),
      patch("#6fa35a", "M-5-4l4-3q-9-3-9 3t10 1z"),
      patch("#f0b8d0", oval(-7, -5, 1.4)),
    ),
    forest: grove(
      figure(
        line("#3d3222", "M0-10v6l-4 4M0-4l4 4M0-4v4", 1.9),
        solid("#6f9a58", "M-9-5Q-10-19 0-19T9-5L6.5-9 5-4 2-10H-2L-5-4-6.5-9z"),
        line(SHADE, "M-4-15l-1 5M0-16v4M4-15l1 5"),
      ),
    ),
    hill: figure(mound("#6e5f3e", "#a3ad68"), line("#525c36", "M-6-4l-1-5M-3-4v-7M0-4l1-5", 1.2)),
    mountain: figure(
      solid("#858b80", "M-19 19-17-3l6-5 3 4 2-13 9-3 6 6 2 12 6 3 2 18z"),
      patch(SHADE, "M3-20l6 6 2 12 6 3 2 18H4L6 2z"),
      patch("#5f8548", "M-6-17l9-3 6 6-2 7-2-6-3 9-2-8-4 4-3-2zM-17-3l6-5 3 4-3 8-2-6-4 4z"),
    ),
  },
  Desert: {
    names: { plains: "Sand", forest: "Cacti", hill: "Dune", mountain: "Mesa" },
    plains: "#d0b074",
    woods: "#ab9a58",
    scree: "#8f5f3c",
    water: "#22909e",
    shore: "#8fa855",
    road: "#efdcae",
    deck: "#b3854f",
    stone: "#f0d9a6",
    litter: [line("#b8965a", "M-13 4q5-4 10 0t10 0M-5 10q4-3 8 0t8 0", 1.2), patch("#ab8850", PEBBLES)],
    ripple: line("#ffffff70", WAVES, 1.3),
    forest: grove(
      figure(
        line("#2c5230", "M0-1v-16M0-6h-5v-6M0-9h5v-5", 5),
        line("#5da052", "M0-1v-16M0-6h-5v-6M0-9h5v-5", 3.2),
      ),
    ),
    hill: figure(
      solid("#f0d290", "M-19 14Q-10-6 3-11 13-3 19 14 0 19-19 14z"),
      patch("#b5863f", "M3-11Q13-3 18.5 13.7L3 16Q-4 9 3 2T3-11z"),
    ),
    mountain: figure(
      solid("#c4703f", "M-20 19l5-14 2-19 4-4H8l4 4 2 17 6 16z"),
      patch("#e39a5c", "M-13-14l4-4H8l4 4-4 2H-9z"),
      patch(SHADE, "M8-12l4-2 2 17 6 16H7z"),
      line(SHADE, "M-14-4H13M-15 5H14M-17 12h34", 1.5),
    ),
  },
  Tundra: {
    names: { plains: "Snow" },
    plains: "#c2d1d9",
    woods: "#93aeb5",
    scree: "#5d6b80",
    water: "#2c5c8c",
    shore: "#f2f9fc",
    road: "#9a9088",
    deck: "#8a7058",
    stone: "#8f9bad",
    litter: [line("#f2f9fc", "M-13 8q6-5 12 0M-3 4q5-3 9 1", 1.7), patch("#93a3b1", PEBBLES)],
    ripple: patch("#c9e8f5", "M-11-5l5-4 6 2-2 5-6 1zM3 5l5-2 3 3-4 4z"),
    forest: grove(
      figure(pine("#35695f"), patch("#f7fbff", "M0-21l4.5 7L1-15l-2 2-3.5-1zM-4-11l4 2 4-2 2 3-6 1-6-1z")),
    ),
    hill: mound("#93a9c2", "#fbfdff"),
    mountain: figure(peak("#8296b5"), patch("#f7fbff", "M1-20 11 1 6-2 3 4-1-3-5 1-7-2zM-11-4l3 4-2 4-4-1z")),
  },
  Volcanic: {
    names: { plains: "Ash", forest: "Burnt trees", mountain: "Volcano", water: "Hot spring" },
    plains: "#82736b",
    woods: "#605048",
    scree: "#2e2729",
    // Hot springs, not lava: the rules call it water, and red is for danger.
    water: "#2f8583",
    shore: "#c2ad55",
    road: "#a8988a",
    deck: "#574c4c",
    stone: "#a3939a",
    litter: [figure(line("#4a3a36", CRACK, 2.4), line("#e07a35", CRACK, 0.8)), patch("#51453f", PEBBLES)],
    ripple: line("#ffffff70", "M-6 6q-4-4 0-7t0-7M5 9q-4-4 0-7t0-7", 1.4),
    forest: grove(
      figure(
        deadTree("#1f1a1c"),
        patch("#ff9440", oval(-7, -15, 1.3) + oval(7, -18, 1.3) + oval(0, -4, 0.9)),
      ),
    ),
    hill: figure(mound("#8f7468", "#b8a79c"), patch("#6b5750", oval(-3, -3, 4, 1.6))),
    mountain: figure(
      solid("#5c4c4e", both("M0-16h6Q9 5 20 19H0")),
      patch(SHADE, "M3-16h3Q9 5 20 19H6z"),
      patch("#ff7a29", "M-6-16H6l.7 6L4-12 3 3 0-9l-3 5-1-8-2.7 2z"),
      patch("#ffd75e", oval(0, -16, 5.5, 2)),
    ),
  },
  Crypt: {
    names: { plains: "Flagstones", forest: "Graves", hill: "Steps", mountain: "Tomb" },
    plains: "#76758a",
    woods: "#4e4c60",
    scree: "#26232f",
    water: "#27505e",
    shore: "#a09db0",
    road: "#a9a08f",
    deck: "#8f8c9e",
    stone: "#c2bdd1",
    paving: line("#00000018", "M-20 0h40M-7-20V0M8 0v20"),
    litter: [line("#55536a", CRACK), line("#cfc8b4", "M5 12l8-5M4 10.5l2 3M12 5.5l2 3", 1.4)],
    ripple: line("#8ff0d055", oval(0, 0, 9, 4) + oval(0, 0, 3.5, 1.4), 1.2),
    forest: figure(
      deadTree("#211c2b").map((part) => ({ ...part, d: repeated(part.d, [0, 2]) })),
      solid("#b4b2c2", "M-16 16V4q6-8 12 0v12zM8 18V8H4V4h4V0h4v4h4v4h-4v10z"),
      line(EDGE, "M-13 7h6M-13 11h6"),
    ),
    hill: figure(
      solid("#8e8ba3", "M-18 16V6h3V-2h3v-8h24v8h3v8h3v10z"),
      patch("#bdbad0", "M-11.5-9.5h23v6h-23zM-14.5-1.5h29v3h-29zM-17.5 6.5h35v3h-35z"),
    ),
    mountain: figure(
      solid("#4d4860", "M-19 19v-38h38v38z"),
      patch("#676180", "M-18.5-18.5h37v7h-37z"),
      line(EDGE, "M-19-11h38M-19-1h38M-19 9h38M-10-11v10M11-11v10M-13 9v10M13 9v10"),
      patch("#1b1822", "M-7 15V0q7-11 14 0v15z"),
      patch("#cfc8b4", "M-2.5 13v-2q-2-1-2-3.5Q0 0 4.5 7.5q0 2.5-2 3.5v2z"),
      patch("#1b1822", oval(-1.7, 8, 1.1) + oval(1.7, 8, 1.1)),
    ),
  },
};

/** A biome that edited data has added looks like the Grasslands. @param {string} [name] */
export function biomeNamed(name = "") {
  return lookUp(BIOMES, name) ?? BIOMES.Grasslands;
}

/** What a kind of terrain is called in a biome. @param {string} terrain @param {string} [biome] */
export function groundName(terrain, biome) {
  return lookUp(biomeNamed(biome).names, terrain) ?? humanize(terrain);
}
