// The whole map in small, shown while the map doesn't fit. Pressing or dragging on it moves the camera.

/** @import { Camera } from "web/games/battle/map/camera.js" */
import { pointIn } from "web/games/battle/map/camera.js";
import { fog } from "web/games/battle/map/objects.js";
import { flatGround } from "web/games/battle/map/terrain.js";
import { cover, middle, SIDE } from "web/games/battle/map/tiles.js";
import { colourOf, standing } from "web/games/battle/units.js";
import { fill, svg } from "web/shared/dom.js";

/** About a tile's middle, and larger than the tile. Blue's is round and Red's is pointed, as on the map. */
const DOTS = { blue: "m-26 0a26 26 0 1 0 52 0 26 26 0 1 0-52 0z", red: "m0-36 36 36-36 36-36-36z" };
const CORNERS = ["top right", "top left", "bottom right", "bottom left"];

export class Minimap {
  #camera;
  #ground = svg("g");
  #pieces = svg("g");
  #frame = svg("rect", { class: "battle-minimap-frame" });
  #isHeld = false;
  /** It is for pointers only: the arrow keys move the camera with the cursor. */
  element = svg(
    "svg",
    { class: "battle-minimap", "aria-hidden": true, "data-corner": CORNERS[0], hidden: true },
    [this.#ground, this.#pieces, this.#frame],
  );

  /** @param {Camera} camera */
  constructor(camera) {
    this.#camera = camera;
    /** @param {PointerEvent} event */
    const steer = (event) => this.#isHeld && camera.centreOn(pointIn(this.element, event));
    this.element.addEventListener("pointerdown", (event) => {
      this.#isHeld = true;
      this.element.setPointerCapture(event.pointerId);
      steer(event);
    });
    this.element.addEventListener("pointermove", steer);
    this.element.addEventListener("lostpointercapture", () => {
      this.#isHeld = false;
    });
  }

  /** @param {string[]} rows @param {string} [biome] */
  open(rows, biome) {
    this.element.setAttribute("viewBox", `0 0 ${rows[0].length * SIDE} ${rows.length * SIDE}`);
    fill(this.#ground, flatGround(rows, biome));
  }

  /** @param {Json} battle @param {{tile: Tile}[]} [chests] */
  draw(battle, chests = []) {
    fill(
      this.#pieces,
      fog(battle),
      svg("path", {
        class: "battle-minimap-chests",
        d: cover(
          chests.map(({ tile }) => tile),
          6,
        ),
      }),
      standing(battle).map((unit) => {
        const colour = colourOf(battle, unit.side);
        const d = `M${middle(unit.tile)}${DOTS[colour]}`;
        return svg("path", { class: ["battle-minimap-unit", `battle-${colour}`], "data-dot": unit.id, d });
      }),
    );
  }

  /** @param {number[]} ids */
  highlight(ids) {
    for (const dot of this.#pieces.querySelectorAll("[data-dot]"))
      dot.classList.toggle("battle-minimap-lit", ids.includes(Number(dot.getAttribute("data-dot"))));
  }

  /** Frames what the camera shows. */
  follow() {
    const [x, y, width, height] = this.#camera.view;
    for (const [name, value] of Object.entries({ x, y, width, height }))
      this.#frame.setAttribute(name, `${value}`);
    this.element.toggleAttribute("hidden", this.#camera.showsAll);
  }

  /** Moves to the corner where it hides least, unless its own is as good. @param {(tile: Tile) => number} worth */
  moveToBestCorner(worth) {
    if (this.#isHeld || this.#camera.showsAll) return;
    const { width, height } = this.element.getBoundingClientRect();
    const corners = [this.element.dataset.corner ?? "", ...CORNERS];
    const hidden = corners.map((corner) =>
      this.#camera.tilesInCorner(corner, width, height).reduce((sum, tile) => sum + worth(tile), 0),
    );
    this.element.dataset.corner = corners[hidden.indexOf(Math.min(...hidden))];
  }
}
