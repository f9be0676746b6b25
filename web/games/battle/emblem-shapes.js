// The one-colour signs of gear, elements and statuses, on a grid from -12 to 12. A shape inside another is a hole in it.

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

/** @type {Record<string, Shape>} */
export const EMBLEM_SHAPES = {
  sword: whole("M10-10 9-4.5-1 5l-4-4L4.5-9zM-8-1l9 9-2 2-3-3-4 4-3-3 4-4-3-3z"),
  bow: whole("M12 0 6-3.5v7zM-5-11Q13 0-5 11V9Q6 0-5-9z", "M-5-10-8 0l3 10M-10 0H7"),
  gun: whole("M-9-8l3 2H9v-1.5h2V-2H2v3h-5l-1 3 .5 5.5h-7Q-11 2-7-3z", "M1 1Q1 5-4 4"),
  shield: half("M0-11Q5-8 9.5-8.5V0Q9 7 0 11.5V7.5L1.3 6.7V0H6.5V-2.6H1.3V-6.5H0z"),
  helm: half("M0-11Q9-10 9-2V8L3 11V2l4-1.5V-2L1.2-1V4H0z"),
  fire: whole("M1-12Q2-6 6-3l1-3Q13 9 0 11.5-13 9-6-4l2 3Q-5-8 1-12zM0 1Q-6 8 0 9 6 8 0 1z"),
  sludge: whole(
    `M-12 9Q-8 7-8 0-7-7 0-5q6-2 7 5 0 6 5 9z${dot(-3, 0, 1.8)}${dot(3, 1, 1.3)}M-4 6q4-4 8 0z${dot(5, -9, 1.7)}${dot(-2, -9.5, 1.1)}`,
  ),
  skull: half(`M0-10.5Q9.5-10 9.5-1 9 4 5 5v5H3V7H1.2v3H0V4.5H1.5L0 1.5z${dot(4.2, -1.5, 2.7)}`),
  eye: whole(`M-12 0Q0-14 12 0 0 14-12 0z${dot(0, 0, 5)}${dot(0, 0, 2.6)}`, "M0-8v-3M-6-6-8-9M6-6 8-9"),
  heart: half("M0-5C4-13 12-9 11-2Q10 4 0 11z"),
  drop: half("M0-12Q9 0 8.5 4 7 11 0 11z"),
  stars: whole(
    "M-4-12-1.5-5.5 5-3-1.5-.5-4 6-6.5-.5-12-3-6.5-5.5zM7 1l1.7 4L12 6.5 8.7 8 7 12 5.3 8 2 6.5 5.3 5z",
  ),
  lock: half("M0-2H9V11H0V8H1.5V2H0z", "M0-10Q6-10 5.5-2"),
  barred: whole("M-9-6l3-3L9 6 6 9z", dot(0, 0, 10)),
  plus: half("M0-10H2.5v7.5H10v5H2.5V10H0z"),
  up: half("M0-11 11 1H4.5V11H0z"),
  down: half("M0 11 11-1H4.5V-11H0z"),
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
