import { svg } from "web/shared/dom.js";

/** @type {Record<string, {solid: string, lines?: string}>} Each is drawn in a square of 48. */
const EMBLEMS = {
  Assassin: {
    solid: "M43 5c-1 10-7 18-17 24l-7-7C25 12 33 6 43 5zM8 36a4 4 0 1 0 .1 0z",
    lines: "M13 21l14 14M20 28L9 39",
  },
  Berserker: {
    solid: "M21 14c-5-1-8-4-9-9-9 7-9 20 0 27 1-5 4-8 9-9zM27 14c5-1 8-4 9-9 9 7 9 20 0 27-1-5-4-8-9-9z",
    lines: "M24 8v35",
  },
  Druid: {
    solid: "M42 5c2 21-7 35-26 31C7 22 19 7 42 5zM17 33l7-7 8 1-6-3 9-11-11 9-2-6v8l-6 8z",
    lines: "M16 34l-8 8",
  },
  Knight: { solid: "M10 20c0-9 6-15 14-15s14 6 14 15v17l-14 7-14-7zM14 19v5h8v13h4V24h8v-5z" },
  Mage: {
    solid:
      "M27 3l11 9-8-1 5 21H13l6-20zM3 39l10-5h22l10 5c-11 6-31 6-42 0zM24 17l-2 4-4 2 4 2 2 4 2-4 4-2-4-2z",
  },
  Necromancer: {
    solid: `M24 5c10 0 17 7 17 16 0 6-3 9-7 11v10h-5v-5h-2v5h-6v-5h-2v5h-5V32c-4-2-7-5-7-11C7 12 14 5 24 5z
      M17 17a4.5 4.5 0 1 0 .1 0zM31 17a4.5 4.5 0 1 0 .1 0zM24 26l-3 6h6z`,
  },
  Paladin: {
    solid: "M24 4l17 5v14c0 10-7 17-17 22C14 40 7 33 7 23V9zM21 11v8h-8v6h8v12h6V25h8v-6h-8v-8z",
  },
  Ranger: {
    solid: "M47 24l-10-6v12zM13 3c27 7 27 35 0 42 20-9 20-33 0-42z",
    lines: "M14 5L7 24l7 19M7 24h31",
  },
  Scout: {
    solid: "M35 13l-6 16-16 6 6-16zM24 21.5a2.5 2.5 0 1 0 .1 0z",
    lines: "M24 6a18 18 0 1 0 .1 0zM24 3v6M24 39v6M3 24h6M39 24h6",
  },
  Sentinel: {
    solid:
      "M10 5h7v5h4V5h6v5h4V5h7v12l-4 4v15l4 3v4H10v-4l4-3V21l-4-4zM20 40h8v-8a4 4 0 0 0-8 0zM22 16v7h4v-7z",
  },
  Warlock: {
    solid:
      "M2 28c11-16 33-16 44 0-11 16-33 16-44 0zM24 19a9 9 0 1 0 .1 0zM24 21c4 4 4 10 0 14-4-4-4-10 0-14z",
    lines: "M24 5v6M10 9l3 5M38 9l-3 5",
  },
  sigil: { solid: "M24 19a5 5 0 1 0 .1 0z", lines: "M24 4a20 20 0 1 0 .1 0zM24 6l16 27H8z" },
};

/**
 * A hero's emblem, or the sigils'. A hero from edited data gets its initials.
 * @param {string} name
 * @param {Record<string, number>} [place] Within another drawing.
 */
export function emblem(name, place = {}) {
  const drawing = Object.hasOwn(EMBLEMS, name) ? EMBLEMS[name] : null;
  return svg(
    "svg",
    { class: "sg-emblem", viewBox: "0 0 48 48", "aria-hidden": true, ...place },
    drawing ? svg("path", { d: drawing.solid }) : svg("text", { x: 24, y: 35 }, name.slice(0, 2)),
    drawing?.lines && svg("path", { class: "sg-lines", d: drawing.lines }),
  );
}
