import { DRAWINGS, OUTLINE, sigilSign, standardBearer } from "web/games/sigil/reference/drawings.js";
import { svg } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";

/** A hero from head to foot, in the colour of the side whose class is around it. @param {string} hero */
export function figure(hero) {
  return framed("sg-figure", "0 0 100 100", drawingOf(hero));
}

/** A hero's head and shoulders or, for no hero, the sigils' sign. @param {string | undefined} hero */
export function portrait(hero) {
  return framed("sg-portrait", "21 3 58 58", hero ? drawingOf(hero) : sigilSign());
}

/** @param {string} hero */
function drawingOf(hero) {
  return lookUp(DRAWINGS, hero)?.() ?? standardBearer(hero);
}

/** @param {string} className @param {string} viewBox @param {SVGElement[]} parts */
function framed(className, viewBox, parts) {
  const outline = { stroke: OUTLINE, "stroke-width": 1.8, "stroke-linejoin": "round" };
  return svg("svg", { class: className, viewBox, "aria-hidden": true, ...outline }, parts);
}
