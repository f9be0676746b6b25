/** @import { Preview } from "web/games/battle/pending-order.js" */
import { BattleController } from "web/games/battle/controller.js";
import { BattleDialogs } from "web/games/battle/dialogs.js";
import { animateFacts } from "web/games/battle/map/animation.js";
import { pointers, zones } from "web/games/battle/map/highlights.js";
import { BattleMap } from "web/games/battle/map/map.js";
import { LevelUpBanner } from "web/games/battle/panels/level-ups.js";
import { choicePanel } from "web/games/battle/panels/pending-choice.js";
import { Sidebar } from "web/games/battle/panels/sidebar.js";
import { TopBar } from "web/games/battle/panels/top-bar.js";
import { listenForShortcuts } from "web/games/battle/shortcuts.js";
import { unitAt } from "web/games/battle/units.js";
import { div, fill, h } from "web/shared/dom.js";

/**
 * @typedef {object} Scene
 * @property {Json} battle A view's `position.battle`.
 * @property {Json[]} facts
 * @property {boolean} playable
 * @property {boolean} [waiting] For the other side to end its turn.
 * @property {{tile: number[], kind: string}[]} [chests]
 * @property {Placing} [placing] Before a battle: heroes are put down, and don't walk or fight.
 * @property {string} [biome] It colours the ground.
 * @property {Teams} [teams] For a battle in fog, in which a hero may be known of but not seen.
 */

/**
 * @typedef {object} Placing
 * @property {(unit: number) => number[][]} tiles Where a hero may be put.
 * @property {(unit: number, tile: number[], where: Element) => unknown} place
 */

/**
 * @typedef {object} Teams
 * @property {Record<string, Json[]>} members Each side's heroes: `hero`, `ascension` and `wasSeenFalling`.
 * @property {(member: Json) => unknown} [describe] Opens a description of one.
 */

/**
 * @typedef {object} Field What the panels and dialogs of one battlefield share.
 * @property {Host} host
 * @property {BattleMap} map
 * @property {BattleController} controller
 * @property {Json} [guide] The answer to `guide`, once it has come.
 */

/**
 * The map and all that goes with a battle, for Versus and the climb alike. It fills its parent.
 * @param {Host} host
 * @param {Element} [corner] The game's own control, at the start of the bar above the map.
 */
export function createBattlefield(host, corner) {
  const element = div("battle");
  const map = new BattleMap({ point, inspect, choose: (tile) => controller.choose(tile) });
  const controller = new BattleController(host, {
    map,
    draw,
    busy: (busy) => element.setAttribute("aria-busy", `${busy}`),
  });
  /** @type {Field} */
  const field = { host, map, controller };
  const levelUps = new LevelUpBanner();
  const dialogs = new BattleDialogs(field);
  const topBar = new TopBar(field, dialogs, corner);
  const sidebar = new Sidebar(field, dialogs);
  const choice = h("section", {
    class: "battle-choice panel stack",
    tabindex: -1,
    "aria-label": "A waiting choice",
  });

  listenForShortcuts(element, field, () => inspect(map.cursor));
  for (const press of ["click", "keydown"])
    element.addEventListener(press, () => levelUps.dismiss(), { capture: true });

  /** @param {Scene} scene */
  async function show(scene) {
    if (!element.hasChildNodes()) {
      const view = div("battle-view", map.element, map.minimap.element, levelUps.element);
      fill(element, div("battle-layout", topBar.element, view, choice, sidebar.element));
    }
    element.toggleAttribute("data-placing", Boolean(scene.placing));
    await controller.enter(scene, async () => {
      map.harmful = (await fetchGuide())?.harmful ?? [];
      map.mark([], []);
      map.trace([]);
      if (scene.facts.some(({ fact, side }) => fact === "turn_ended" && side === host.seat))
        topBar.showOtherSidesGo(scene.battle);
      if (map.holds(scene.battle)) {
        await animateFacts(map, controller.scene.battle, scene.battle, scene.facts);
        levelUps.announce(controller.scene.battle, scene.battle);
      }
      map.draw(scene, host.seat);
      element.dataset.playable = `${scene.playable}`;
    });
  }

  /** If it is refused, the next call asks again. */
  async function fetchGuide() {
    field.guide ??= await host.ask({ ask: "guide" }).catch(() => undefined);
    return field.guide;
  }

  /** @param {Preview} preview */
  async function draw(preview) {
    const { battle, playable } = controller.scene;
    const deciding = playable && battle.choices.length > 0;
    const focused = element.contains(document.activeElement);
    map.mark(zones(battle, preview), pointers(battle, preview));
    topBar.draw(preview);
    sidebar.draw(preview);
    if (!deciding) fill(choice);
    if (focused && !element.contains(document.activeElement)) map.element.focus({ preventScroll: true });
    await Promise.all([point(map.cursor), dialogs.redraw(), deciding && drawChoice()]);
  }

  /** Says what is under the cursor, and shows the way there. @param {Tile | null} tile */
  async function point(tile) {
    const { preview } = controller;
    topBar.describe(tile);
    if (!tile) return;
    const path = await controller.route(tile);
    if (tile === map.cursor && preview === controller.preview) map.trace(path);
  }

  /** @param {Tile | null} tile */
  function inspect(tile) {
    const unit = tile && unitAt(controller.scene.battle, tile);
    if (unit) dialogs.openUnit(unit);
    return Boolean(unit);
  }

  async function drawChoice() {
    const { scene } = controller;
    const [answers, skills] = await Promise.all([
      controller.questions.actions(),
      controller.questions.ask("skills", scene.battle.choices[0].unit),
    ]);
    if (scene !== controller.scene) return;
    fill(choice, choicePanel(scene.battle, answers, skills, controller.act.bind(controller)));
    choice.focus(); // not its first answer, which the key that confirmed the blow might press
  }

  return {
    element,
    show,
    fetchGuide,
    /** @param {number[]} units */
    highlight: (units) => map.highlight(units),
    storyLinks: () => dialogs.skillLinks(),
  };
}
