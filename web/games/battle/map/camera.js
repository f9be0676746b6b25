// Which part of the map is shown: dragged, wheeled or pinched.

import { middle, SIDE } from "web/games/battle/map/tiles.js";

/** In pixels: the least tile that a finger can hit, the tile to open on otherwise, and the largest. */
const [LEAST, COMFORTABLE, LARGEST] = [24, 36, 84];
const DRAG = 6;
const RIM = 8;
/** A notch of the wheel: its pixels, and how much it zooms. */
const [NOTCH, WHEEL_ZOOM] = [50, 1.15];

export class Camera {
  #map;
  #size = [SIDE, SIDE];
  #centre = [0, 0];
  /** Pixels to a tile. 0 shows the whole map, and null is yet to be chosen. @type {number | null} */
  #zoom = null;
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();
  /** What stays in sight as the window changes, until the player looks elsewhere. @type {Tile | null} */
  #watched = null;
  /** Whether the last press moved the map, and so was no click. */
  dragged = false;

  /** @param {SVGSVGElement} map */
  constructor(map) {
    this.#map = map;
    new ResizeObserver(() => {
      this.#aim();
      if (this.#watched) this.reveal(this.#watched);
    }).observe(map);
    map.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) this.#pointers.clear();
      this.#pointers.set(event.pointerId, event);
      this.dragged = this.#pointers.size > 1;
    });
    map.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"]))
      map.addEventListener(end, (event) => this.#pointers.delete(event.pointerId));
    map.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        // A wheel sends one large step, and a touchpad many small ones.
        const notches = event.deltaMode ? Math.sign(event.deltaY) : clamp(event.deltaY / NOTCH, -1, 1);
        this.zoom(WHEEL_ZOOM ** -notches, this.#point(event));
      },
      { passive: false },
    );
  }

  /** Turns to a new map. @param {string[]} rows @param {Tile} tile */
  open(rows, tile) {
    this.#size = [rows[0].length * SIDE, rows.length * SIDE];
    this.#centre = middle(tile);
    this.#zoom = null;
    this.#watched = tile;
    this.#aim();
  }

  fit() {
    this.#zoom = 0;
    this.#aim();
  }

  /** @param {number} factor @param {number[]} [about] The point that stays still. */
  zoom(factor, about = this.#watched ? middle(this.#watched) : this.#centre) {
    const before = this.#scale();
    const wanted = Math.min(LARGEST, before * SIDE * factor);
    this.#zoom = wanted > this.#fitting() * SIDE ? wanted : 0;
    this.#centre = this.#centre.map(
      (at, axis) => about[axis] + ((at - about[axis]) * before) / this.#scale(),
    );
    this.#aim();
  }

  /** Moves no further than it takes to show a tile and its neighbours. @param {Tile} tile @param {number} [margin] */
  reveal(tile, margin = 1.5) {
    this.#watched = tile;
    if (!this.#fitting()) return;
    const window = this.#window();
    this.#centre = middle(tile).map((at, axis) => {
      const slack = Math.max(0, window[axis] / 2 - margin * SIDE);
      return clamp(this.#centre[axis], at - slack, at + slack);
    });
    this.#aim();
  }

  /** @param {MouseEvent} event @returns {Tile | null} */
  tileAt(event) {
    const point = this.#point(event);
    return point.every((at, axis) => at >= 0 && at < this.#size[axis])
      ? point.map((at) => Math.floor(at / SIDE))
      : null;
  }

  /** @param {MouseEvent} event */
  #point({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#map.getScreenCTM()?.inverse());
    return [x, y];
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last || !(this.dragged || gap(event, last) > DRAG)) return;
    this.dragged = true;
    this.#watched = null;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((each) => each !== event);
    if (other) return this.zoom(gap(event, other) / (gap(last, other) || 1), this.#point(other));
    const [from, to] = [this.#point(last), this.#point(event)];
    this.#centre = this.#centre.map((at, axis) => at + from[axis] - to[axis]);
    this.#aim();
  }

  #pixels() {
    return [this.#map.clientWidth, this.#map.clientHeight];
  }

  #fitting() {
    return Math.min(
      LARGEST / SIDE,
      ...this.#pixels().map((pixels, axis) => pixels / (this.#size[axis] + 2 * RIM)),
    );
  }

  #scale() {
    return Math.max(this.#fitting(), (this.#zoom ?? 0) / SIDE);
  }

  #window() {
    return this.#pixels().map((pixels) => pixels / this.#scale());
  }

  #aim() {
    if (!this.#fitting()) return; // not on the page yet
    this.#zoom ??= this.#fitting() * SIDE < LEAST ? COMFORTABLE : 0;
    const window = this.#window();
    this.#centre = this.#centre.map((at, axis) => {
      const half = this.#size[axis] / 2;
      const slack = Math.max(0, half + RIM - window[axis] / 2);
      return clamp(at, half - slack, half + slack);
    });
    const corner = this.#centre.map((at, axis) => at - window[axis] / 2);
    this.#map.setAttribute("viewBox", [...corner, ...window].join(" "));
    this.#map.classList.toggle("battle-zoomed", this.#scale() > this.#fitting());
  }
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** @param {MouseEvent} one @param {MouseEvent} other */
function gap(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}
