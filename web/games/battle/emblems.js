import { EMBLEM_SHAPES } from "web/games/battle/emblem-shapes.js";
import { drawFigure } from "web/games/battle/figures/figures.js";
import { svg } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";

/**
 * The figure of a class or a monster, whose names have capitals. For a name in lower case, such as a weapon's
 * or an element's, a sign in the text's colour.
 * @param {string} name
 * @param {Record<string, any>} [attributes] Such as its place and size within another drawing.
 */
export function emblem(name, attributes = { class: "emblem" }) {
  const isSign = name === name.toLowerCase();
  return svg(
    "svg",
    {
      viewBox: isSign ? "-12 -12 24 24" : "-22 -24 44 44",
      fill: "currentColor",
      "aria-hidden": true,
      ...attributes,
    },
    isSign ? sign(name) : drawFigure(name),
  );
}

/** One that edited data has added gets its initial. @param {string} name */
function sign(name) {
  const drawing = lookUp(EMBLEM_SHAPES, name === "weapon" ? "sword" : name);
  if (!drawing) return svg("text", { y: 7, "font-size": 20, "text-anchor": "middle" }, name.charAt(0));
  const pen = { fill: "none", stroke: "currentColor", "stroke-width": 1.8, "stroke-linecap": "round" };
  // The halves overlap a little, or a seam would show.
  return (drawing.half ? ["translate(-.15)", "scale(-1 1) translate(-.15)"] : [null]).map((transform) =>
    svg(
      "g",
      { transform },
      svg("path", { d: drawing.shape, "fill-rule": "evenodd" }),
      drawing.lines && svg("path", { d: drawing.lines, ...pen }),
    ),
  );
}
