// Helpers for drawing the picture on a game's lobby card.

import { svg } from "web/shared/dom.js";

/** @param {string} sky The stops of the background's gradient. @param {SVGElement[]} parts On a 320 by 110 grid. */
export function picture(sky, parts) {
  const frame = { viewBox: "0 0 320 110", preserveAspectRatio: "xMidYMid slice", "aria-hidden": true };
  return svg(
    "svg",
    { class: "lobby-art", style: { background: `linear-gradient(${sky})` }, ...frame },
    parts,
  );
}

/** @param {string} d @param {string} fill */
export function shape(d, fill) {
  return svg("path", { d, fill });
}

/** @param {string} d @param {string} stroke @param {number} width */
export function line(d, stroke, width) {
  const round = { "stroke-linecap": "round", "stroke-linejoin": "round" };
  return svg("path", { d, stroke, fill: "none", "stroke-width": width, ...round });
}
