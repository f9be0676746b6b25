// The figures of the common monsters, which pets, spirits and raised skeletons share.

/** @import { Figure } from "web/games/battle/figures/parts.js" */
import {
  axe,
  BLOOD,
  BONE,
  batWings,
  both,
  COAL,
  eyes,
  FLAME,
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
  rod,
  STEEL,
  shape,
  skull,
  tunic,
  VENOM,
  VIOLET,
  WHITE,
  WOOD,
} from "web/games/battle/figures/parts.js";

// The builds that elites and bosses share with their lesser kin.

/** @param {string} skin @param {string} cloth */
export const goblin = (skin, cloth) =>
  figure(
    legs(skin),
    shape(cloth, "M-5 2H5l2 9-3.5-1.5L0 11l-3.5-1.5L-7 11z"),
    shape(skin, both("M0-10q6 0 7 4l10-4Q15-1 7.5 0 5 4.5 0 4.5")),
    glare(GLOW, 0, -3.5),
    shape(WHITE, "M-4 0h8L2.5 2.5h-5z"),
  );

/** @param {string} fur @param {string} pale @param {string} eye */
export const wolf = (fur, pale, eye) =>
  figure(
    shape(fur, "M-11 2Q-20 0-18-11q7 3 8 9z"),
    shape(fur, "M-13 2q1-5 8-5l6-4 2-9 4 5 4-4 1 7 8 4-2 4-7 2-2 5 2 7.5H6L3 8H-5l-3 3 1 3.5h-6z"),
    patch(pale, "M19-3.5 17.7-.5l-7 2-2.5 5L3 2l6-5z"),
    patch(eye, "M8-7.5l4 1.5-3 1.5z"),
    patch(INK, oval(18.7, -3.8, 1.4)),
    line(INK, "M17-1l-6-.5"),
  );

/** @param {string} hide @param {string} horn @param {string} blade */
export const minotaur = (hide, horn, blade) =>
  figure(
    axe(blade),
    legs(COAL),
    shape(hide, "M-13 7Q-15-4-6-4H6q7 1 7 10L8 7 7 10H-7L-8 4-9 8z"),
    shape(horn, both("M4-11q6 0 5-8 7 9-4 12z")),
    shape(hide, "M-6.5-10Q0-15 6.5-10L5 0H-5z"),
    shape("#e3b08c", oval(0, -1, 5, 3.3)),
    glare(BLOOD, 0, -7),
    eyes(INK, 0, -1.5, 2, 0.7),
    line(GOLD, oval(0, 2.5, 2), 1.2),
  );

/** @param {string} stone @param {string} dark @param {string} eye */
export const golem = (stone, dark, eye) =>
  figure(
    shape(dark, both("M1.5 6H8l1 8.5H1.5z")),
    shape(stone, "M-11-9H11L8 8H-8z"),
    shape(dark, both("M11-3h6l2 12-3 3-6-2z")),
    shape(stone, both("M8-10l7-1 4 5-2 5H9z")),
    shape(stone, "M-5-15H4l2 4-1 6H-5l-1-5z"),
    patch(INK, "M-4.5-11.5h9v4h-9z"),
    eyes(eye, 0, -9.5, 2.3),
    line(dark, "M-5-2l3 3-1 4M5-1 2 2"),
  );

/** @param {string} cloak @param {string} blade @param {Figure} head */
export const reaper = (cloak, blade, head) =>
  figure(
    rod(WOOD, "M12 14 15-17"),
    shape(blade, "M16-19Q0-23-9-14q12-4 24 1z"),
    shape(cloak, "M-8-2Q-10-11-1-13 8-11 7-1l5 3-1 5-4-1 1 8.5L3 12l-3 2.5L-4 12l-10 2.5Q-9 8-8-2z"),
    patch(INK, oval(0, -5, 5.3)),
    head,
    hand(BONE, 12.5, 3),
  );

/** @param {string} jelly @param {string} eye */
export const slime = (jelly, eye) =>
  figure(
    shape(jelly, "M-16 9Q-16-9 0-9T16 9q0 5-16 5T-16 9z"),
    line("#ffffffb0", "M-11 1q1-5 6-6.5", 2),
    eyes(eye, 2, 2, 4.5, 1.8),
    line(INK, "M-1 7q3 3 6 0", 1.3),
  );

/** @param {string} shell @param {string} limb */
export const spider = (shell, limb) =>
  figure(
    rod(limb, both("M5 0l7-13 4 5M6 2l10-6 3 7M6 4l9 1 3 8M5 6l5 3 1 5"), 1.5),
    shape(shell, oval(0, -5, 9, 9.5)),
    shape(WHITE, both("M1 9h3l-2 5z")),
    shape(limb, oval(0, 5.5, 6.5, 5)),
    eyes(BLOOD, 0, 6, 2.3, 1.4),
    eyes(BLOOD, 0, 3, 4, 0.8),
  );

/** @param {string} scales @param {string} wing @param {string} belly */
export const dragon = (scales, wing, belly) =>
  figure(
    shape(wing, "M0 2Q2-14-12-19q0 4-7 8 4 2 0 8 6-1 6 6z"),
    line(INK, "M-12-18-5 0M-18-11-6 1", 0.7),
    shape(belly, "M7-12 2-19l9 5z"),
    shape(
      scales,
      "M-20 5q5 6 10 0Q-4-1 3 0q2-4 1-9 2-6 8-5l8 5-1 3-6-.5 4 4-6-.5q3 8-2 13l2 4.5H4L2 12h-3l1 2.5h-7L-8 12q-10 3-12-7z",
    ),
    patch(belly, "M10.5-2q2.5 7-2 11.5H1Q9 6 8-3z"),
    patch(INK, "M9-11.5l4 1.5-3.3 1.2z"),
  );

/** @type {Record<string, Figure>} */
export const MONSTERS = {
  Goblin: figure(goblin("#7cc242", WOOD), shape(STEEL, "M10 7l7-9 1 5-5 6z"), hand("#7cc242", 10, 8)),
  Zombie: figure(
    legs("#4a5878"),
    rod("#8fb59a", "M3 1H16l1 2", 3),
    shape("#7a6aa0", "M-6-2H5l1 12-3-2-3 3-3-3-5 2z"),
    rod("#8fb59a", "M-2 4l14 2 1 2", 3),
    shape("#8fb59a", "M-5-15 7-16l3 9-3 7-10-1-3-6z"),
    shape("#ee8fa6", "M-6-11q-1-7 7-6l2 3-4 1z"),
    shape(WHITE, oval(5.5, -9, 2.5)),
    patch(INK, `${oval(6, -9, 0.9) + oval(-1, -8, 1.2)}M0-4.5l7-.5-1 3H1z`),
  ),
  Wolf: wolf("#8d99ab", WHITE, GLOW),
  Minotaur: minotaur("#9a5a32", BONE, STEEL),
  Rat: figure(
    rod("#f0a3a8", "M-11 9q-9-1-6-9t-1-9", 1.5),
    shape("#f0a3a8", "M-8 10h6l1 4.5h-7zM4 10h4l2 4.5H4z"),
    shape("#8c7462", "M-13 8Q-13-5-1-4q5 0 8 2 6 1 12 8-4 4-11 4-8 4-21-2z"),
    shape("#f0a3a8", oval(5, -5, 4.3, 4.8) + oval(18.5, 5.5, 1.5)),
    shape(WHITE, "M13 8.5h2.5l-.5 3.5h-2z"),
    patch(BLOOD, oval(11.5, 2.5, 1.5)),
  ),
  "Bone Hound": figure(
    rod(BONE, "M-18-8q1 6 6 6H5M-11-2l-3 8 2 7.5h2M3-1l1 8 2 6.5h2M-7-2v7M-3-2v8M.5-2v7", 1.9),
    shape(BONE, "M4-8 3-16l6 4q5 0 6 4l5 2v3l-9 .5 7 3.5-2 2.5L6-1z"),
    patch(INK, oval(10.5, -7.5, 2.3)),
    patch(FLAME, oval(10.8, -7.5, 1.1)),
    rod(BLOOD, "M3-6l2 6", 2),
  ),
  Bomb: figure(
    rod(BONE, "M3-10q2-6 8-4", 1.3),
    shape(FLAME, "M13-20l1.5 4 4.5-1-3 4 3 3-4.5-.5L13-7l-1.5-4L8-13l3.5-2z"),
    shape(IRON, "M-2-12l8 2-1 5-8-2z"),
    shape(COAL, oval(-1, 3, 12, 11.5)),
    line("#ffffff80", "M-9.5 0q1-4 5-5.5", 1.8),
    glare(GLOW, 1, 1),
    patch(FLAME, "M-5 5.5l3 1.5 3-1.5L4 7l3-1.5Q1 15-5 5.5z"),
  ),
  Scorpion: figure(
    rod("#a8541f", "M-7 8l-4 6M-2 9l-2 5M3 9l1 5", 1.3),
    rod("#dd8a2e", "M-8 6Q-19 0-14-10q4-7 11-4", 4.2),
    shape(VIOLET, "M-4-18q8 0 9 9-4-4-9-2z"),
    shape("#dd8a2e", oval(-1, 6, 10, 5)),
    line(INK, "M-6 2v8M-2 1.5v9M-18-4l4 .5M-14-14l3 3", 0.8),
    shape("#f0a845", "M8 3Q6-7 17-7l-4 5 6-1Q18 5 8 3zM8 9q4-6 12-2l-6 2 5 3Q11 16 8 9z"),
    eyes(INK, 4, 5, 1.5, 0.9),
  ),
  Skeleton: figure(
    rod(BONE, "M0-2V8M-4 1.5h8M-3.5 5h7M-4 14l1-6h6l1 6M4 1l7 4", 1.6),
    skull(0, -9),
    shape(STEEL, "M10 4l4-15 3-2v4L13 5z"),
    shape(WOOD, oval(-11, 4, 6.5)),
    shape(IRON, oval(-11, 4, 2.2)),
  ),
  "Rock Golem": figure(
    golem("#a89f8c", "#7a7263", GLOW),
    patch("#6fa84a", "M-18-6l3.3-4.3 6 .8-2 3-3-1zM9-9.5l5.5-.8 2 2.8-4 1z"),
  ),
  Hedgehog: figure(
    shape("#7d5230", "M-14 12-19 7l4-2-5-6 6-.5-3-8 7 3-1-9 6 5 3-9 3 8 6-6v8l6-2-3 13z"),
    line("#d9b783", "M-9 4l-4-3M-6-1l-3-5M0-2v-6M-4 7l-4-1M5-3l1-3", 1.3),
    shape("#f0d5a8", "M-4 12Q0 0 9 0q4 4 10 6-2 6-9 6l1 2.5H6L5 12H0v2.5h-5z"),
    patch(INK, oval(10.5, 5, 1.3) + oval(18.5, 6, 1.6)),
  ),
  Lizardman: figure(
    shape("#3aa876", "M-4 4Q-13 10-18 0q-2 15 14 11z"),
    legs("#3aa876"),
    shape(FLAME, "M-3-2l-7-2 4-3-5-5h6l-1-7 6 4 3-4 1 6z"),
    tunic("#3aa876"),
    patch("#e9e6a0", "M-2 0h6l1 9.5h-7z"),
    shape("#3aa876", "M-5-7q0-7 8-7l12 5v4L4-1Q-5 0-5-7z"),
    patch(GLOW, oval(4, -9.5, 1.8)),
    line(INK, "M4-10.5v2M5-5.5l9-1"),
    shape("#b98b3e", "M6 0h12v7l-6 7-6-7z"),
    line(LEATHER, "M12 1v11M7 5h10"),
  ),
  Mimic: figure(
    shape("#59162b", "M-13 4-12-8 13-9V4z"),
    shape(
      WHITE,
      "M-12-7l3 5 2-5.5 3 5 2-5.5 3 5 2-5.5 3 5 2-5.5 3 4 2-5zM-13 4l3-4 2 4 3-4 2 4 3-4 2 4 3-4 2 4 3-4 3 4z",
    ),
    shape(WOOD, "M-14 4h28v10.5h-28zM-14-6q-2-9 7-10l13-2q8 0 9 8z"),
    line(GOLD, "M-10 5v9M10 5v9M-10-7.5l-1-6.5M11-10.5 10-16", 2.2),
    glare(GLOW, 0, -12.5),
    shape("#f0698c", "M0 2q10-2 8 8-3 4-5 0 0-5-3-8z"),
  ),
  Worm: figure(
    rod("#d98c9c", "M-6 9Q-12-4-3-9l4-1", 10),
    line("#9c4f68", "M-12.5 5l10-2M-12-4l9 3M-7-12l4 8"),
    shape(WHITE, "M8-16q8-3 11 5l-9-1zM8-3q8 3 11-5L10-7z"),
    shape("#d98c9c", "M-1-15q5-4 12-2L6-9.5 11-2Q4 0-1-4z"),
    patch(INK, oval(2.5, -12, 1.3)),
    shape("#8a6a45", "M-18 14.5l4-5 4 1 4-2 5 2 4-1 5 5z"),
  ),
  "Carrion Strider": figure(
    rod("#e8b04a", "M-6 3l-3 6 2 5h3M0 3l1 6-1 5h4", 1.4),
    rod("#e79a94", "M3-2q6-2 4-11", 2.8),
    shape("#5b4a63", "M-19-9l7 2Q-2-12 5-4q1 9-9 9-7 0-9-5l-6-1 3-3z"),
    shape(WHITE, "M1-7l4 1 5-1-1 5-5 2z"),
    shape("#e79a94", oval(8, -14.5, 4, 3.6)),
    shape(GOLD, "M11-17q9 0 8 8-3-4-8-3z"),
    patch(INK, oval(8.5, -15, 1.1)),
    line("#8f7b99", "M-11-4q5 6 11 1"),
  ),
  "Imp Bat": figure(
    rod("#d9568f", "M0 6q-1 8 6 6", 1.2),
    batWings("#8a3f8f"),
    shape("#d9568f", both("M0-7h2l4-6 .5 8Q9 7 0 8")),
    glare(GLOW, 0, -1.5),
    patch(WHITE, both("M.8 2.5h2.7L2.2 6z")),
  ),
  Spider: figure(spider("#574a6b", COAL), patch(BLOOD, "M-3-11h6L.8-7 3-3h-6l2.2-4z")),
  "Bone Wyvern": figure(dragon(BONE, "#6d6488", "#b5aa8c"), line(INK, "M-5 4v5M-2 3v7M1 3v6M5-2h4M5-5h4")),
  Rogue: figure(
    legs(COAL),
    shape("#7a3b4a", "M-5-2H5l6 13-7-1-4 2-4-2-8 1z"),
    shape(COAL, oval(0, -5, 6.5, 5.5)),
    glare(GLOW, 0.5, -4.5),
    shape("#7a3b4a", "M-14-6-6-10l2-7 9 1 2 6 8 3Q0-6-14-6z"),
    shape(VIOLET, "M14-5q7 7 3 11-4 2-6-2-1-4 3-9z"),
    patch(WHITE, oval(14.5, 3, 1.5)),
  ),
  Ghost: figure(
    shape("#e6efff", "M-10-5Q-10-17 1-17T12-5l6 1-2 5-5 1Q10 12 2 12l-4 2-3-3-10 2q6-5 6-11l-6-2-1-5z"),
    eyes(INK, 2, -7.5, 4, 2),
    patch(INK, oval(2, 0.5, 2.2, 3.2)),
  ),
  Reaper: reaper(COAL, STEEL, figure(patch(BONE, "M-3.5-6q3.5-5 8 0L3-1H-2z"), eyes(INK, 0.5, -5, 1.9, 1))),
  Sludge: figure(
    shape("#7d5a9e", "M-19 14q0-5 6-6-5-6-3-12 4-1 6 4Q-10-13 0-13 9-13 9-1q3-6 8-5 1 7-4 13 6 2 6 7z"),
    shape(VENOM, oval(-9, -15, 2) + oval(11, -14, 2.7) + oval(-3, -5, 2.8) + oval(4, -4, 1.9)),
    patch(INK, `${oval(-2.5, -5, 1)}M-5 8Q-5 0 1 1t6 8L4 5 2 8-1 4z`),
  ),
  "Horned Skull": figure(
    shape(VIOLET, "M-9 0q-3 9 3 14l2-4 4 4.5L4 10l2 4q6-5 3-14z"),
    shape("#b8413a", both("M4-9q9 0 8-10 11 11-4 17z")),
    shape(BONE, both("M0-12q10 0 10 10 0 5-5 6v5H0")),
    patch(INK, `${both("M1.5-1 8-5q1 7-6.5 4z")}M0 1l1.5 3h-3z`),
    eyes(VIOLET, 0, -1.8, 5, 1),
    line(INK, "M-2.5 6v3M0 6v3M2.5 6v3", 0.9),
  ),
  Eyeball: figure(
    rod("#c9506e", "M-7 5q-5 4-3 8M0 7q2 4-1 7M7 5q5 3 4 8M-9-10l-6-5M9-10l6-5M0-13v-5", 2),
    shape(WHITE, oval(0, -3, 12, 11.5)),
    line("#e58a9a", "M-11-5l4 1M-9 3l3-2M-6-12l2 3", 0.9),
    shape("#e8b81e", oval(2, -3, 6.5)),
    patch(INK, oval(2.5, -3, 2.2, 4.5)),
  ),
  "Flame Spirit": figure(
    shape("#f4562a", "M2-20q0 8 6 11l3-5q2 7 4 12Q17 14 0 14T-14-2l1-8 5 5Q-9-15 2-20z"),
    patch("#ffb53d", "M0-10q1 6 6 8l3-2Q13 12 0 12T-9 1l4 1q-1-8 5-12z"),
    glare(INK, 1, 4),
    patch(INK, oval(1, 8.5, 2, 1.2)),
  ),
  "Ice Drop": figure(
    shape("#6cc8f5", "M0-18Q13-2 12 5 11 14 0 14T-12 5Q-13-2 0-18z"),
    patch("#d8f6ff", "M-1-13Q-10-1-9 5q2-7 8-18z"),
    eyes(INK, 1.5, 3, 3.8, 1.5),
    line(INK, "M0 8.5h3"),
    line(WHITE, "M14-15v8M10.5-13l7 4M10.5-9l7-4", 1.3),
  ),
  Crystal: figure(
    shape("#8f8ff0", both("M4 13 8-3l9-6 1 11-8 12z")),
    shape("#b9f3f0", "M0-20 8-10 6 10 0 14.5-6 10-8-10z"),
    patch("#62cfd9", "M0-19 7.4-10 5.5 9.7 0 13.7 2-9z"),
    glare(INK, 0, -3),
    line(WHITE, "M-5-10l3-4M11-2l4-3M-11-2l-4-3"),
  ),
  Slime: slime("#6fdc6a", INK),
  "Man-Eater": figure(
    rod("#3f9a45", "M0 13Q-5 7 0 0", 2.6),
    rod("#3f9a45", both("M2 13q14 1 14-7 0-4-3-3"), 1.8),
    shape("#f7d23e", both("M0-20.5l4 5 7-2v6l6 3-5 4 2 6-7-.5L0 7")),
    shape("#c2369a", oval(0, -6.5, 9.5, 8.5)),
    shape("#3d0f26", oval(0, -6, 7, 5.5)),
    patch(WHITE, both("M0-11.3l5.5 1.8L4-6 2.3-9 0-5.5M0-.7l5.5-2L2.5-5 1-2H0")),
  ),
  Mushroom: figure(
    shape(BONE, "M-6-3H6q3 10 2 17.5H-8Q-9 7-6-3z"),
    shape("#e0603a", "M-18-2Q-16-18 0-18T18-2Q0 3-18-2z"),
    patch(WHITE, oval(-9, -7, 3) + oval(1, -12, 3.3) + oval(10, -6, 2.6) + oval(0, -3.5, 1.6)),
    eyes(INK, 1, 5, 3, 1.2),
    line(INK, "M-.5 9q1.5 1.5 3 0"),
  ),
};
