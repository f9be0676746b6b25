// A game's drawing for the terminal, as an element.

import { h } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";

/** The terminal's colours, as they read on the page's background. @type {Record<string, string>} */
const COLOURS = {
  black: "#5c677a",
  red: "var(--red)",
  green: "var(--good)",
  yellow: "var(--brass)",
  blue: "var(--blue)",
  magenta: "#d99af0",
  cyan: "#5ad6d0",
  white: "var(--text)",
};

/** @type {Record<string, Record<string, string>>} */
const EFFECTS = {
  bold: { "font-weight": "700" },
  dim: { opacity: "0.6" },
  italic: { "font-style": "italic" },
  underline: { "text-decoration": "underline" },
  strike: { "text-decoration": "line-through" },
};

/** @param {Drawing} lines */
export function drawingElement(lines) {
  const widths = lines.map((spans) => spans.reduce((sum, { text }) => sum + [...text].length, 0));
  // The stylesheet picks the largest type at which it all fits.
  const style = { "--columns": widths.reduce((a, b) => Math.max(a, b), 1), "--rows": lines.length };
  const parts = lines.map((spans) => [
    ...spans.map(({ text, style }) => h("span", { style: css(style) }, text)),
    "\n",
  ]);
  return h("pre", { style, tabindex: 0, "data-key": "drawing" }, parts);
}

/** @param {string} style Such as "bold red on blue". Words that it doesn't know are left out. */
function css(style) {
  const [ink, paper = ""] = ` ${style}`.toLowerCase().split(" on ");
  const words = ink.split(" ");
  const [color, background] = [words.map(colour).findLast(Boolean), colour(paper.trim())];
  const colours = words.includes("reverse")
    ? { color: background ?? "var(--night)", background: color ?? "var(--text)" }
    : { color: color ?? "", background: background ? `color-mix(in srgb, ${background} 45%, black)` : "" };
  return Object.assign(colours, ...words.map((word) => lookUp(EFFECTS, word)));
}

/** @param {string} word */
function colour(word) {
  return lookUp(COLOURS, word.replace("bright_", "")) ?? (CSS.supports("color", word) ? word : undefined);
}
