/** @import { Preview } from "web/games/battle/pending-order.js" */
import { BattleController } from "web/games/battle/controller.js";
import { animateFacts } from "web/games/battle/map/animation.js";
import { pointers, zones } from "web/games/battle/map/highlights.js";
import { BattleMap } from "web/games/battle/map/map.js";
import { describeObjectsOn } from "web/games/battle/map/objects.js";
import { gearDialogBody } from "web/games/battle/panels/gear-dialog.js";
import { groundNotes, openGuide } from "web/games/battle/panels/guide.js";
import { choicePanel } from "web/games/battle/panels/pending-choice.js";
import { details, order, promptText, roster } from "web/games/battle/panels/sidebar.js";
import { openSkillsDialog } from "web/games/battle/panels/skills-dialog.js";
import { barOf } from "web/games/battle/panels/unit-card.js";
import { titleOf, unitAt } from "web/games/battle/units.js";
import { button, div, fill, h, humanize, openDialog } from "web/shared/dom.js";

/**
 * @typedef {object} Scene
 * @property {Json} battle A view's `position.battle`.
 * @property {Json[]} facts
 * @property {boolean} playable
 * @property {boolean} [waiting] For the other side to end its turn.
 * @property {{tile: number[], kind: string}[]} [chests]
 * @property {Placing} [placing] Before a battle: heroes are put down, and don't walk or fight.
 * @property {string} [biome] It colours the ground.
 */

/**
 * @typedef {object} Placing
 * @property {(unit: number) => number[][]} tiles Where a hero may be put.
 * @property {(unit: number, tile: number[], where: Element) => unknown} place
 */

const ZOOM = 1.3;

/**
 * The map and all that goes with a battle, for Versus and the climb alike.
 * @param {Host} host
 * @returns {{element: HTMLElement, show: (scene: Scene) => Promise<void>}}
 */
export function createBattlefield(host) {
  /** Made with the first scene, before which the field is empty. @type {BattleController} */
  let controller;
  /** @type {Json | undefined} */
  let guide;
  /** The gear dialog's body, while it is open. @type {{hero: number, body: HTMLElement} | undefined} */
  let gearDialog;

  const map = new BattleMap({ point, choose: (tile) => controller.choose(tile) });
  const prompt = h("p", { class: "battle-prompt", role: "status" });
  const legend = h("p", { class: "battle-legend", "aria-live": "polite" });
  const heroes = h("div", { class: "battle-roster", role: "group", "aria-label": "Your heroes" });
  const orders = h("section", { class: "battle-order panel stack", "aria-label": "Forecast" });
  const unit = div("battle-details stack");
  const choice = h("section", {
    class: "battle-choice panel stack",
    tabindex: -1,
    "aria-label": "A waiting choice",
  });
  const danger = button("Danger", () => controller.toggleDanger(), {
    title: "Where enemies could strike (D)",
    "data-do": "danger",
  });
  const help = button("Guide", () => guide && openGuide(guide), { "data-do": "guide" });
  const end = button("End turn", (where) => controller.act({ do: "end_turn" }, where), {
    "data-do": "end_turn",
  });
  const tools = div(
    "battle-tools",
    danger,
    help,
    button("−", () => map.camera.zoom(1 / ZOOM), { "aria-label": "Zoom out", "data-repeats": true }),
    button("+", () => map.camera.zoom(ZOOM), { "aria-label": "Zoom in", "data-repeats": true }),
    button("Fit", () => map.camera.fit(), { "data-do": "fit", title: "Show the whole map" }),
  );
  const element = h("div", { class: "battle", onkeydown: press });

  /** @param {Scene} scene */
  async function show(scene) {
    if (!controller) {
      controller = new BattleController(
        host,
        { map, draw, busy: (busy) => element.setAttribute("aria-busy", `${busy}`) },
        scene,
      );
      const side = div("battle-side panel", heroes, unit, orders, end);
      fill(element, prompt, tools, div("battle-view", map.element, choice), legend, side);
    }
    await controller.enter(scene, async () => {
      guide ??= await host.ask({ ask: "guide" }).catch(() => undefined);
      map.harmful = guide?.harmful ?? [];
      map.mark([], []);
      map.trace([]);
      if (scene.facts.some(({ fact, side }) => fact === "turn_ended" && side === host.seat))
        fill(prompt, "The enemy moves…");
      if (map.holds(scene.battle))
        await animateFacts(map, controller.scene.battle, scene.battle, scene.facts);
      map.draw(scene, host.seat);
      element.dataset.playable = `${scene.playable}`;
      element.dataset.biome = scene.biome ?? "";
    });
  }

  /** @param {Preview} preview */
  async function draw(preview) {
    const { battle, playable, placing } = controller.scene;
    const deciding = playable && battle.choices.length > 0;
    const focused = element.contains(document.activeElement);
    map.mark(zones(battle, preview), pointers(battle, preview));
    fill(prompt, promptText(controller, preview));
    fill(heroes, host.live && roster(controller, preview, guide));
    fill(unit, details(controller, preview, guide, { gear: openGear, library }));
    fill(orders, order(controller, preview));
    if (preview.aim) orders.scrollIntoView({ block: "nearest" });
    if (focused && !element.contains(document.activeElement)) map.element.focus({ preventScroll: true });
    danger.setAttribute("aria-pressed", `${controller.showsDanger}`);
    danger.hidden = !host.live;
    help.hidden = !guide;
    end.hidden = !!placing || !heroes.hasChildNodes();
    end.disabled = !playable || deciding;
    end.classList.toggle("primary", playable && !controller.ready.length);
    if (!deciding) fill(choice);
    await Promise.all([point(map.cursor), drawGear(), deciding && drawChoice()]);
  }

  /** Says what is under the cursor, and shows the way there. @param {Tile | null} tile */
  async function point(tile) {
    const { scene, preview } = controller;
    if (!tile) return fill(legend);
    const ground = guide?.ground.find(
      (/** @type {Json} */ each) => each.letter === scene.battle.map[tile[1]][tile[0]],
    );
    const there = unitAt(scene.battle, tile);
    fill(
      legend,
      there && h("strong", {}, `${titleOf(there)}, ${there.hp}/${there.max_hp} HP. `),
      `${humanize(ground?.name ?? "tile")} (${tile}). `,
      [...describeObjectsOn(scene, tile), ...(ground ? groundNotes(ground) : [])].join(" "),
    );
    const path = await controller.route(tile);
    if (tile === map.cursor && preview === controller.preview) map.trace(path);
  }

  /** The function that sends a change of gear or skills, or null if none is allowed now. */
  function actIfPlayable() {
    return controller.scene.playable ? controller.act.bind(controller) : null;
  }

  function library() {
    const { hero, skills } = controller.preview;
    if (hero && skills) openSkillsDialog(hero, skills, actIfPlayable());
  }

  function openGear() {
    const { hero } = controller.preview;
    if (!hero) return;
    gearDialog = { hero: hero.id, body: div("stack") };
    openDialog("Gear", gearDialog.body);
    controller.whileBusy(drawGear);
  }

  async function drawGear() {
    if (!gearDialog?.body.isConnected) return;
    const [{ hero, body }, { scene }] = [gearDialog, controller];
    const answer = await controller.questions.ask("gear", hero);
    if (scene !== controller.scene) return;
    if (answer)
      fill(body, gearDialogBody(scene.battle, scene.battle.units[hero], answer, guide, actIfPlayable()));
    else body.closest("dialog")?.close();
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

  /** A key does what its button would, and so nothing when that is disabled. @param {KeyboardEvent} event */
  function press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    /** @param {string} selector */
    const click = (selector) => () =>
      /** @type {HTMLElement | null} */ (element.querySelector(selector))?.click();
    /** @type {Record<string, () => unknown>} */
    const keys = {
      escape: () => controller.back(),
      n: () => controller.selectNext(),
      u: click("[data-do=undo]"),
      d: click("[data-do=danger]"),
      "+": () => map.camera.zoom(ZOOM),
      "=": () => map.camera.zoom(ZOOM),
      "-": () => map.camera.zoom(1 / ZOOM),
      0: () => map.camera.fit(),
    };
    for (const index of barOf(controller.preview.skills).keys())
      keys[index + 1] = click(`[data-key="skill ${index}"]`);
    const command = keys[event.key.toLowerCase()];
    if (!command) return;
    event.preventDefault();
    map.element.focus({ preventScroll: true });
    command();
  }

  return { element, show };
}
