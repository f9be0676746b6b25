/** @param {number[] | null | undefined} one @param {number[] | null | undefined} other */
export function sameTile(one, other) {
  return !!one && !!other && one[0] === other[0] && one[1] === other[1];
}
