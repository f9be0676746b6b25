// Tiles, and the paths that cover or surround them.

/** A tile's side, in the drawing's units. */
export const SIDE = 40;

/** @param {Tile} tile */
export function middle([x, y]) {
  return [(x + 0.5) * SIDE, (y + 0.5) * SIDE];
}

/** The CSS transform that puts a drawing on a tile. @param {Tile} tile */
export function onTile(tile) {
  const [x, y] = middle(tile);
  return `translate(${x}px, ${y}px)`;
}

/** The tiles of a map whose letters are among these. @param {string[]} rows @param {string} letters */
export function tilesOf(rows, letters) {
  return rows.flatMap((row, y) =>
    [...row].flatMap((letter, x) => (letters.includes(letter) ? [[x, y]] : [])),
  );
}

/** @param {string[]} rows @param {Tile} centre @param {number} radius @param {boolean} [square] */
export function around(rows, centre, radius, square) {
  return rows.flatMap((row, y) =>
    [...row].flatMap((_, x) => {
      const [across, down] = [Math.abs(x - centre[0]), Math.abs(y - centre[1])];
      return (square ? Math.max(across, down) : across + down) <= radius ? [[x, y]] : [];
    }),
  );
}

/** @param {Tile[]} tiles @param {number} [inset] */
export function cover(tiles, inset = 0) {
  const side = SIDE - 2 * inset;
  return tiles.map(([x, y]) => `M${x * SIDE + inset} ${y * SIDE + inset}h${side}v${side}h${-side}z`).join("");
}

/** The border of a region. @param {Tile[]} tiles */
export function outline(tiles) {
  const inside = new Set(tiles.map(String));
  return tiles
    .map(([x, y]) => {
      const [left, top] = [x * SIDE, y * SIDE];
      return [
        !inside.has(`${x},${y - 1}`) && `M${left} ${top}h${SIDE}`,
        !inside.has(`${x},${y + 1}`) && `M${left} ${top + SIDE}h${SIDE}`,
        !inside.has(`${x - 1},${y}`) && `M${left} ${top}v${SIDE}`,
        !inside.has(`${x + 1},${y}`) && `M${left + SIDE} ${top}v${SIDE}`,
      ]
        .filter(Boolean)
        .join("");
    })
    .join("");
}
