// Above the map: the turn, what to do next, what is under the cursor, and the map's tools.

/** @import { Field } from "web/games/battle/battlefield.js" */
/** @import { BattleDialogs } from "web/games/battle/dialogs.js" */
/** @import { Preview } from "web/games/battle/pending-order.js" */
import { groundName } from "web/games/battle/map/biomes.js";
import { describeObjectsOn } from "web/games/battle/map/objects.js";
import { groundNotes, openGuide } from "web/games/battle/panels/guide.js";
import { promptText } from "web/games/battle/panels/prompt.js";
import { labelOf, unitAt } from "web/games/battle/units.js";
import { button, div, fill, h } from "web/shared/dom.js";

const ZOOM = 1.3;

export class TopBar {
  #field;
  #turn = h("p", { class: "battle-turn" });
  #prompt = h("p", { class: "battle-prompt", role: "status" });
  #legend = h("p", { class: "battle-legend", "aria-live": "polite" });
  /** On a phone, the tools take the prompt's place while this is expanded. */
  #more = button("⋯", () => this.#expand(this.#more.ariaExpanded !== "true"), {
    class: "battle-more",
    "aria-label": "Map tools",
    "aria-expanded": false,
  });
  #danger;
  #help;

  /** @param {Field} field @param {BattleDialogs} dialogs @param {Element} [corner] */
  constructor(field, dialogs, corner) {
    const { host, controller, map } = field;
    this.#field = field;
    /** @param {string} label @param {string} name @param {string} title @param {() => unknown} use */
    const tool = (label, name, title, use) => {
      const press = () => {
        this.#expand(false);
        use();
      };
      return button(label, press, { title, "data-do": name });
    };
    /** @param {string} sign @param {string} way @param {number} factor */
    const zoom = (sign, way, factor) =>
      button(sign, () => map.camera.zoom(factor), {
        "aria-label": `Zoom ${way}`,
        "data-do": `zoom_${way}`,
        "data-repeats": true,
      });
    this.#danger = tool("Danger", "danger", "Where enemies could strike (D)", () =>
      controller.toggleDanger(),
    );
    this.#danger.hidden = !host.live;
    this.#help = tool(
      "Guide",
      "guide",
      "Rules and keys (?)",
      () => field.guide && openGuide(field.guide, field.map.biome),
    );
    const tools = div(
      "battle-tools",
      this.#danger,
      tool("Teams", "teams", "Both sides' units (T)", () => dialogs.openTeams()),
      this.#help,
      zoom("−", "out", 1 / ZOOM),
      zoom("+", "in", ZOOM),
      tool("Fit", "fit", "Show the whole map (0)", () => map.camera.fit()),
    );
    this.element = div(
      "battle-top",
      div("battle-corner", corner, this.#turn),
      this.#prompt,
      this.#legend,
      tools,
      this.#more,
    );
  }

  /** @param {Preview} preview */
  draw(preview) {
    const { controller, guide } = this.#field;
    const { battle, placing, waiting } = controller.scene;
    fill(this.#turn, !placing && [h("small", {}, "Turn "), h("b", {}, battle.turn)]);
    if (waiting) this.showOtherSidesGo(battle);
    else fill(this.#prompt, promptText(controller, preview));
    this.#danger.ariaPressed = `${controller.showsDanger}`;
    this.#help.hidden = !guide;
    this.#expand(false);
  }

  /** @param {Json} battle */
  showOtherSidesGo(battle) {
    const { host } = this.#field;
    const other = battle.sides.find((/** @type {Json} */ side) => side.name !== host.seat);
    fill(this.#prompt, h("bdi", {}, host.nameOf(other.name) ?? "The enemy"), " is moving…");
  }

  /** Says what is on a tile. @param {Tile | null} tile */
  describe(tile) {
    const { host, controller, guide } = this.#field;
    const { scene } = controller;
    if (!tile) return fill(this.#legend);
    const letter = scene.battle.map[tile[1]]?.[tile[0]];
    const ground = guide?.ground.find((/** @type {Json} */ each) => each.letter === letter);
    const there = unitAt(scene.battle, tile);
    fill(
      this.#legend,
      there && h("strong", {}, `${labelOf(scene.battle, there)}, ${there.hp}/${there.max_hp} HP. `),
      `${groundName(ground?.name ?? "tile", scene.biome)} (${tile}). `,
      [
        ...describeObjectsOn(scene, tile, host.seat),
        ...(ground ? groundNotes(ground, scene.biome) : []),
      ].join(" "),
    );
  }

  /** @param {boolean} isExpanded */
  #expand(isExpanded) {
    this.#more.ariaExpanded = `${isExpanded}`;
  }
}
