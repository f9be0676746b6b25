/** @import { Host, Json } from "../shared/types.js" */
/** @import { Survey } from "./orders.js" */
/** @import { Tile } from "./tiles.js" */
import { button, fill, h, sheet, words } from "../shared/dom.js";
import { choicePanel } from "./choice.js";
import { Commander } from "./commander.js";
import { groundNotes, openGuide } from "./guide.js";
import { openLibrary } from "./library.js";
import { BattleMap } from "./map.js";
import { pointers, zones } from "./marks.js";
import { gearSheet } from "./outfit.js";
import { advice, barOf, details, order, roster } from "./panel.js";
import { playBack } from "./playback.js";
import { thingsOn } from "./things.js";
import { titleOf, unitAt } from "./units.js";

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
export function battleField(host) {
  /** Made with the first scene, before which the field is empty. @type {Commander} */
  let commander;
  /** @type {Json | undefined} */
  let guide;
  /** The gear sheet's body, while it is open. @type {{hero: number, body: HTMLElement} | undefined} */
  let outfit;

  const map = new BattleMap({ point, choose: (tile) => commander.choose(tile) });
  const prompt = h("p", { class: "battle-prompt", role: "status" });
  const legend = h("p", { class: "battle-legend", "aria-live": "polite" });
  const heroes = h("div", { class: "battle-roster", role: "group", "aria-label": "Your heroes" });
  const orders = h("section", { class: "battle-order panel stack", "aria-label": "Forecast" });
  const unit = h("div", { class: "battle-details stack" });
  const choice = h("section", {
    class: "battle-choice stack",
    tabindex: -1,
    "aria-label": "A waiting choice",
  });
  const danger = button("Danger", () => commander.toggleDanger(), {
    title: "Where enemies could strike (D)",
    "data-do": "danger",
  });
  const help = button("Guide", () => guide && openGuide(guide), { "data-do": "guide" });
  const end = button("End turn", (where) => commander.act({ do: "end_turn" }, where), {
    "data-do": "end_turn",
  });
  const tools = h(
    "div",
    { class: "battle-tools" },
    danger,
    help,
    button("−", () => map.camera.zoom(1 / ZOOM), { "aria-label": "Zoom out", "data-repeats": true }),
    button("+", () => map.camera.zoom(ZOOM), { "aria-label": "Zoom in", "data-repeats": true }),
    button("Fit", () => map.camera.fit(), { "data-do": "fit", title: "Show the whole map" }),
  );
  const element = h("div", { class: "battle", onkeydown: press });

  /** @param {Scene} scene */
  async function show(scene) {
    if (!commander) {
      commander = new Commander(
        host,
        { map, draw, busy: (busy) => element.setAttribute("aria-busy", `${busy}`) },
        scene,
      );
      const side = h("div", { class: "battle-side panel" }, heroes, unit, orders, end);
      fill(element, prompt, tools, h("div", { class: "battle-view" }, map.element, choice), legend, side);
    }
    await commander.enter(scene, async () => {
      guide ??= await host.ask({ ask: "guide" }).catch(() => undefined);
      map.harmful = guide?.harmful ?? [];
      map.mark([], []);
      map.trace([]);
      if (scene.facts.some(({ fact, side }) => fact === "turn_ended" && side === host.seat))
        fill(prompt, "The enemy moves…");
      if (map.holds(scene.battle)) await playBack(map, commander.scene.battle, scene.battle, scene.facts);
      map.draw(scene, host.seat);
      element.dataset.playable = `${scene.playable}`;
      element.dataset.biome = scene.biome ?? "";
    });
  }

  /** @param {Survey} survey */
  async function draw(survey) {
    const { battle, playable, placing } = commander.scene;
    const deciding = playable && battle.choices.length > 0;
    const focused = element.contains(document.activeElement);
    map.mark(zones(battle, survey), pointers(battle, survey));
    fill(prompt, advice(commander, survey));
    fill(heroes, host.live && roster(commander, survey, guide));
    fill(unit, details(commander, survey, guide, { gear: openGear, library }));
    fill(orders, order(commander, survey));
    if (survey.aim) orders.scrollIntoView({ block: "nearest" });
    if (focused && !element.contains(document.activeElement)) map.element.focus({ preventScroll: true });
    danger.setAttribute("aria-pressed", `${commander.wary}`);
    danger.hidden = !host.live;
    help.hidden = !guide;
    end.hidden = !!placing || !heroes.hasChildNodes();
    end.disabled = !playable || deciding;
    end.classList.toggle("primary", playable && !commander.ready.length);
    if (!deciding) fill(choice);
    await Promise.all([point(map.cursor), drawGear(), deciding && drawChoice()]);
  }

  /** Says what is under the cursor, and shows the way there. @param {Tile | null} tile */
  async function point(tile) {
    const { scene, survey } = commander;
    if (!tile) return fill(legend);
    const ground = guide?.ground.find(
      (/** @type {Json} */ each) => each.letter === scene.battle.map[tile[1]][tile[0]],
    );
    const there = unitAt(scene.battle, tile);
    fill(
      legend,
      there && h("strong", {}, `${titleOf(there)}, ${there.hp}/${there.max_hp} HP. `),
      `${words(ground?.name ?? "tile")} (${tile}). `,
      [...thingsOn(scene, tile), ...(ground ? groundNotes(ground) : [])].join(" "),
    );
    const path = await commander.route(tile);
    if (tile === map.cursor && survey === commander.survey) map.trace(path);
  }

  /** What changes gear and skills, if they may be changed now. */
  function changer() {
    return commander.scene.playable ? commander.act.bind(commander) : null;
  }

  function library() {
    const { hero, skills } = commander.survey;
    if (hero && skills) openLibrary(hero, skills, changer());
  }

  function openGear() {
    const { hero } = commander.survey;
    if (!hero) return;
    outfit = { hero: hero.id, body: h("div", { class: "stack" }) };
    sheet("Gear", outfit.body);
    commander.during(drawGear);
  }

  async function drawGear() {
    if (!outfit?.body.isConnected) return;
    const [{ hero, body }, { scene }] = [outfit, commander];
    const answer = await commander.adviser.ask("gear", hero);
    if (scene !== commander.scene) return;
    if (answer) fill(body, gearSheet(scene.battle, scene.battle.units[hero], answer, guide, changer()));
    else body.closest("dialog")?.close();
  }

  async function drawChoice() {
    const { scene } = commander;
    const [answers, skills] = await Promise.all([
      commander.adviser.actions(),
      commander.adviser.ask("skills", scene.battle.choices[0].unit),
    ]);
    if (scene !== commander.scene) return;
    fill(choice, choicePanel(scene.battle, answers, skills, commander.act.bind(commander)));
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
      escape: () => commander.back(),
      n: () => commander.selectNext(),
      u: click("[data-do=undo]"),
      d: click("[data-do=danger]"),
      "+": () => map.camera.zoom(ZOOM),
      "=": () => map.camera.zoom(ZOOM),
      "-": () => map.camera.zoom(1 / ZOOM),
      0: () => map.camera.fit(),
    };
    for (const index of barOf(commander.survey.skills).keys())
      keys[index + 1] = click(`[data-key="skill ${index}"]`);
    const command = keys[event.key.toLowerCase()];
    if (!command) return;
    event.preventDefault();
    map.element.focus({ preventScroll: true });
    command();
  }

  return { element, show };
}
