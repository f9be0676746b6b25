/** @import { Choice, Scene } from "web/games/sigil/types.js" */
import { choiceAt, outcomeFor, unaimedCast } from "web/games/sigil/legal-actions.js";
import { sideOf } from "web/games/sigil/perspective.js";
import { crest, described, piece } from "web/games/sigil/piece.js";
import { button, div, fill, h, humanize, span } from "web/shared/dom.js";
import { sameTile } from "web/shared/tile.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The tiles, which take clicks and keys, and the layers of pieces and forecasts above them. */
export class Field {
  #tiles = h("div", { class: "sg-tiles", role: "group", "aria-label": "The board" });
  #pieces = div("sg-layer");
  #forecasts = h("div", { class: "sg-layer sg-forecasts", "aria-hidden": true });
  element = div("sg-field", this.#tiles, this.#pieces, this.#forecasts);
  #size = [0, 0];
  /** The one tile that Tab stops on. */
  #cursor = "";
  /** Whether the last press was a finger's or a pen's, which can't hover to see what a choice would do. */
  #byTouch = false;
  /** What a first tap has shown, and a second would play. @type {Choice | undefined} */
  #previewed;

  /**
   * @param {boolean} flipped Whether south is up, so that side b plays from the foot of the board.
   * @param {(choice: Choice, where: Element) => void} choose
   * @param {(unit: string | null) => void} inspect
   */
  constructor(flipped, choose, inspect) {
    this.flipped = flipped;
    this.choose = choose;
    this.inspect = inspect;
    this.#tiles.addEventListener("keydown", (event) => this.#moveFocus(event));
    this.#tiles.addEventListener("pointerdown", ({ pointerType }) => {
      this.#byTouch = pointerType !== "mouse";
    });
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { rows, columns, units, turn } = scene.position;
    this.#size = [rows, columns];
    this.#previewed = undefined;
    this.element.style.setProperty("--rows", rows);
    this.element.style.setProperty("--columns", columns);
    const tiles = Array.from({ length: rows * columns }, (_, index) =>
      this.#tile(scene, this.#turned([Math.floor(index / columns), index % columns])),
    );
    fill(this.#tiles, tiles);
    const stop = tiles.find((tile) => tile.dataset.tile === this.#cursor) ?? this.#firstMark() ?? tiles[0];
    stop.tabIndex = 0;
    const living = Object.keys(units).filter((id) => units[id].tile);
    const leading = turn?.stepper ?? scene.active;
    fill(
      this.#pieces,
      living.map((id) => h("div", { class: ["sg-piece", id === leading && "sg-active"], "data-unit": id })),
    );
    for (const id of living) this.place(id, units[id]);
    this.#showForecast(scene, unaimedCast(scene));
  }

  /** @param {string} id @returns {HTMLElement | null} */
  piece(id) {
    return this.#pieces.querySelector(`[data-unit="${id}"]`);
  }

  /** Draws one unit afresh. @param {string} id @param {Json} unit */
  place(id, unit) {
    const element = this.piece(id);
    if (!element) return;
    element.style.translate = this.offset(unit.tile);
    fill(element, piece(id, unit, this.flipped));
  }

  /** Lays something over a tile, until the next drawing. @param {number[]} tile @param {Element} child */
  overlay(tile, child) {
    const element = h("div", { class: "sg-over", style: { translate: this.offset(tile) } }, child);
    return this.#forecasts.appendChild(element);
  }

  /** Where a tile is, as a `translate`. @param {number[]} tile */
  offset(tile) {
    const [row, column] = this.#turned(tile);
    return `${column * 100}% ${row * 100}%`;
  }

  /** Removes the marks and forecasts, so that nothing looks clickable. */
  clearMarks() {
    for (const tile of this.#tiles.children) tile.removeAttribute("data-mark");
    fill(this.#forecasts);
  }

  focus() {
    (this.#firstMark() ?? this.#find('[tabindex="0"]'))?.focus();
  }

  /** @param {Scene} scene @param {number[]} tile */
  #tile(scene, tile) {
    const { units } = scene.position;
    const id = Object.keys(units).find((each) => sameTile(units[each].tile, tile)) ?? null;
    const high = scene.view.options.high_ground.some((/** @type {number[]} */ each) => sameTile(each, tile));
    const bonus = scene.reference ? `+${scene.reference.high_ground_bonus}` : "";
    const choice = choiceAt(scene, tile);
    const hostile = id && choice?.action.target && sideOf(id) !== scene.seat;
    const label = [
      choice && `${humanize(choice.action.do)}:`,
      id ? described(id, units[id]) : "empty",
      `at (${tile})`,
      high && "on high ground",
      id && choice && forecastBadge(choice.facts, id)?.textContent,
    ];
    const showDetails = () => {
      if (!this.element.closest('[aria-busy="true"]'))
        this.#showForecast(scene, choice ?? unaimedCast(scene));
      if (id) this.inspect(id);
    };
    const face = [
      span("sg-place", String(tile)),
      high && h("span", { class: "sg-height", title: "High ground" }, `▲${bonus}`),
    ];
    /** @param {HTMLElement} element */
    const press = (element) => {
      const strikes = choice?.action.target || choice?.action.card;
      const previews = strikes && this.#byTouch && choice !== this.#previewed;
      this.#previewed = previews ? choice : undefined;
      if (choice && !previews) return this.choose(choice, element);
      showDetails();
      if (previews) this.overlay(tile, h("span", { class: "sg-tap-again", role: "status" }, "Tap again"));
    };
    return button(face, press, {
      class: [
        "sg-tile",
        high && "sg-high",
        (tile[0] + tile[1]) % 2 === 1 && "sg-odd",
        hostile && "sg-hostile",
      ],
      tabindex: -1,
      "data-key": `tile ${tile}`,
      "data-tile": String(tile),
      "data-holds": id,
      "data-mark": choice?.action.do,
      "aria-label": label.filter(Boolean).join(" "),
      onpointerenter: showDetails,
      onpointerleave: () =>
        this.element.closest('[aria-busy="true"]') || this.#showForecast(scene, unaimedCast(scene)),
      onfocus: (/** @type {FocusEvent} */ { target }) => {
        this.#cursor = String(tile);
        for (const each of this.#tiles.querySelectorAll("button")) each.tabIndex = each === target ? 0 : -1;
        if (this.#find(":focus-visible")) showDetails();
      },
    });
  }

  /**
   * All that one choice would do or, with none in mind, what each target would suffer.
   * @param {Scene} scene
   * @param {Choice | undefined} choice
   */
  #showForecast(scene, choice) {
    fill(this.#forecasts);
    for (const [id, unit] of Object.entries(scene.position.units)) {
      if (!unit.tile) continue;
      const facts = (choice?.facts.length ? choice : choiceAt(scene, unit.tile))?.facts ?? [];
      const badge = forecastBadge(facts, id);
      const { to } = outcomeFor(choice?.facts ?? [], id);
      if (to) this.overlay(to, crest(sideOf(id), unit.hero));
      if (badge) this.overlay(unit.tile, badge);
    }
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    this.#byTouch = false;
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    const to = this.#cursor.split(",").map((at, axis) => Number(at) + way[axis] * (this.flipped ? -1 : 1));
    this.#find(`[data-tile="${to}"]`)?.focus();
  }

  /** From the board's rows and columns to the screen's, or back. @param {number[]} tile */
  #turned(tile) {
    return this.flipped ? tile.map((at, axis) => this.#size[axis] - 1 - at) : tile;
  }

  #firstMark() {
    return this.#find("[data-mark]");
  }

  /** @param {string} selector @returns {HTMLElement | null} */
  #find(selector) {
    return this.#tiles.querySelector(selector);
  }
}

/** A badge of what these facts would do to a unit. @param {Json[]} facts @param {string} id */
function forecastBadge(facts, id) {
  const { damage, healing, dies, holds, arc } = outcomeFor(facts, id);
  const amounts = [damage && `−${damage}`, healing && `+${healing}`].filter(Boolean).join(" ");
  const note = dies ? "kills" : holds ? "stays" : arc;
  if (!amounts && !note) return null;
  return h(
    "span",
    { class: ["sg-forecast", healing > damage && "sg-boon"] },
    amounts,
    note && h("small", {}, ` ${note}`),
  );
}
