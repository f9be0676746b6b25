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

/** For a game that has no picture: its initial between two ranks of pieces, in a hue of its own. @param {string} title */
export function defaultArt(title) {
  const letters = [...title];
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 0);
  const light = `hsl(${hue} 55% 72%)`;
  const initial = { x: 160, y: 70, "text-anchor": "middle", fill: "#f1e4c3" };
  return picture(`hsl(${hue} 35% 18%), hsl(${hue + 30} 35% 32%)`, [
    ...[-128, -96, -62, 62, 96, 128].map((x) =>
      svg("circle", { cx: 160 + x, cy: 55, r: 18 - Math.abs(x) / 10, fill: light, opacity: 0.3 }),
    ),
    svg("circle", { cx: 160, cy: 55, r: 36, fill: "#0004", stroke: light, "stroke-width": 2.5 }),
    svg("text", { ...initial, style: { font: "600 42px var(--serif)" } }, letters[0]),
  ]);
}
