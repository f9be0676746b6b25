import { EMBLEM_SHAPES, SHAPE_ALIASES } from "web/games/battle/emblem-shapes.js";
import { svg } from "web/shared/dom.js";

/**
 * The sign of a class, a monster, a weapon or an element, in the text's colour. A name that edited
 * data has added gets the sign of a word in it, or else its initial.
 * @param {string} name
 * @param {Record<string, any>} [attributes] Such as its place and size within another drawing.
 */
export function emblem(name, attributes = { class: "emblem" }) {
  return svg(
    "svg",
    { viewBox: "-12 -12 24 24", fill: "currentColor", "aria-hidden": true, ...attributes },
    drawing(name),
  );
}

/** @param {string} name */
function drawing(name) {
  const lower = name.toLowerCase();
  const figure = [lower, ...lower.split(" ").reverse()]
    .map((key) => EMBLEM_SHAPES[SHAPE_ALIASES[key] ?? key])
    .find((each) => each?.shape);
  if (!figure) return svg("text", { y: 7, "font-size": 20, "text-anchor": "middle" }, name.charAt(0));
  const pen = { fill: "none", stroke: "currentColor", "stroke-width": 1.8, "stroke-linecap": "round" };
  // The halves overlap a little, or a seam would show.
  return (figure.half ? ["translate(-.15)", "scale(-1 1) translate(-.15)"] : [null]).map((transform) =>
    svg(
      "g",
      { transform },
      svg("path", { d: figure.shape, "fill-rule": "evenodd" }),
      figure.lines && svg("path", { d: figure.lines, ...pen }),
    ),
  );
}
