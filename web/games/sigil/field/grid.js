/** @import { Outcome } from "web/games/sigil/field/forecast.js" */
/** @import { Choice, Intents, Scene } from "web/games/sigil/types.js" */
import { beforeAndAfter, inWords, outcomesOf } from "web/games/sigil/field/forecast.js";
import { piece } from "web/games/sigil/field/piece.js";
import { choiceAt, unaimedCast } from "web/games/sigil/legal-actions.js";
import { sideOf, unitName } from "web/games/sigil/perspective.js";
import { openUnit } from "web/games/sigil/reference/dialogs.js";
import { figure } from "web/games/sigil/reference/figures.js";
import { healthBar } from "web/games/sigil/reference/heroes.js";
import { isHighGround, statusesOf, unitAt } from "web/games/sigil/reference/statuses.js";
import { button, div, fill, h, humanize, span } from "web/shared/dom.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The tiles, which take clicks and keys, and the layers of pieces and forecasts above them. */
export class Field {
  #tiles = h("div", { class: "sg-tiles", role: "group", "aria-label": "The board" });
  #pieces = h("div", { class: "sg-layer", "aria-hidden": true });
  #forecasts = h("div", { class: "sg-layer", "aria-hidden": true });
  element = div("sg-field", this.#tiles, this.#pieces, this.#forecasts);
  #size = [0, 0];
  /** The one tile that Tab stops on. */
  #cursor = "";
  /** What a first tap has shown, and a second would play. @type {Choice | undefined} */
  #previewed;
  /** @type {string[]} */ #highlighted = [];

  /**
   * @param {boolean} flipped Whether south is up, so that side b plays from the foot of the board.
   * @param {Intents} intents
   */
  constructor(flipped, intents) {
    this.flipped = flipped;
    this.intents = intents;
    this.#tiles.addEventListener("keydown", (event) => this.#moveFocus(event));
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
    this.highlight(this.#highlighted);
    this.#showForecast(scene);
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

  /** @param {string[]} units */
  highlight(units) {
    this.#highlighted = units;
    for (const each of this.#pieces.children)
      each.classList.toggle("sg-lit", units.includes(each.getAttribute("data-unit") ?? ""));
  }

  /** Lays something over a tile, until the next drawing. @param {Tile} tile @param {Element} child */
  overlay(tile, child) {
    const element = h("div", { class: "sg-over", style: { translate: this.offset(tile) } }, child);
    return this.#forecasts.appendChild(element);
  }

  /** Where a tile is, as a `translate`. @param {Tile} tile */
  offset(tile) {
    const [row, column] = this.#turned(tile);
    return `${column * 100}% ${row * 100}%`;
  }

  /** Removes the marks and forecasts, so that nothing looks clickable. */
  clearMarks() {
    for (const tile of this.#tiles.children) tile.removeAttribute("data-mark");
    fill(this.#forecasts);
  }

  /** Opens the unit under the keyboard's cursor. @param {Scene} scene */
  inspect(scene) {
    const id = this.#find('[tabindex="0"]')?.dataset.holds;
    if (id) openUnit(scene, id);
  }

  focus() {
    (this.#firstMark() ?? this.#find('[tabindex="0"]'))?.focus();
  }

  /** @param {Scene} scene @param {Tile} tile */
  #tile(scene, tile) {
    const id = unitAt(scene, tile);
    const high = isHighGround(scene, tile);
    const choice = choiceAt(scene, tile);
    const hostile = id && choice?.action.target && sideOf(id) !== scene.seat;
    const point = () => this.#point(scene, tile);
    /** @param {HTMLElement} element */
    const press = (element) => {
      const strikes = choice?.action.target || choice?.action.card;
      const previews = strikes && this.intents.isByTouch() && choice !== this.#previewed;
      this.#previewed = previews ? choice : undefined;
      if (choice && !previews) return this.intents.play(choice.action, element);
      point();
      if (previews) this.overlay(tile, span("sg-tap-again", "Tap again"));
      else if (id && !this.intents.isByTouch()) openUnit(scene, id);
    };
    const bonus = scene.reference ? `+${scene.reference.high_ground_bonus}` : "";
    return button(high && h("span", { class: "sg-height", "data-bonus": bonus }), press, {
      class: ["sg-tile", high && "sg-high", hostile && "sg-hostile"],
      tabindex: -1,
      "data-key": `tile ${tile}`,
      "data-tile": String(tile),
      "data-holds": id,
      "data-mark": choice?.action.do,
      "aria-label": tileLabel(scene, tile),
      onpointerenter: (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && point(),
      onpointerleave: (/** @type {PointerEvent} */ event) =>
        event.pointerType === "mouse" && this.#point(scene, null),
      oncontextmenu: (/** @type {Event} */ event) => {
        if (!id) return;
        event.preventDefault();
        openUnit(scene, id);
      },
      onfocus: (/** @type {FocusEvent} */ { target }) => {
        this.#cursor = String(tile);
        for (const each of this.#tiles.querySelectorAll("button")) each.tabIndex = each === target ? 0 : -1;
        if (this.#find(":focus-visible")) point();
      },
    });
  }

  /** @param {Scene} scene @param {Tile | null} tile */
  #point(scene, tile) {
    // While the board is busy, the layer of forecasts holds the animations.
    if (!this.element.closest('[aria-busy="true"]'))
      this.#showForecast(scene, tile ? choiceAt(scene, tile) : undefined);
    this.intents.point(tile);
  }

  /**
   * All that one choice would do or, with none in mind, what each target would suffer.
   * @param {Scene} scene
   * @param {Choice} [choice]
   */
  #showForecast(scene, choice) {
    fill(this.#forecasts);
    const chosen = outcomesOf(scene, choice?.facts.length ? choice : unaimedCast(scene));
    for (const { id, unit, to } of chosen)
      if (to) this.overlay(to, span(`sg-ghost sg-${sideOf(id)}`, figure(unit.hero)));
    const ofTargets = () =>
      Object.keys(scene.position.units).flatMap((id) => outcomeAsTarget(scene, id) ?? []);
    for (const outcome of chosen.length ? chosen : ofTargets())
      this.overlay(outcome.unit.tile, forecast(outcome));
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    const to = this.#cursor.split(",").map((at, axis) => Number(at) + way[axis] * (this.flipped ? -1 : 1));
    this.#find(`[data-tile="${to}"]`)?.focus();
  }

  /** From the board's rows and columns to the screen's, or back. @param {Tile} tile */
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

/** What choosing a unit's tile would do to that unit. @param {Scene} scene @param {string} id */
function outcomeAsTarget(scene, id) {
  return outcomesOf(scene, choiceAt(scene, scene.position.units[id].tile)).find((each) => each.id === id);
}

/** It covers the unit's own HP. @param {Outcome} outcome */
function forecast(outcome) {
  const { unit, hp, note } = outcome;
  return h(
    "span",
    { class: ["sg-forecast", !hp && "sg-lethal"] },
    note && span("sg-note", note),
    span("sg-plate", beforeAndAfter(outcome), healthBar(unit, hp)),
  );
}

/** What the drawing says, for those who can't see it. @param {Scene} scene @param {Tile} tile */
function tileLabel(scene, tile) {
  const id = unitAt(scene, tile);
  const unit = id && scene.position.units[id];
  const choice = choiceAt(scene, tile);
  const outcome = id && outcomeAsTarget(scene, id);
  const contents = id
    ? [
        unitName(scene, id),
        `${unit.hp} of ${unit.max_hp} HP`,
        `facing ${unit.facing}`,
        ...statusesOf(unit).map(({ name }) => name.toLowerCase()),
      ]
    : ["empty"];
  return [
    choice && `${humanize(choice.action.do)}:`,
    contents.join(", "),
    `at (${tile})`,
    isHighGround(scene, tile) && "on high ground",
    outcome && `(${inWords(outcome)})`,
  ]
    .filter(Boolean)
    .join(" ");
}
