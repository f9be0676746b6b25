// What figures and scenery are made of. A figure faces right, on a grid from -20 to 20, with its feet at y = 14.

import { svg } from "web/shared/dom.js";

/**
 * @typedef {object} Part
 * @property {string} d A path. It has no arcs, which could not be mirrored or moved number by number.
 * @property {string} fill
 * @property {string} stroke
 * @property {number} width Of the stroke.
 */

/** @typedef {Part[]} Figure From the back to the front. */

export const INK = "#1b1524";
export const WHITE = "#fbf7ec";
export const BONE = "#ece3c8";
export const STEEL = "#c3ceda";
export const IRON = "#727f94";
export const COAL = "#413a52";
export const GOLD = "#f7c843";
export const WOOD = "#a36f3c";
export const LEATHER = "#6b4528";
export const SKIN = "#f6c9a0";
export const BLOOD = "#d6363f";
export const FLAME = "#ff8a2b";
export const GLOW = "#ffe96b";
export const FROST = "#a5e9ff";
export const VENOM = "#a4f04e";
export const VIOLET = "#b47cff";

const OUTLINE = 1.1;

/** An outlined shape. @param {string} fill @param {string} d @returns {Figure} */
export const shape = (fill, d) => [{ d, fill, stroke: INK, width: OUTLINE }];

/** A patch of colour on a shape. @param {string} fill @param {string} d @returns {Figure} */
export const patch = (fill, d) => [{ d, fill, stroke: "none", width: 0 }];

/** @param {string} stroke @param {string} d @returns {Figure} */
export const line = (stroke, d, width = OUTLINE) => [{ d, fill: "none", stroke, width }];

/** An outlined line: a shaft, a limb or a tail. @param {string} colour @param {string} d */
export const rod = (colour, d, width = 1.8) => [
  ...line(INK, d, width + 2 * OUTLINE),
  ...line(colour, d, width),
];

/** @param {Figure} parts */
export const paths = (parts) =>
  parts.map(({ d, fill, stroke, width }) => svg("path", { d, fill, stroke, "stroke-width": width }));

/** @param {Figure[]} layers */
export const figure = (...layers) => layers.flat();

/** @param {number} x @param {number} y @param {number} across Its radius. */
export function oval(x, y, across, down = across) {
  const [wide, bulge] = [2 * across, (down * 4) / 3];
  return `M${x - across} ${y}c0 ${-bulge} ${wide} ${-bulge} ${wide} 0c0 ${bulge} ${-wide} ${bulge} ${-wide} 0z`;
}

/**
 * A path with each of its numbers changed.
 * @param {string} d
 * @param {(value: number, axis: number, isAbsolute: boolean) => number} change The axis is 0 for x, and 1 for y.
 */
function changed(d, change) {
  return d.replace(/([a-z])([^a-z]*)/gi, (_, command, rest) => {
    const only = "hv".indexOf(command.toLowerCase());
    const numbers = [...rest.matchAll(/-?\d*\.?\d+/g)].map(([number], index) =>
      change(Number(number), only < 0 ? index % 2 : only, command === command.toUpperCase()),
    );
    return command + numbers.join(" ");
  });
}

/** @param {string} d */
export const mirrored = (d) => changed(d, (value, axis) => (axis ? value : -value));

/** A path and its mirror image. An open half that starts and ends at x = 0 makes one shape. @param {string} d */
export const both = (d) => d + mirrored(d);

/** A copy of a path at each of these points. @param {string} d @param {number[][]} points */
export const repeated = (d, ...points) =>
  points.map((to) => changed(d, (value, axis, isAbsolute) => value + (isAbsolute ? to[axis] : 0))).join("");

/** Two eyes about a point. @param {string} colour @param {number} x @param {number} y */
export const eyes = (colour, x, y, apart = 2.6, size = 1.1) =>
  patch(colour, oval(x - apart, y, size, size * 1.35) + oval(x + apart, y, size, size * 1.35));

/** Two slanted eyes about a point. @param {string} colour @param {number} x @param {number} y */
export const glare = (colour, x, y) =>
  patch(colour, `M${x + 1} ${y + 1}l4-2.8-.4 3.4zM${x - 1} ${y + 1}l-4-2.8 .4 3.4z`);

/** @param {string} colour */
export const legs = (colour) => shape(colour, both("M1 8h4.5v4l1.5 2.5H1z"));

/** @param {string} colour */
export const tunic = (colour) => shape(colour, "M-6-1H6l1.5 11h-15z");

/** @param {string} colour */
export const robe = (colour) => shape(colour, "M-5-1H5l5.5 15.5h-21z");

/** @param {string} colour */
export const cape = (colour) => shape(colour, "M-4-2Q-13 0-17 11l6-1 2 3L4 9z");

/** @param {string} colour @param {number} x @param {number} y */
export const hand = (colour, x, y) => shape(colour, oval(x, y, 2.2));

export const face = (skin = SKIN) => figure(shape(skin, oval(0, -5, 7, 6.3)), eyes(INK, 1.2, -3.6));

/** Its base's middle is at the point. @param {number} x @param {number} y */
export const crown = (x, y, colour = GOLD) =>
  shape(colour, `M${x - 6} ${y}l-1.5-7 4.5 3 3-5 3 5 4.5-3-1.5 7z`);

/** About a point. @param {number} x @param {number} y */
export const skull = (x, y, gleam = INK) =>
  figure(
    shape(BONE, `M${x - 4} ${y + 7}v-3q-4-1-3.5-5 .5-6 7.5-6t7.5 6q.5 4-3.5 5v3z`),
    patch(INK, oval(x - 3, y, 2.2) + oval(x + 3, y, 2.2)),
    eyes(gleam, x, y, 3, 0.9),
    line(INK, `M${x - 1.3} ${y + 4.5}v2.5m2.6 0v-2.5`, 0.9),
  );

/** Upright in the right hand. @param {string} blade */
export const sword = (blade) =>
  figure(
    shape(blade, "M9.5 2 11.5-14l4-5 2 6L14 3z"),
    rod(GOLD, "M7.5 2l8.5 1.8"),
    rod(LEATHER, "M11.5 5l-.7 4"),
  );

/** Upright in the right hand. @param {string} blade */
export const axe = (blade) =>
  figure(rod(WOOD, "M11 13 13-16"), shape(blade, "M11-13q4 0 6-4 5 7 0 15-2-5-6.5-5z"));

/** A pair, spread. @param {string} colour */
export const batWings = (colour) =>
  shape(colour, both("M3-3Q9-6 11-16q9 6 8.5 21-3-4-5.5 1-3-4-5 1.5Q6 3 3 6z"));
