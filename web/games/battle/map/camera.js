// Which part of the map is shown: dragged, wheeled or pinched.

import { middle, SIDE } from "web/games/battle/map/tiles.js";

/** In pixels to a tile. A map opens whole if its tiles are then at least `least`, and otherwise at `usual`. */
const TILES = { finger: { least: 42, usual: 44 }, mouse: { least: 34, usual: 48 } };
const LARGEST = 96;
const DRAG = 6;
/** In the drawing's units: room around the map for a boss's head and the chosen hero's arrow. */
const RIM = 10;
/** In tiles: how far a drag may pull the map's edge into view, to bring it clear of the minimap. */
const OVERSCROLL = 3;
/** A notch of the wheel: its pixels, and how much it zooms. */
const [NOTCH, WHEEL_ZOOM] = [50, 1.15];

export class Camera {
  #map;
  #on;
  #size = [SIDE, SIDE];
  #centre = [0, 0];
  /** Pixels to a tile. 0 shows the whole map, and null leaves it to the window's size. @type {number | null} */
  #zoom = null;
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();
  /** What stays in sight as the window changes, until the player looks elsewhere. @type {Tile | null} */
  #watched = null;
  /** Whether the last press moved the map, and so was no click. */
  dragged = false;
  /** The left, top, width and height of what is shown, in the drawing's units. */
  view = [0, 0, SIDE, SIDE];
  showsAll = true;

  /**
   * @param {SVGSVGElement} map
   * @param {{moving: () => unknown, moved: () => unknown}} on At each change of the view, and when one is over.
   */
  constructor(map, on) {
    this.#map = map;
    this.#on = on;
    new ResizeObserver(() => {
      this.#update();
      if (this.#watched) this.reveal(this.#watched);
    }).observe(map);
    map.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) this.#pointers.clear();
      this.#pointers.set(event.pointerId, event);
      this.dragged = this.#pointers.size > 1;
    });
    map.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"]))
      map.addEventListener(end, (event) => {
        if (this.#pointers.delete(event.pointerId) && this.dragged) on.moved();
      });
    map.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        // A wheel sends one large step, and a touchpad many small ones.
        const notches = event.deltaMode ? Math.sign(event.deltaY) : clamp(event.deltaY / NOTCH, -1, 1);
        this.zoom(WHEEL_ZOOM ** -notches, pointIn(map, event));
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
    this.#update();
  }

  fit() {
    this.#zoom = 0;
    this.#update();
  }

  /** @param {number} factor @param {number[]} [about] The point that stays still. */
  zoom(factor, about = this.#watched ? middle(this.#watched) : this.#centre) {
    const before = this.#scale();
    const wanted = Math.min(LARGEST, before * SIDE * factor);
    this.#zoom = wanted > this.#scaleToFit() * SIDE ? wanted : 0;
    this.#centre = this.#centre.map(
      (at, axis) => about[axis] + ((at - about[axis]) * before) / this.#scale(),
    );
    this.#update();
    this.#on.moved();
  }

  /** @param {number[]} point */
  centreOn(point) {
    this.#watched = null;
    this.#centre = point;
    this.#update();
  }

  /** Moves no further than it takes to show a tile and its neighbours. @param {Tile} tile @param {number} [margin] */
  reveal(tile, margin = 1.5) {
    this.#watched = tile;
    if (!this.#scaleToFit()) return;
    const [visible, before] = [this.#visibleSize(), this.#centre];
    this.#centre = middle(tile).map((at, axis) => {
      const slack = Math.max(0, visible[axis] / 2 - margin * SIDE);
      const [least, most] = this.#limits(axis);
      const wanted = clamp(before[axis], at - slack, at + slack);
      return clamp(wanted, Math.min(least, before[axis]), Math.max(most, before[axis]));
    });
    this.#update(OVERSCROLL);
    this.#on.moved();
  }

  /** @param {MouseEvent} event @returns {Tile | null} */
  tileAt(event) {
    const point = pointIn(this.#map, event);
    return point.every((at, axis) => at >= 0 && at < this.#size[axis])
      ? point.map((at) => Math.floor(at / SIDE))
      : null;
  }

  /** Those under a box of so many pixels. @param {string} corner Such as "top left". @param {number[]} box */
  tilesInCorner(corner, ...box) {
    const [xs, ys] = ["right", "bottom"].map((far, axis) => {
      const length = box[axis] / this.#scale();
      const start = this.view[axis] + (corner.includes(far) ? this.view[axis + 2] - length : 0);
      const first = Math.floor(start / SIDE);
      return Array.from({ length: Math.ceil((start + length) / SIDE) - first }, (_, index) => first + index);
    });
    return xs.flatMap((x) => ys.map((y) => [x, y]));
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last || !(this.dragged || gap(event, last) > DRAG)) return;
    this.dragged = true;
    this.#watched = null;
    this.#map.setPointerCapture(event.pointerId); // so that a drag goes on over the panels
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((each) => each !== event);
    if (other) return this.zoom(gap(event, other) / (gap(last, other) || 1), pointIn(this.#map, other));
    const [from, to] = [pointIn(this.#map, last), pointIn(this.#map, event)];
    this.#centre = this.#centre.map((at, axis) => at + from[axis] - to[axis]);
    this.#update(OVERSCROLL);
  }

  #pixels() {
    return [this.#map.clientWidth, this.#map.clientHeight];
  }

  #scaleToFit() {
    return Math.min(
      LARGEST / SIDE,
      ...this.#pixels().map((pixels, axis) => pixels / (this.#size[axis] + 2 * RIM)),
    );
  }

  #scale() {
    const { least, usual } = matchMedia("(pointer: coarse)").matches ? TILES.finger : TILES.mouse;
    const fitting = this.#scaleToFit();
    return Math.max(fitting, (this.#zoom ?? (fitting * SIDE < least ? usual : 0)) / SIDE);
  }

  #visibleSize() {
    return this.#pixels().map((pixels) => pixels / this.#scale());
  }

  /** Where the centre may be without showing what lies past the map's edges. @param {number} axis */
  #limits(axis) {
    const half = this.#size[axis] / 2;
    const slack = Math.max(0, half + RIM - this.#visibleSize()[axis] / 2);
    return [half - slack, half + slack];
  }

  #update(overscroll = 0) {
    if (!this.#scaleToFit()) return; // not on the page yet
    this.showsAll = this.#scale() <= this.#scaleToFit();
    const beyond = this.showsAll ? 0 : overscroll * SIDE;
    this.#centre = this.#centre.map((at, axis) => {
      const [least, most] = this.#limits(axis);
      return clamp(at, least - beyond, most + beyond);
    });
    const visible = this.#visibleSize();
    this.view = [...this.#centre.map((at, axis) => at - visible[axis] / 2), ...visible];
    this.#map.setAttribute("viewBox", this.view.join(" "));
    this.#map.classList.toggle("battle-zoomed", !this.showsAll);
    this.#on.moving();
  }
}

/** Where a pointer is, in a drawing's units. @param {SVGSVGElement} drawing @param {MouseEvent} event */
export function pointIn(drawing, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM()?.inverse());
  return [x, y];
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** @param {MouseEvent} one @param {MouseEvent} other */
function gap(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}
