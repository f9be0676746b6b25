// Finds a unit's figure by its name, and draws it.

/** @import { Figure } from "web/games/battle/figures/parts.js" */
import { BOSSES, ELITES } from "web/games/battle/figures/champions.js";
import { HEROES, stranger } from "web/games/battle/figures/heroes.js";
import { MONSTERS } from "web/games/battle/figures/monsters.js";
import { INK, paths, WHITE } from "web/games/battle/figures/parts.js";
import { svg } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";

const FIGURES = { ...HEROES, ...MONSTERS, ...ELITES, ...BOSSES };

/**
 * A figure about the origin, 40 units across. `--rim` colours a line around the whole of it.
 * A name that edited data has added is drawn as its kin, or else as a stranger, with its initial on it.
 * @param {string} name
 * @param {boolean} [mirrored] It faces left.
 */
export function drawFigure(name, mirrored) {
  const own = lookUp(FIGURES, name);
  const parts = own ?? kinOf(name) ?? stranger(name);
  return svg(
    "g",
    { "data-figure": own ? name : "", "stroke-linecap": "round", "stroke-linejoin": "round" },
    svg("g", { transform: mirrored && "scale(-1 1)" }, rim(parts), paths(parts)),
    !own && initial(name),
  );
}

/** The figure whose name ends in a word of this one, as a "Snow Wolf" is a wolf. @param {string} name */
function kinOf(name) {
  const names = Object.keys(FIGURES);
  const [kin] = name
    .split(" ")
    .reverse()
    .flatMap((word) => names.filter((each) => each.split(" ").at(-1) === word));
  return lookUp(FIGURES, kin);
}

/** One path for each width of stroke, since all of them are the same colour. @param {Figure} parts */
function rim(parts) {
  const outlined = parts.filter(({ stroke }) => stroke === INK);
  return [...new Set(outlined.map(({ width }) => width))].map((width) =>
    svg("path", {
      d: outlined.flatMap((part) => (part.width === width ? part.d : [])).join(""),
      fill: "none",
      stroke: "var(--rim, #efe6d255)",
      "stroke-width": width + 2.4,
    }),
  );
}

/** @param {string} name */
function initial(name) {
  const pen = { fill: WHITE, stroke: INK, "stroke-width": 2.5, "paint-order": "stroke" };
  return svg(
    "text",
    { y: 11, "font-size": 12, "font-weight": 800, "text-anchor": "middle", ...pen },
    [...name][0],
  );
}
