// The two sides, from one seat's point of view.

/** The side at the foot of the board, and the one at its head. @param {string} seat */
export function nearAndFar(seat) {
  return seat === "b" ? ["b", "a"] : ["a", "b"];
}

/** @param {string} side @param {string} seat */
export function sideName(side, seat) {
  return side === seat ? "You" : `Side ${side}`;
}

/** @param {string} unit Such as `a1`. */
export function sideOf(unit) {
  return unit.charAt(0);
}
