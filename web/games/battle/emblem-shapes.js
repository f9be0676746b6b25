// The drawings behind the emblems, on a grid from -12 to 12. A shape inside another is a hole in it.

/**
 * @typedef {object} Shape
 * @property {string} shape Filled.
 * @property {string} [lines] Stroked.
 * @property {boolean} [half] It is the right half, to be mirrored.
 */

/** A circle, as a path. @param {number} x @param {number} y @param {number} r */
function dot(x, y, r) {
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
}

/** @param {string} shape @param {string} [lines] @returns {Shape} */
const half = (shape, lines) => ({ shape, lines, half: true });
/** @param {string} shape @param {string} [lines] @returns {Shape} */
const whole = (shape, lines) => ({ shape, lines });

/** Heroes, monsters, pieces of gear and elements, by name in lower case. @type {Record<string, Shape>} */
export const EMBLEM_SHAPES = {
  warrior: whole("M10-10 9-4.5-1 5l-4-4L4.5-9zM-8-1l9 9-2 2-3-3-4 4-3-3 4-4-3-3z"),
  tank: half("M0-11Q5-8 9.5-8.5V0Q9 7 0 11.5V7.5L1.3 6.7V0H6.5V-2.6H1.3V-6.5H0z"),
  mage: whole(
    "M-11 7Q-8 5-6 4.5L-2-8Q2-13 9-8L3-7 6 4.5Q8 5 11 7 0 13-11 7zM0-3l-1 2.5-2.5 1 2.5 1L0 4l1-2.5 2.5-1L1-.5z",
  ),
  healer: half("M0-6C4-13 12-9 11-2Q10 4 0 11V5H1.7V1.7H5V-1.7H1.7V-4.6H0z"),
  ranger: whole("M12 0 6-3.5v7zM-5-11Q13 0-5 11V9Q6 0-5-9z", "M-5-10-8 0l3 10M-10 0H7"),
  assassin: half("M0-11.5Q8-7 8.5 2L11 9 0 11V6L6 1Q5-4 0-5zM1-.5 4.5-1.5 3.5 1.2 1.5 1.2z"),
  gunslinger: whole("M-9-8l3 2H9v-1.5h2V-2H2v3h-5l-1 3 .5 5.5h-7Q-11 2-7-3z", "M1 1Q1 5-4 4"),
  "dragon knight": half("M0-12l3 7-1.8 1v15.5H0zM2.5 1Q6-1 7-8q5 5 4.5 14Q9 3 7.5 7 6 4 2.5 6z"),
  witch: whole(
    "M2-10.5A10.5 10.5 0 1 0 10 5 8.5 8.5 0 0 1 2-10.5zM6-7l1.2 3L10.5-3 7.2-1.8 6 1.5 4.8-1.8 1.5-3 4.8-4z",
  ),
  knight: whole(`M-6 11Q-6 5 0 0L-4 0-7 3-10.5 0-4-8-3-12 0-9Q11-7 8.5 11z${dot(-3, -4.5, 1.1)}`),

  goblin: half("M0-8Q5-8 6-3l6-3Q11 2 6 3 5 9 0 9V6l4-2.5H0zM1.2-1l3.6-2-.6 3.5z"),
  zombie: whole(
    `M-8-9-3-11 0-9 3-11 8-8V4L5 10H-5L-8 4z${dot(-3.5, -2, 2.5)}M2-3h4v1.5H2zM-4 4l8-1v3.5L2 5 0 7-2 5.5-4 7z`,
  ),
  wolf: half("M0-6H3l6-5.5V-3l2 5-6 4-2.5 5H0V9l2-2.5H0zM1.8-.5l4.4-2L5 1z"),
  minotaur: half(`M0-6H4Q9-6 8-12q7 8-2 10.5L4 5q3 6-4 6zM1.2-2l3.3-1-1 3z${dot(2, 7.5, 1)}`),
  rat: whole(`M-12 4-6-1Q-8-7-3-6.5 0-6-1-3 8-6 8 6H-8z${dot(-6, 2, 1)}`, "M8 4Q13 8 7 10H0"),
  "bone hound": whole(
    `M8-11l3 9-1 10-5 1-14-1V6H4V3L1 5-1 3-4 5-6 3-9 5-11 0-2-3 0-6H4z${dot(3.5, -1.5, 2)}`,
  ),
  bomb: whole(`M1-5 3-8 7-5 5.5-2A8 8 0 1 1 1-5zM-6 1l3.5 2L-6 4.5zM3 1-.5 3 3 4.5z`, "M5-7Q7-12 10-9"),
  scorpion: whole(
    "M-7 4Q0-1 6 2q3-8-3-9L2-3-3-9Q10-15 11 0q0 8-9 8H-5zM-6 3Q-14 1-11-5l2 3 2-3q3 4 1 8z",
    "M-3 8-5 11M1 8 0 11M5 7l1 4",
  ),
  skeleton: half(`M0-10.5Q9.5-10 9.5-1 9 4 5 5v5H3V7H1.2v3H0V4.5H1.5L0 1.5z${dot(4.2, -1.5, 2.7)}`),
  golem: half("M0-11H4l1.5 7L0-2.5zM1-7.5h2.5V-6H1zM0-1.5 6-3 5 5l1 6H1.5V6H0zM7-5l4 2 1 9-5 1z"),
  hedgehog: whole(
    `M-12 5-6 0-8-5-3-3-3-9 1-5 4-10 5-4 10-6 8-1 12 0 9 3 11 7H-7z${dot(-5.5, 3.5, 1)}`,
    "M-3 7v2M5 7v2",
  ),
  lizardman: whole(
    `M-12-1-3-6-1-11 2-7 6-10 6-5 11-5 8-1 12 2 8 4 9 11H-1L0 6-10 4-2 1.5-11 1z${dot(-1.5, -2.5, 1.3)}`,
  ),
  mimic: half(`M0-10H6q4 0 4 7L8 0 6-3 4 0 2-3 0 0zM0 5l2-3 2 3 2-3 2 3 2-3v8H0z${dot(4, -6.5, 1.4)}`),
  serpent: whole(
    `M-10-6Q-3-14 4-9 9-4 0 2q-4 4 3 4 6 0 8-5 2 10-9 10-13-1-7-10 7-5 3-5H-8z${dot(-3, -7.5, 1)}`,
  ),
  strider: whole(
    `M-12-6-6-10Q-1-11-2-4 4-7 11-3 8 4 0 3-6 2-6-5z${dot(-5, -7.7, 0.9)}`,
    "M0 3-2 7 0 11H-3M4 3l2 4-1 4H2",
  ),
  bat: half("M0-4H1l2-4 .5 5Q8-4 9-9q4 6 2.5 13Q9 1 7 5 5 2 3 5L0 8zM.8-1.5 2.5-2 2 0z"),
  spider: half("M0-8Q4-8 2.5-2 8 7 0 9z", "M2-4 6-7 5-11M3-2 9-4l1-4M3 1h6l2 4M4 4l3 2 1 5"),
  dragon: whole("M-12 0-4-4-2-7 5-12 3-6 11-8 7-2 11 1 8 3 10 11H0L1 5-8 7-10 5-2 2-9 2.5zM-2.5-2l4-2-1 3z"),
  rogue: half("M0-10 4-11 6-5l6 2v1.5H0zM0 0H7L6 4 0 11V4.5H4L5.5 1.5 0 2.5z"),
  ghost: half(`M0-11Q8-11 8-2l4 1-3.5 4L9 11 6 8 3 11 0 8V5Q3 3 0 1z${dot(3.3, -3.5, 1.9)}`),
  reaper: whole("M8-10Q-6-14-12 0-4-7 7-5z", "M8-10 4 11M6 2H2"),
  sludge: whole(
    `M-12 9Q-8 7-8 0-7-7 0-5q6-2 7 5 0 6 5 9z${dot(-3, 0, 1.8)}${dot(3, 1, 1.3)}M-4 6q4-4 8 0z${dot(5, -9, 1.7)}${dot(-2, -9.5, 1.1)}`,
  ),
  demon: half("M0-6H3Q7-7 7-12q6 6 1 10 1 5-3.5 7L3 11 1.5 8 0 11zM1.2 1l5-3-1 4.5z"),
  eyeball: whole(`M-12 0Q0-14 12 0 0 14-12 0z${dot(0, 0, 5)}${dot(0, 0, 2.6)}`, "M0-8v-3M-6-6-8-9M6-6 8-9"),
  fire: whole("M1-12Q2-6 6-3l1-3Q13 9 0 11.5-13 9-6-4l2 3Q-5-8 1-12zM0 1Q-6 8 0 9 6 8 0 1z"),
  "ice drop": half(`M0-12Q9 0 8.5 4 7 11 0 11z${dot(3.2, 3, 1.6)}`),
  crystal: half("M0-12 4-7 2.5 10H0zM5.2-2 10-5l1 5-7.2 10z"),
  slime: half(`M0-9Q2-5 7-3 12 1 11 6 9 9 0 9V6.5L2.5 4.5H0z${dot(4, 1, 1.7)}`),
  "man-eater": whole(
    "M8-8A8 7.5 0 1 0 8 1L5-2 3 0 1-2-3-3.5 1-5 3-7 5-5zM0 11Q2 4 10 6 7 12 0 11z",
    "M-2 4Q-4 8-1 11",
  ),
  mushroom: half(`M0-10Q11-10 11.5 2H0V-4Q3-6 0-8z${dot(6, -2.5, 1.9)}M0 3.2H3L4.5 11H0z`),
  helm: half("M0-11Q9-10 9-2V8L3 11V2l4-1.5V-2L1.2-1V4H0z"),
  orc: half("M0-10Q7-10 7.5-4L11-6 9 2Q10 10 0 10.5V7H6L5.5 1 3.5 5H0zM1.2-2.5l4.5-2L5-1z"),
  lich: half(`M0-12l2.5 4L7-11.5V-5H0zM0-3.8H7Q9 4 4 6.5V11H2V8.5H.8V11H0z${dot(3.4, 1, 2.1)}`),
  seraph: half("M0-5Q4-3 1.5 0L4 11H0zM3 0Q5-7 12-8L10-3l1.5 0L9 1l1 1-5 4z", "M0-11q7 1.5 0 3"),
  hydra: half("M0-12l3 4-1.5 3v9Q6 3 6-1L4.5-3 9-8l2.5 5L9-1q0 6-3 8l1 4H0z"),

  axe: whole("M1-9 4-12Q12-9 11 0L5-1 3-4z", "M5-9-9 10"),
  lance: whole("M11-11 8-1 5-5 1-8z", "M5-5-10 10M0-4 4 0"),
  dagger: half("M0-11 3-3 2 2H6V4.5H1.4V8L2.5 10.5H0z"),
  staff: whole(`${dot(5, -6, 5)}${dot(5, -6, 2.4)}`, "M2-2-8 11"),
  wand: whole("M5-12 6.7-6.7 12-5 6.7-3.3 5 2 3.3-3.3-2-5 3.3-6.7z", "M2-2-9 9"),
  body: half("M0-6Q3-6 4-10l7 3-1 6-3.5-1L5.5 4 7 10H0z"),
  boots: whole("M-7-10H3L2 1l8 4v5H-1V8L-3 10H-7L-6 0z"),
  charm: half("M0-2 5.5 4 0 11.5V7L2.5 4 0 1.5z", "M0-2Q8-6 6-11"),
  ice: half("M0-3 3 0 0 3z", "M0-11V11M0 0 9.5-5.5M0 0l9.5 5.5M0-6.5 3-9M0 6.5 3 9"),
  lightning: whole("M4-12-8 2H-1L-4 12 8-3H1z"),
  light: half("M0-5.5A5.5 5.5 0 0 1 0 5.5z", "M0-11v3M0 8v3M8 0h3M6-6l2-2M6 6l2 2"),
  dark: whole("M2-10.5A10.5 10.5 0 1 0 10 5 8.5 8.5 0 0 1 2-10.5z"),
  done: whole("M-11 1-7-3-3 2 8-10l4 4L-3 10z"),
};

/** Names, and words of names, that borrow another's shape. @type {Record<string, string>} */
export const SHAPE_ALIASES = {
  "dark knight": "helm",
  "grave knight": "helm",
  "grave lord": "lich",
  "horned skull": "demon",
  "flame spirit": "fire",
  drake: "dragon",
  wyvern: "dragon",
  gargoyle: "bat",
  brute: "orc",
  titan: "golem",
  colossus: "golem",
  matron: "spider",
  worm: "serpent",
  sword: "warrior",
  bow: "ranger",
  gun: "gunslinger",
  weapon: "warrior",
};
