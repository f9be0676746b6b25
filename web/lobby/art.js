// A picture of each game.

import { svg } from "../shared/dom.js";

/** @type {Record<string, () => SVGElement[]>} */
const PICTURES = { sigil, versus, climb };

/** @param {string} game */
export function gameArt(game) {
  const frame = { viewBox: "0 0 320 110", preserveAspectRatio: "xMidYMid slice", "aria-hidden": true };
  return svg("svg", { class: "lobby-art", "data-game": game, ...frame }, PICTURES[game]());
}

/** Three cards in a fan, before a ring of runes. */
function sigil() {
  /** @param {number} turn @param {string} sign @param {string} colour */
  const card = (turn, sign, colour) =>
    svg(
      "g",
      { transform: `rotate(${turn} 160 190) translate(160 56)` },
      svg("rect", { x: -27, y: -39, width: 54, height: 78, rx: 5, fill: "#f1e4c3", stroke: "#2a2116" }),
      svg("rect", { x: -22, y: -34, width: 44, height: 46, rx: 3, fill: colour }),
      line(sign, "#f1e4c3", 2.5),
      line("M-19 21h38M-19 28h26", "#9c8a63", 2),
    );
  return [
    svg("circle", {
      cx: 160,
      cy: 70,
      r: 108,
      fill: "none",
      stroke: "#e0b25c55",
      "stroke-width": 9,
      "stroke-dasharray": "2 7 9 5",
    }),
    svg("circle", { cx: 160, cy: 70, r: 96, fill: "#e0b25c14", stroke: "#e0b25c66" }),
    card(-20, "M0-27l12 4v10c0 9-6 14-12 17-6-3-12-8-12-17v-10zM0-20v17", "#1f4f86"),
    card(20, "M-12 2l24-26M12-24v7M12-24h-7M-12-8l10 10", "#8a2f22"),
    card(0, "M0-27a16 16 0 1 0 .1 0zM0-25l12 21h-24z", "#4b3480"),
  ];
}

/** Two armies across a river, one of them half in fog. */
function versus() {
  const ranks = [
    [52, 66],
    [84, 56],
    [74, 88],
    [112, 76],
  ];
  return [
    shape("M0 48l46-26 34 18 44-24 50 28 50-26 40 20 56-18v90H0z", "#2c4654"),
    shape("M0 54q80-16 160-4t160-4v64H0z", "#3f6b45"),
    shape("M158 50q-18 16-2 30t-14 30h34q18-18 0-32t-8-27z", "#4f8fc0"),
    ...[22, 134, 196, 300].map((x) => shape(`M${x} 34l9 22h-18z`, "#23452f")),
    ...ranks.map(([cx, cy]) =>
      svg("circle", { cx, cy, r: 10, fill: "#1f4f86", stroke: "#5aa9f0", "stroke-width": 2.5 }),
    ),
    ...ranks.map(([x, y]) =>
      svg("path", {
        d: `M${320 - x} ${y - 12}l12 12-12 12-12-12z`,
        fill: "#8a2f22",
        stroke: "#f0765a",
        "stroke-width": 2.5,
      }),
    ),
    line("M262 50h70M244 66h90M270 82h60M236 98h100", "#c9d3e077", 13),
  ];
}

/** A tower whose top is out of sight. */
function climb() {
  const stars = [
    [30, 20],
    [66, 42],
    [98, 14],
    [214, 30],
    [290, 50],
    [300, 14],
  ];
  return [
    ...stars.map(([cx, cy]) => svg("circle", { cx, cy, r: 1.2, fill: "#efe6d2" })),
    shape("M256 14a15 15 0 1 0 14 22 13 13 0 0 1-14-22z", "#f1e4c3"),
    shape("M0 96l50-30 44 24 40-14 90 12 44-22 52 26v18H0z", "#1a2038"),
    shape("M142-2h36l12 112h-60z", "#6d7388"),
    shape("M164-2h14l12 112h-20z", "#51566b"),
    line("M139 22l42-8M136 52l48-9M133 82l54-10", "#2c3147", 4),
    ...[
      [156, 0],
      [150, 28],
      [162, 55],
    ].map(([x, y]) => shape(`M${x} ${y + 12}v-8a4 4 0 0 1 8 0v8z`, "#f3c969")),
    shape("M151 110V98a9 9 0 0 1 18 0v12z", "#f0a04b"),
    line("M92 30h44M108 38h22M186 60h48M196 52h20", "#c9d3e044", 7),
  ];
}

/** @param {string} d @param {string} fill */
function shape(d, fill) {
  return svg("path", { d, fill });
}

/** @param {string} d @param {string} stroke @param {number} width */
function line(d, stroke, width) {
  const round = { "stroke-linecap": "round", "stroke-linejoin": "round" };
  return svg("path", { d, stroke, fill: "none", "stroke-width": width, ...round });
}
