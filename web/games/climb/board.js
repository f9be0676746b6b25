import { createBattlefield } from "web/games/battle/battlefield.js";
import { RunDialogs } from "web/games/climb/dialogs.js";
import { climbBar, floorButton } from "web/games/climb/header.js";
import { ItemBrowser } from "web/games/climb/items/browser.js";
import { floorSummary } from "web/games/climb/summary.js";
import { animate } from "web/shared/animation.js";
import { button, div, fill, h } from "web/shared/dom.js";

const NEW_PHASE = ["floor_shown", "battle_began", "battle_won", "battle_lost", "shop_opened"];

/** The run's bar, above either the field or what comes between battles. @param {Host} host @returns {Board} */
export function createBoard(host) {
  const corner = h("div", {});
  const field = createBattlefield(host, corner);
  const dialogs = new RunDialogs(host);
  const bar = div("climb-bar");
  const ground = div("climb-ground", field.element);
  const betweenBattles = div("climb-between");
  const element = div("climb", bar, betweenBattles, ground);
  /** Kept for as long as the visit lasts, with the item that is chosen. @type {ItemBrowser | undefined} */
  let shop;

  /** @param {BoardUpdate} update @param {Element} [main] */
  function drawBar(update, main) {
    // A battle leaves all the room to the field, in whose corner the floor is shown.
    const { phase, run } = update.view.position;
    bar.hidden = phase === "battle" || !run;
    fill(bar, ...(bar.hidden ? [] : climbBar(host, update, dialogs, main)));
    fill(corner, bar.hidden && floorButton(host, update));
  }

  /** @param {Element | null} screen What to show in the field's place. */
  function showInstead(screen) {
    ground.hidden = Boolean(screen);
    betweenBattles.hidden = !screen;
    if (screen !== betweenBattles.firstElementChild) fill(betweenBattles, screen);
  }

  /** @param {BoardUpdate} update @param {Record<string, string> | undefined} powers */
  async function showSummary(update, powers) {
    const summary = await floorSummary(host, update, powers, () => {
      showInstead(null);
      drawBar(update, button("Back to the summary", goBack, { class: "primary" }));
      focusOn(".climb-bar .primary");
    });
    function reveal() {
      showInstead(summary);
      drawBar(update);
    }
    function goBack() {
      reveal();
      focusOn(".primary");
    }
    reveal();
  }

  /** @param {Json} position */
  function placing({ phase, start_tiles: tiles }) {
    if (phase !== "prepare") return undefined;
    /** @param {number} unit @param {number[]} to @param {Element} where */
    const place = (unit, to, where) => host.act({ do: "place", unit, to }, where);
    return { tiles: () => tiles, place };
  }

  /** @param {BoardUpdate} update */
  async function show(update) {
    const { position } = update.view;
    const { battle, chests, phase, run } = position;

    if (!battle)
      return showInstead(h("p", { class: "panel dim" }, "The climb begins once its player has joined."));

    const guide = await field.fetchGuide();
    await dialogs.show(update, guide);

    const fielded = phase === "prepare" || phase === "battle";
    const [facts, playable] = [update.facts, update.playable && fielded];
    // A practice fight's view has no floors, so only its facts name the biome.
    const biome = (run?.floors[run.floor] ?? host.facts().findLast((fact) => fact.biome))?.biome;
    // Before the field is drawn, so that it fits the map to its true size.
    if (fielded || !run) {
      showInstead(null);
      drawBar(update);
    }
    await field.show({ battle, biome, chests, facts, playable, placing: placing(position) });

    shop = run?.shop ? (shop ?? new ItemBrowser(host, (hero) => dialogs.openGear(hero))) : undefined;
    if (shop) {
      await shop.show(update, guide?.powers);
      showInstead(shop.element);
      drawBar(update);
    }
    if (run?.summary) await showSummary(update, guide?.powers);

    if (!facts.some(({ fact }) => NEW_PHASE.includes(fact))) return;
    if (update.playable) focusOn(phase === "battle" ? ".battle-map" : ".primary");
    // Not awaited, or a click on what is fading in would be lost.
    animate(betweenBattles.firstElementChild, [{ opacity: 0 }, { opacity: 1 }], 300);
  }

  /** The focused element went away with the last phase. @param {string} selector */
  function focusOn(selector) {
    /** @type {HTMLElement | null} */ (element.querySelector(selector))?.focus({ preventScroll: true });
  }

  return { element, show, animates: true, highlight: field.highlight, storyLinks: field.storyLinks };
}
