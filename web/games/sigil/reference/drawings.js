// Each hero's figure, back to front, in a square of 100. It faces right, and stands on y = 95.

import { line, shape } from "web/shared/art.js";
import { svg } from "web/shared/dom.js";

export const OUTLINE = "#14121a";
/** Every figure wears its side's colour somewhere. */
const SIDE = "currentColor";
const [STEEL, IRON, BLADE] = ["#c3ccd8", "#6b7688", "#f2f7fc"];
const [GOLD, WOOD, LEATHER, BONE] = ["#f0c04a", "#a9743c", "#6b4427", "#f3ecd8"];
const [SKIN, TAN, DARK_SKIN] = ["#f3c9a0", "#d9a06c", "#9c6440"];

/** @param {number} cx @param {number} cy @param {number} r @param {string} fill */
const disc = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill });
/** A patch of colour with no outline. @param {string} d @param {string} fill */
const patch = (d, fill) => svg("path", { d, fill, stroke: "none" });
/** A thick line with an outline, for a limb or a shaft. @param {string} d @param {string} colour @param {number} width */
const rod = (d, colour, width) => svg("g", {}, line(d, OUTLINE, width + 3.6), line(d, colour, width));
/** @param {number} cx @param {number} cy @param {number} r @param {string} fill */
const glow = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill, stroke: "none", opacity: 0.3 });
/** @param {number} x @param {number} y Between them. */
const eyes = (x, y, colour = OUTLINE) => line(`M${x - 4.5} ${y}v2M${x + 4.5} ${y}v2`, colour, 3);
/** @param {string} colour */
const boots = (colour) => shape("M38 76h10v19H35q0-4 3-6zM53 76h10v13q4 2 4 6H53z", colour);
/** @param {string} colour */
const robe = (colour) => shape("M38 48h24q7 20 11 45-23 5-46 0 4-25 11-45z", colour);

/** @type {Record<string, () => SVGElement[]>} */
export const DRAWINGS = {
  Assassin: () => [
    shape("M46 50C32 54 22 34 4 40l8 6-8 9c16-5 24 10 42 3z", SIDE),
    rod("M46 74L34 84l-10 8M54 74l12 6-2 12", "#5d5885", 8),
    shape("M40 52h24l-4 26H40z", "#7a74a8"),
    patch("M41 69h19v5H41z", SIDE),
    shape("M78 58q12-8 14-28 8 22-9 33z", BLADE),
    rod("M61 58l10 8 8-4", "#7a74a8", 6),
    shape("M29 67q-14-2-24 10 15 2 25-4z", BLADE),
    rod("M43 59l-11 11", "#7a74a8", 6),
    shape("M36 20q28-8 34 18 0 16-16 16-18 0-16-20z", "#7a74a8"),
    shape("M46 33q11-5 22 1v9H46z", SKIN),
    line("M50 36l4 2M64 36l-4 2", OUTLINE, 2.6),
    shape("M43 42h26q-1 12-14 14-11-2-12-14z", SIDE),
  ],
  Berserker: () => [
    rod("M74 92l6-78", WOOD, 4),
    shape("M79 20q-7-2-10-11-11 15-2 31 4-8 11-9zM81 20q7-1 11-9 10 16-2 31-3-9-10-11z", STEEL),
    rod("M39 76l-5 15M55 76l5 15", LEATHER, 10),
    rod("M31 54l-9 10 5 8M62 54l7 8 7-2", TAN, 9),
    shape("M28 48h38l-5 24H33z", TAN),
    shape("M32 69h30l3 14-7-3-5 5-6-5-6 5-5-5-7 3z", SIDE),
    shape("M36 29Q19 27 20 8q6 11 18 12zM57 29q13-3 10-21-4 10-12 12z", BONE),
    disc(47, 35, 12, TAN),
    shape("M34 31q0-15 13-15t13 15z", IRON),
    shape("M34 37q6 5 13 3 7 2 13-3 2 16-7 21l-6 8-6-8q-9-5-7-21z", "#f07f24"),
    line("M40 34l4 2M55 34l-4 2M44 46h7", OUTLINE, 2.6),
  ],
  Druid: () => [
    rod("M44 26L32 16 29 4M33 17l-12-1-4-7M38 21l2-13M56 26l12-10 3-12M67 17l11-1 4-7M62 21L60 8", BONE, 2.6),
    robe("#96683a"),
    shape("M44 62h12l3 33H41z", SIDE),
    shape("M35 38q0-16 15-16t15 16l3 18H32z", "#d9d2c0"),
    shape("M36 47h28l14 17-11-1 1 10-10-6-8 10-8-10-10 6 1-10-11 1z", "#7cc043"),
    disc(50, 38, 11, DARK_SKIN),
    shape("M37 33q2-12 13-11 11-1 13 11l-8-3-5 4-5-4z", "#7cc043"),
    eyes(51, 38),
    rod("M82 94V58q-7-8 0-13 7-3 9 4", WOOD, 3.5),
    shape("M84 45q-2-13 11-15 2 13-11 15z", "#a5e063"),
    disc(81, 68, 4.5, DARK_SKIN),
  ],
  Knight: () => [
    shape("M52 20C52 3 34 0 22 12c6 0 8 4 6 11 6-6 11-6 15-1z", SIDE),
    boots(IRON),
    shape("M35 50h30l2 31H33z", STEEL),
    shape("M76 60V15l4.5-9L85 15v45z", BLADE),
    rod("M63 56l9 11h7", STEEL, 7),
    rod("M80.5 62v12M71 60h19", GOLD, 3.5),
    shape("M36 32q0-14 15-14t15 14v16q-15 7-30 0z", STEEL),
    patch("M42 31h23v5h-8v11h-5V36H42z", OUTLINE),
    shape("M15 53l17-5 17 5v14q0 16-17 24-17-8-17-24z", SIDE),
    patch("M19 69l13-12 13 12-3 7-10-10-10 10z", BLADE),
  ],
  Mage: () => [
    glow(83, 30, 16, "#8ff3ff"),
    rod("M81 94l2-56", WOOD, 3.5),
    disc(83, 30, 8, "#b8f8ff"),
    robe(SIDE),
    line("M31 88q19 4 38 0", GOLD, 3),
    shape("M60 52l18 8-4 15-13-8z", SIDE),
    disc(81, 65, 4.5, SKIN),
    disc(50, 41, 11, SKIN),
    shape("M38 43q6 5 13 3 6 2 11-3 2 18-11 32-14-13-13-32z", "#fff"),
    eyes(51, 40),
    shape("M36 30l7-19-15 1Q40-2 53 4l11 26z", SIDE),
    shape("M23 35q27-14 52 0-26 4-52 0z", SIDE),
    patch("M50 12l2 5 5 2-5 2-2 5-2-5-5-2 5-2z", GOLD),
  ],
  Necromancer: () => [
    glow(19, 58, 13, "#7dffb0"),
    rod("M78 94l4-84", "#8b8496", 3.5),
    shape("M84 7Q50-4 24 19 54 9 83 19z", "#c9f5dc"),
    shape("M38 48h24l12 47-9-6-7 7-8-7-8 7-7-7-9 6z", "#3d5551"),
    shape("M36 52h8l-2 34-7-4zM56 52h8l1 30-7 4z", SIDE),
    rod("M62 57l16 6M38 57L23 69", "#3d5551", 7),
    disc(79, 63, 4, BONE),
    shape("M19 66q-11-5-4-14 1 3 3 2-1-5 3-9 9 16-2 21z", "#7dffb0"),
    shape("M50 17q19 7 18 28l-18 13-18-13q-1-21 18-28z", "#3d5551"),
    shape("M39 38q0-12 12-12t12 12q0 6-5 7v7H44v-7q-5-1-5-7z", BONE),
    line("M46 38v1M56 38v1", OUTLINE, 6.5),
    line("M49 48v4M53 48v4", OUTLINE, 1.4),
  ],
  Paladin: () => [
    glow(48, 30, 25, "#ffe98a"),
    svg("ellipse", { cx: 48, cy: 12, rx: 14, ry: 4.5, fill: "none", stroke: "#fff3b0", "stroke-width": 3.5 }),
    shape("M34 48h28l10 42H16q6-26 18-42z", SIDE),
    boots(GOLD),
    shape("M35 48h27l3 35H32z", "#fffaf0"),
    line("M48.5 56v21M41 63h15", "#d99a1c", 4.5),
    rod("M81 88V36", WOOD, 4),
    shape("M68 21h27v19H68z", GOLD),
    line("M74 22v17M89 22v17", "#a8761a", 2),
    rod("M64 56l8 10h8", GOLD, 7),
    shape("M23 58q0-13 16-11l-1 12zM73 56q-1-11-16-9l2 11z", GOLD),
    disc(48, 35, 12, DARK_SKIN),
    shape("M35 38q-3-18 13-18 15 0 13 15l-5-6q-8 3-16 1z", "#ffe27a"),
    eyes(50, 36),
  ],
  Ranger: () => [
    rod("M30 48L20 28M34 46l-6-21", BONE, 2),
    shape("M38 44Q22 60 16 86l20-5h20z", SIDE),
    rod("M43 76l-6 16M54 76l6 16", LEATHER, 8),
    shape("M37 49h23l3 31H35z", "#3f9a55"),
    shape("M37 50l7-2 19 25-1 7z", LEATHER),
    shape("M27 17q30-5 36 16 2 17-14 17-17 0-15-20z", "#3f9a55"),
    shape("M42 37q1-9 10-9t9 9q-1 10-9 10t-10-10z", SKIN),
    eyes(53, 36),
    line("M70 14L54 56l16 38", BONE, 1.4),
    rod("M70 14q4 10 11 18 10 23 0 45-7 7-11 17", "#d9a05a", 4),
    rod("M60 57h22", "#3f9a55", 6),
    rod("M52 56h40", BONE, 1.6),
    shape("M99 56l-9-5v10z", BLADE),
  ],
  Scout: () => [
    shape("M22 56q0-6 7-6h12v24H27q-5 0-5-5z", LEATHER),
    rod("M44 78L34 86l-9-3M52 78l9 4v10h4", "#8a6a3a", 7),
    shape("M38 56h21l2 25H36z", "#e6c27a"),
    shape("M36 54h25l-11 15z", SIDE),
    disc(49, 44, 12, SKIN),
    shape("M42 31Q24 28 20 7q20 4 26 22z", SIDE),
    shape("M31 41q7-20 22-15l17 11q-20-2-39 4z", "#d9922e"),
    line("M48 44v2", OUTLINE, 3),
    shape("M56 42l18-4 1 8-18 1z", "#b8862c"),
    shape("M73 36l19-5 3 16-20 1z", GOLD),
    rod("M93 31l2 16", "#b8f8ff", 2.5),
    rod("M57 63l12-2 3-11", "#e6c27a", 5.5),
  ],
  Sentinel: () => [
    rod("M13 94V22", WOOD, 4),
    shape("M13 2l7 17-7 7-7-7z", BLADE),
    shape("M29 74h15v21H26zM54 74h15l3 21H54z", "#4d5566"),
    shape("M26 42h46l-3 38H29z", IRON),
    rod("M28 54L15 64", IRON, 9),
    shape("M17 52q0-17 20-14v15zM81 52q0-17-20-14v15z", "#98a2b3"),
    shape("M33 9h8v6h4V9h8v6h4V9h8v35H33z", "#98a2b3"),
    line("M41 29h18", OUTLINE, 7),
    line("M42 29h5M53 29h5", "#ffd45e", 3),
    shape("M43 47q23-7 46 0v45q-23 7-46 0z", "#98a2b3"),
    shape("M49 52q17-4 34 0v36q-17 4-34 0z", SIDE),
    patch("M57 58h4v4h3v-4h4v4h3v-4h4v9l-3 2v15H60V69l-3-2z", BLADE),
  ],
  Warlock: () => [
    glow(83, 42, 17, "#ff7af0"),
    robe("#7a35a8"),
    shape("M45 56h10l5 39H40z", SIDE),
    shape("M27 38l23 12 21-12-7 20-14 6-14-6z", "#4a2266"),
    rod("M63 61l10 6 9-6", "#7a35a8", 7),
    rod("M37 61l-9 10-7-3", "#7a35a8", 7),
    shape("M5 54q8-3 15 3 7-6 15-3l-2 15q-7-2-13 2-6-4-13-2z", BONE),
    line("M20 58v12M10 60l6 2M24 62l6-2", "#7a35a8", 1.8),
    shape("M83 56Q68 50 76 36q2 5 4 3-2-9 6-17 0 9 6 15 6 14-9 19z", "#ff7af0"),
    patch("M83 52q-6-4 1-13 6 10-1 13z", "#fff"),
    shape("M41 31Q24 24 36 5q-1 14 11 19zM59 31Q76 24 64 5q1 14-11 19z", "#e8d5b0"),
    shape("M38 35q0-13 12-13t12 13q0 10-12 17-12-7-12-17z", "#c9a0e8"),
    line("M43 34l4 2M58 34l-4 2M47 43q4 2 7-1", OUTLINE, 2.6),
  ],
};

const HEADGEAR = [
  "M32 34q2-17 16-17t16 17z",
  "M35 30l-2-18 9 8 6-12 6 12 9-8-2 18z",
  "M33 46V32q0-11 11-13l4-10 4 10q11 2 11 13v14l-5-14H38z",
  "M35 32q-12-12 4-15 22-6 27 5 0 7-5 10z",
];

/** For a hero from edited data: a standard-bearer with its initials, dressed by its name. @param {string} name */
export function standardBearer(name) {
  const letters = [...name];
  const seed = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 3599, 0);
  const cloth = `hsl(${seed % 360} 55% 62%)`;
  return [
    rod("M76 94V6", WOOD, 3.5),
    shape("M77 8h21l-6 11 6 11H77z", SIDE),
    boots(LEATHER),
    rod("M62 56l13 6", cloth, 7),
    disc(48, 37, 12, TAN),
    eyes(50, 38),
    shape(HEADGEAR[seed % HEADGEAR.length], cloth),
    shape("M29 50h40v19q0 12-20 18-20-6-20-18z", cloth),
    svg("text", { x: 49, y: 72 }, letters.slice(0, 2).join("")),
  ];
}

/** The sign on the cards that belong to no hero. */
export function sigilSign() {
  return [line("M50 10a22 22 0 1 0 .1 0zM50 12l18 31H32z", BONE, 3), disc(50, 32, 5, BONE)];
}
