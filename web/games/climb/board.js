import { createBattlefield } from "web/games/battle/battlefield.js";
import { climbHeader } from "web/games/climb/header.js";
import { shopScreen } from "web/games/climb/shop.js";
import { floorSummary } from "web/games/climb/summary.js";
import { animate } from "web/shared/animation.js";
import { button, div, fill, h } from "web/shared/dom.js";

const NEW_PHASE = ["floor_shown", "battle_began", "battle_won", "battle_lost"];

/** The run's bar, above either the field or what comes between battles. @param {Host} host @returns {Board} */
export function createBoard(host) {
  const field = createBattlefield(host);
  const bar = h("header", { class: "climb-bar split-heading row panel" });
  const ground = div("climb-ground", field.element);
  const betweenBattles = h("div", {});
  const element = div("climb", bar, betweenBattles, ground);
  /** What the powers of items do. @type {Record<string, string> | undefined} */
  let powers;

  /** @param {BoardUpdate} update @param {Element} [extra] */
  function drawBar(update, extra) {
    fill(bar, ...climbHeader(host, update), extra);
  }

  /** @param {Element | null} screen What to show in the field's place. */
  function showInstead(screen) {
    ground.hidden = Boolean(screen);
    fill(betweenBattles, screen);
  }

  /** @param {BoardUpdate} update */
  function showSummary(update) {
    showInstead(
      floorSummary(host, update, powers, () => {
        showInstead(null);
        const back = button("Back to the summary", () => showSummary(update), { class: "primary" });
        drawBar(update, back);
        back.focus();
      }),
    );
    drawBar(update);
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

    bar.hidden = !battle;
    if (!battle)
      return showInstead(h("p", { class: "panel dim" }, "The climb begins once its player has joined."));

    const fielded = phase === "prepare" || phase === "battle";
    const [facts, playable] = [update.facts, update.playable && fielded];
    const biome = run?.floors[run.floor].biome;
    if (fielded || !run) showInstead(null);
    await field.show({ battle, biome, chests, facts, playable, placing: placing(position) });

    if (!fielded) powers ??= (await host.ask({ ask: "guide" }).catch(() => null))?.powers;
    if (run?.shop) showInstead(await shopScreen(host, update, powers));
    if (run?.summary) showSummary(update);
    else drawBar(update);

    if (!facts.some(({ fact }) => NEW_PHASE.includes(fact))) return;
    if (update.playable) focusOn(phase === "battle" ? ".battle-map" : ".primary");
    // Not awaited, or a click on what is fading in would be lost.
    animate(betweenBattles.firstElementChild, [{ opacity: 0 }, { opacity: 1 }], 300);
  }

  /** The focused element went away with the last phase. @param {string} selector */
  function focusOn(selector) {
    /** @type {HTMLElement | null} */ (element.querySelector(selector))?.focus({ preventScroll: true });
  }

  return { element, show, animates: true };
}
