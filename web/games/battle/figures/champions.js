// The figures of elites and bosses.

/** @import { Figure } from "web/games/battle/figures/parts.js" */
import {
  dragon,
  goblin,
  golem,
  minotaur,
  reaper,
  slime,
  spider,
  wolf,
} from "web/games/battle/figures/monsters.js";
import {
  BLOOD,
  BONE,
  batWings,
  both,
  COAL,
  cape,
  crown,
  eyes,
  FLAME,
  FROST,
  figure,
  GLOW,
  GOLD,
  glare,
  hand,
  INK,
  IRON,
  LEATHER,
  legs,
  line,
  oval,
  patch,
  robe,
  rod,
  STEEL,
  shape,
  skull,
  sword,
  tunic,
  VENOM,
  VIOLET,
  WHITE,
  WOOD,
} from "web/games/battle/figures/parts.js";

/** @param {string} skin @param {string} cloth @param {string} eye */
const brute = (skin, cloth, eye) =>
  figure(
    shape(cloth, both("M0 5h8l1.5 9.5H2L0 11")),
    shape(skin, both("M0-7h8q8 1 8 13l-5 2-2-7-1 6H0")),
    shape(skin, both("M0-14q6 0 6 5l4-2-3 6q1 6-7 6")),
    glare(eye, 0, -8),
    line(INK, "M-4-2h8"),
    shape(WHITE, both("M2.5-2 4.5-6l1 4z")),
  );

/** @param {string} plate @param {string} eye */
const armoured = (plate, eye) =>
  figure(
    legs(plate),
    tunic(plate),
    shape(plate, both("M4-2l8-3-1 8H5z")),
    shape(plate, both("M0-14q7 0 7 7v5L0 2")),
    patch(INK, both("M0-7l6-2v4L1.2-4v4H0")),
    eyes(eye, 0, -6.3, 3.2, 1),
  );

/** A hydra's head. @param {number} x @param {number} y */
const fanged = (x, y) =>
  figure(
    shape(BONE, `M${x - 5} ${y + 3}l-1-5-2-5 6 3q4 0 5 2l5 1v3l-2 2-1-2-5 .5 6 4-1 1.5z`),
    patch(INK, oval(x - 0.5, y - 1, 1.9)),
    patch(VENOM, oval(x - 0.3, y - 1, 0.9)),
  );

/** @type {Record<string, Figure>} */
export const ELITES = {
  "Dark Knight": figure(
    cape("#8f1f38"),
    shape(BONE, both("M4-12q5-1 4-8 6 8-1 12z")),
    armoured("#4c4666", BLOOD),
    sword("#b79be8"),
  ),
  "Golden Drake": dragon(GOLD, "#e08a1e", "#fff3c4"),
  "Shadow Assassin": figure(
    shape("#33284d", "M-6-3H6q3 9-1 13l3 4.5L0 12l-6 2.5V11l-10 2Q-7 6-6-3z"),
    shape("#33284d", both("M0-15l7-4 1 11Q7 0 0 1")),
    shape(WHITE, both("M0-11h5.5Q6-3 0-1")),
    glare(BLOOD, 0, -7),
    shape(VIOLET, both("M8 5Q17 1 15-13q10 14-5 22z")),
    hand(COAL, 8.5, 6),
    hand(COAL, -8.5, 6),
  ),
  "Orc Brute": figure(
    brute("#6ba889", LEATHER, INK),
    rod(WOOD, "M13 12V-9", 2.4),
    shape(FROST, "M6-15l3-3h8l3 3v6l-3 3H9L6-9z"),
    line(IRON, "M11.5-17.5v11M14.5-17.5v11", 1.4),
    hand("#6ba889", 13, 5),
  ),
  "Dread Brute": figure(
    brute("#8d6aa8", COAL, BLOOD),
    shape(IRON, both("M0-16q7 0 7 6H0")),
    rod(STEEL, "M14 6q6-7 1-15", 1),
    shape(IRON, "M14-20l2 3 4-.5-1.5 3.5L20-10.5l-4-.3L14-8l-2-3-3.5.3L10-14l-1.5-3.5 3.5.5z"),
    line(STEEL, "M-8-3 7 6", 1.8),
  ),
  "Orc Chieftain": figure(
    shape(BLOOD, both("M0-20.5l3 5 5-4v5l5-1-5 7H0")),
    brute("#7d9c3a", "#b5532a", GLOW),
    shape(WOOD, "M12.5 11 12-10q4-8 8 0L15.5 11z"),
    line(BONE, "M-6 1q6 7 12 0", 1.8),
    hand("#7d9c3a", 14, 6),
  ),
  "Plague Reaper": reaper(
    "#56733a",
    VENOM,
    figure(shape(BONE, "M-4-7q4-4 8-1 6 2 8 8Q4-3-3-2z"), patch(INK, oval(1, -6, 1.5))),
  ),
  "Bone Gargoyle": figure(
    batWings("#7f8896"),
    shape(IRON, "M-10 11h20v3.5h-20z"),
    shape("#b5aa8c", both("M0-2h5l4 7-2 3 2 3H2L0 7")),
    shape(GLOW, both("M3-11l4-8v10z")),
    skull(0, -6, GLOW),
  ),
  "Frost Titan": figure(
    shape(WHITE, both("M9-9l4-11 3 10zM0-20.5 4-14H0")),
    golem("#b5e6fa", "#5fa8d9", WHITE),
    shape(WHITE, "M-5-6H5L3 1 1.5-2 0 4l-1.5-6L-3 1z"),
  ),
  "Crowned Slime": figure(slime("#b968e0", INK), crown(0, -8), patch(BLOOD, oval(0, -10.5, 1.4))),
  "Goblin Captain": figure(
    cape(BLOOD),
    goblin("#5aa83c", IRON),
    shape(BLOOD, "M-1-13q-2-8 8-6-4 2-4 6z"),
    shape(STEEL, "M-8-6.5Q-7-14 0-14t8 7.5z"),
    shape(STEEL, "M11 7l2-16 6-3-1 4 2 2-2 3 1 2-5 9z"),
    hand("#5aa83c", 12, 8),
  ),
  "Grave Knight": figure(
    armoured("#7f9483", VENOM),
    shape(BONE, "M-2-13l-1-6 3 2 3-2-1 6z"),
    sword("#a89a78"),
    shape("#9a9aa3", "M-19 14V1q0-6 6.5-6T-6 1v13z"),
    line(COAL, "M-12.5-1v11M-16 3h7", 1.8),
  ),
  "Dire Wolf": figure(
    shape(VIOLET, "M-11-1l-1-8 5 3v-9l5 5 2-7 4 9z"),
    wolf("#453d5c", "#8a80a8", BLOOD),
    patch(WHITE, "M12-1.3l1.3 4 1.2-4zM15-1l1 3 1-3z"),
  ),
  "Iron Minotaur": figure(
    minotaur("#8794a8", GOLD, FLAME),
    line(FLAME, "M-5 7H5", 1.8),
    shape(COAL, "M-16 0l-1-8 4 2 2-4 3 6-1 4z"),
  ),
  "Blight Reaper": figure(
    reaper("#7c2f63", "#f08ad0", eyes(GLOW, 0.5, -5, 2.3, 1.3)),
    rod(BONE, "M-6-10l-6-3-1-5M-12-13l-5 1M-8 0l-7-3-3 2", 1.3),
  ),
};

/** @type {Record<string, Figure>} */
export const BOSSES = {
  "Bat Lord": figure(
    batWings("#3c4a8c"),
    line(FROST, both("M11-14l3 18M11-14 9 5"), 0.7),
    shape("#7f93cf", both("M0-2h5l2 8-3 8.5L0 11")),
    shape(WHITE, "M-4 1h8L0 8z"),
    shape("#7f93cf", both("M0-11h3l5-7v12Q6 2 0 2")),
    crown(0, -10.5, FROST),
    glare(BLOOD, 0, -5.5),
    patch(WHITE, both("M1-2h2.6L2.3 2z")),
  ),
  "Lich King": figure(
    shape(GOLD, both("M0 0l13-9-4 12z")),
    shape("#4b3a9e", both("M0-2h8l6 16.5H0")),
    patch(GOLD, "M-2 1h4l1 13h-6z"),
    skull(0, -6, FROST),
    crown(0, -11),
    rod(IRON, "M15 14V-8"),
    shape(GLOW, "M17-20l-6 8h3.5L13-5l7-9h-3.5z"),
    hand(BONE, 14, 4),
  ),
  "Elder Dragon": figure(
    shape("#7d1c26", "M-2-2Q-6-14 2-20l3 14z"),
    dragon("#d23a2e", "#8f2230", "#ffc46b"),
    shape(FLAME, "M14-5q7 0 6 8l-2-2v7l-3-5-1 2z"),
    shape(BONE, "M10-13l-1-7 5 7zM-14 8l1-5 3 2zM-8 3l1-5 3 3z"),
  ),
  "Grave Lord": figure(
    shape("#8d909c", both("M7 14V-8q5-8 11 0v22z")),
    line(COAL, both("M13-7v8M10.5-4h5"), 1.3),
    shape("#2f5648", both("M0-17q9 2 9 13l4 18.5L8 12l-4 2.5L0 12")),
    rod(BONE, both("M5-13l4-3V-19M9-16l4-1"), 1.3),
    skull(0, -6, VENOM),
    shape(VENOM, "M0 2q6 6 3 9-3 2-6 0-3-3 3-9z"),
  ),
  "Abyss Serpent": figure(
    rod("#23709e", "M17 3q1 9-9 8H-8q-9-2-5-7 4-3 10-2 7-2 1-10", 6),
    line(FROST, "M12 11.5H-8M-9 4q5-1 8 0", 1.3),
    shape("#4fe0d0", "M0-3l-11-1 4-4-7-5 7-1-2-6 8 3 4-3 2 6z"),
    shape(WHITE, "M10-9l1.5 5L13-9z"),
    shape("#23709e", "M-5-10q1-7 9-6l12 4-1 4-9-.5 7 6Q-4 0-5-10z"),
    patch(GLOW, "M3-14l5 2-4 1.5z"),
  ),
  "Demon Lord": figure(
    batWings("#4a1f33"),
    legs(COAL),
    shape("#d9382f", both("M0-3h9l4 10-4 1-3-5-1 6H0")),
    shape(GOLD, "M-6 7H6v3H-6z"),
    shape(BONE, both("M3-12q6-1 4-8.5Q16-11 6-7z")),
    shape("#d9382f", both("M0-13q7 0 7 6Q6 0 0 3")),
    glare(GLOW, 0, -7),
    shape(WHITE, "M-3.5-3h7L2 0 0-2-2 0z"),
  ),
  "Bone Hydra": figure(
    rod("#b5aa8c", "M0 8Q3-2-1-11M4 9q7-2 5-11M-4 9q-13-1-11-13", 3.4),
    shape(BONE, both("M0 3q10 0 12 11.5H0")),
    line(INK, `M0 4v10${both("M0 7q4-1 6.5 1M0 10.5q5-1 8.5 1.5")}`),
    fanged(-12, -6),
    fanged(12, -4),
    fanged(1, -14),
  ),
  "Fallen Seraph": figure(
    shape(COAL, "M-3 0Q-8-14-20-16l2 7-2 1 3 6-2 2 5 4-1 4 11-1z"),
    shape(WHITE, "M3 0Q8-14 20-16l-2 7 2 1-3 6 2 2-5 4 1 4L4 7z"),
    robe("#d9d2ea"),
    patch(COAL, "M-4.5 0H0v14h-9.7z"),
    shape("#e9e2f2", oval(0, -6, 5.7)),
    glare(BLOOD, 0, -6),
    rod(GOLD, "M2-18q-9 0-8 2.5T6-16", 1.3),
    rod(GOLD, "M-9 12 13 0", 1.2),
    shape(GLOW, "M11-2l8-1.5L14 3z"),
  ),
  "Brood Matron": figure(
    spider("#a8327d", "#5e2a5e"),
    shape(BONE, oval(-4.5, -6, 2.4) + oval(4.5, -6, 2.4) + oval(0, -3, 2.4) + oval(0, -9, 2.4)),
    crown(0, -12.5, VENOM),
  ),
  "Ash Colossus": figure(
    shape(FLAME, both("M9-9q-1-6 4-11 0 5 4 5l1 8zM0-20.5q1 3 4 3V-14H0")),
    golem("#5c5560", "#3d3742", GLOW),
    line(FLAME, both("M0-3l3 3-1 5M13 1l2 4-1 4M11-7l4 1"), 1.4),
    patch(GLOW, oval(0, 1, 1.8, 2.4)),
  ),
};
