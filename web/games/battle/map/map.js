// The map: its layers, and the cursor that the mouse and the arrow keys share.

/** @import { Scene } from "web/games/battle/battlefield.js" */
import { Camera } from "web/games/battle/map/camera.js";
import { Minimap } from "web/games/battle/map/minimap.js";
import { fog, objects } from "web/games/battle/map/objects.js";
import { ground } from "web/games/battle/map/terrain.js";
import { cover, middle, onTile, SIDE } from "web/games/battle/map/tiles.js";
import { token } from "web/games/battle/map/token.js";
import { standing } from "web/games/battle/units.js";
import { animate } from "web/shared/animation.js";
import { fill, svg } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";
import { sameTile } from "web/shared/tile.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const CORNERS = "M-19-10v-9h9M10-19h9v9M19 10v9h-9M-10 19h-9v-9";

/** Milliseconds after which a touch is a hold, and no tap. */
const HOLD = 500;

/** How much worse it is for the minimap to hide a unit than a tile that may be chosen. */
const UNIT_WORTH = 10;

export class BattleMap {
  #ground = svg("g");
  /** Beneath the marks, so that a walk into it is as plain as any other. */
  #fog = svg("g");
  #objects = svg("g");
  #under = svg("g");
  #route = svg("g");
  #units = svg("g");
  #over = svg("g");
  #lit = svg("g");
  #cursor = svg("path", { class: "battle-cursor" });
  /** For what comes and goes in an animation. */
  effects = svg("g");
  #layers = svg("g", {}, [
    this.#ground,
    this.#fog,
    this.#under,
    this.#objects,
    this.#route,
    this.#units,
    this.#lit,
    this.#over,
    this.#cursor,
    this.effects,
  ]);
  element = svg(
    "svg",
    {
      class: "battle-map",
      tabindex: 0,
      role: "application",
      "aria-label": "The map. Arrow keys move the cursor, and Enter chooses its tile.",
      "data-tile-size": SIDE,
    },
    this.#layers,
  );
  /** @type {Camera} */
  camera = new Camera(this.element, {
    moving: () => this.minimap.follow(),
    moved: () => this.#placeMinimap(),
  });
  /** Its element goes beside the map's, in the same box. */
  minimap = new Minimap(this.camera);
  /** @type {string | undefined} */
  biome;
  /** @type {Tile | null} */
  cursor = null;
  /** @type {string[]} */
  harmful = [];
  /** @type {string[]} */
  #rows = [];
  /** Where the camera and the cursor begin. @type {Tile} */
  #home = [0, 0];
  #on;

  /**
   * @param {object} on
   * @param {(tile: Tile) => unknown} on.point
   * @param {(tile: Tile) => unknown} on.choose
   * @param {(tile: Tile | null) => boolean} on.inspect Returns whether there was anything to inspect.
   */
  constructor(on) {
    this.#on = on;
    const { element, camera } = this;
    let [pressedAt, wasHeld] = [0, false];
    element.addEventListener("pointermove", (event) => event.buttons || this.#point(camera.tileAt(event)));
    element.addEventListener("pointerdown", ({ timeStamp }) => {
      pressedAt = timeStamp;
    });
    element.addEventListener("pointerup", ({ pointerType, timeStamp }) => {
      wasHeld = pointerType === "touch" && timeStamp - pressedAt >= HOLD;
    });
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      on.inspect(camera.tileAt(event));
    });
    element.addEventListener("click", (event) => {
      const tile = camera.tileAt(event);
      if (!tile || camera.dragged) return;
      this.#point(tile);
      // A browser may end a hold with a click and no context menu. That must not confirm a blow.
      if (!(wasHeld && on.inspect(tile))) on.choose(tile);
    });
    element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") on.choose(this.cursor ?? this.#home);
      else if (!this.step(event.key)) return;
      event.preventDefault();
    });
  }

  /** Moves the cursor, and returns whether the key was an arrow. @param {string} key */
  step(key) {
    const [way, from] = [lookUp(ARROWS, key), this.cursor ?? this.#home];
    if (!way) return false;
    const [x, y] = [from[0] + way[0], from[1] + way[1]];
    if (this.#rows[y]?.[x]) this.#point([x, y]);
    this.camera.reveal(this.cursor ?? from);
    this.element.focus({ preventScroll: true });
    return true;
  }

  /** @param {Tile | null} tile */
  #point(tile) {
    if (!tile || sameTile(tile, this.cursor)) return;
    this.pointAt(tile);
    this.#on.point(tile);
  }

  /** Whether this is the ground that is drawn. @param {Json} battle */
  holds(battle) {
    return String(battle.map) === String(this.#rows);
  }

  /** @param {Scene} scene @param {string} seat */
  draw(scene, seat) {
    const { battle, biome } = scene;
    const units = standing(battle);
    if (!this.holds(battle) || biome !== this.biome) {
      this.#rows = battle.map;
      this.biome = biome;
      fill(this.#ground, ground(battle.map, biome));
      this.minimap.open(battle.map, biome);
      const own = units.filter((unit) => unit.side === seat);
      this.#home = (own[own.length >> 1] ?? units[0])?.tile ?? [0, 0];
      this.camera.open(battle.map, this.#home);
      if (!own.length) this.camera.fit();
      this.pointAt(null);
    }
    fill(this.#fog, fog(battle));
    fill(this.#objects, objects(scene));
    this.minimap.draw(battle, scene.chests);
    fill(this.#lit);
    fill(this.#units);
    // From the top down, so that a boss is in front of whoever stands behind it.
    for (const unit of units.toSorted((one, other) => one.tile[1] - other.tile[1])) this.put(battle, unit);
  }

  /** Draws a unit, or draws it afresh. @param {Json} battle @param {Json} unit */
  put(battle, unit) {
    const piece = this.piece(unit.id) ?? this.#units.appendChild(svg("g", { "data-unit": unit.id }));
    piece.setAttribute("data-tile", String(unit.tile));
    piece.style.transform = onTile(unit.tile);
    fill(piece, token(battle, unit, this.harmful));
    return piece;
  }

  /** @param {number} id @returns {SVGGElement | null} */
  piece(id) {
    return this.#units.querySelector(`[data-unit="${id}"]`);
  }

  /** Marks beneath the units and above them. @param {Element[]} under @param {Element[]} over */
  mark(under, over) {
    fill(this.#under, under);
    fill(this.#over, over);
    this.#placeMinimap();
  }

  /** Keeps the minimap off the units, and off the tiles that may be chosen. */
  #placeMinimap() {
    /** @type {NodeListOf<SVGPathElement>} */
    const zones = this.#under.querySelectorAll(":is([data-zone=reach], [data-zone=choice]) .battle-wash");
    this.minimap.moveToBestCorner((tile) => {
      if (this.#units.querySelector(`[data-tile="${tile}"]`)) return UNIT_WORTH;
      const point = this.element.createSVGPoint();
      [point.x, point.y] = middle(tile);
      return Number([...zones].some((zone) => zone.isPointInFill(point)));
    });
  }

  /** Slides the camera until a tile is in view. @param {Tile} tile @param {number | undefined} margin @param {number} time */
  async slideTo(tile, margin, time) {
    const before = this.camera.view;
    this.camera.reveal(tile, margin);
    const [x, y] = this.camera.view.map((at, axis) => at - before[axis]);
    if (x || y) await animate(this.#layers, [{ transform: `translate(${x}px, ${y}px)` }, {}], time);
  }

  /** Lights these units, and no others. One that has fallen or is out of sight is passed over. @param {number[]} ids */
  highlight(ids) {
    this.minimap.highlight(ids);
    fill(
      this.#lit,
      ids.map((id) => {
        const transform = this.piece(id)?.style.transform;
        return transform && svg("circle", { class: "battle-lit", r: 27, style: { transform } });
      }),
    );
  }

  /** @param {Tile[]} path */
  trace(path) {
    const [x, y] = middle(path.at(-1) ?? [0, 0]);
    fill(
      this.#route,
      path.length > 1 && [
        svg("polyline", { class: "battle-route", points: path.map(middle).join(" ") }),
        svg("circle", { class: "battle-goal", cx: x, cy: y, r: 6 }),
      ],
    );
  }

  /** @param {Tile | null} tile */
  pointAt(tile) {
    this.cursor = tile;
    this.#cursor.setAttribute("d", tile ? CORNERS : "");
    if (tile) this.#cursor.style.transform = onTile(tile);
  }

  /** An unseen element over a tile, for a refusal to be shown beside. @param {Tile} tile */
  anchor(tile) {
    this.effects.querySelector(".battle-anchor")?.remove();
    return this.effects.appendChild(svg("path", { class: "battle-anchor", d: cover([tile]) }));
  }
}
