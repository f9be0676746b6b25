/** @import { Board, Host, Json, Moment } from "../shared/types.js" */
import { battleField } from "../battle/field.js";
import { animate, button, fill, h } from "../shared/dom.js";
import { climbBar } from "./bar.js";
import { shopFront } from "./shop.js";
import { floorSummary } from "./summary.js";

const NEW_PHASE = ["floor_shown", "battle_began", "battle_won", "battle_lost"];

/** The run's bar, above either the field or what comes between battles. @param {Host} host @returns {Board} */
export function climbBoard(host) {
  const field = battleField(host);
  const bar = h("header", { class: "climb-bar muster-heading panel" });
  const ground = h("div", { class: "climb-ground" }, field.element);
  const interlude = h("div", {});
  const element = h("div", { class: "climb" }, bar, interlude, ground);
  /** What the powers of items do. @type {Record<string, string> | undefined} */
  let powers;
  /** The position that was shown last. @type {Json} */
  let latest;

  /** @param {Moment} moment @param {Element} [extra] */
  function drawBar(moment, extra) {
    fill(bar, ...climbBar(host, moment, () => latest), extra);
  }

  /** @param {Element | null} screen What to show in the field's place. */
  function cover(screen) {
    ground.hidden = Boolean(screen);
    fill(interlude, screen);
  }

  /** @param {Moment} moment */
  function showSummary(moment) {
    cover(
      floorSummary(host, moment, powers, () => {
        cover(null);
        const back = button("Back to the summary", () => showSummary(moment), { class: "primary" });
        drawBar(moment, back);
        back.focus();
      }),
    );
    drawBar(moment);
  }

  /** @param {Json} position */
  function placing({ phase, start_tiles: tiles }) {
    if (phase !== "prepare") return undefined;
    /** @param {number} unit @param {number[]} to @param {Element} where */
    const place = (unit, to, where) => host.act({ do: "place", unit, to }, where);
    return { tiles: () => tiles, place };
  }

  /** @param {Moment} moment */
  async function show(moment) {
    const { position } = moment.view;
    const { battle, chests, phase, run } = position;
    latest = position;
    bar.hidden = !battle;
    if (!battle) return cover(h("p", { class: "panel dim" }, "The climb begins once its player has joined."));

    const fielded = phase === "prepare" || phase === "battle";
    const [facts, playable] = [moment.facts, moment.playable && fielded];
    const biome = run?.floors[run.floor].biome;
    if (fielded || !run) cover(null);
    await field.show({ battle, biome, chests, facts, playable, placing: placing(position) });

    if (!fielded) powers ??= (await host.ask({ ask: "guide" }).catch(() => null))?.powers;
    if (run?.shop) cover(await shopFront(host, moment, powers));
    if (run?.summary) showSummary(moment);
    else drawBar(moment);

    if (!facts.some(({ fact }) => NEW_PHASE.includes(fact))) return;
    if (moment.playable) focusOn(phase === "battle" ? ".battle-map" : ".primary");
    // Not awaited, or a click on what is fading in would be lost.
    animate(interlude.firstElementChild, [{ opacity: 0 }, { opacity: 1 }], 300);
  }

  /** What had the keyboard's focus left with the last phase. @param {string} selector */
  function focusOn(selector) {
    /** @type {HTMLElement | null} */ (element.querySelector(selector))?.focus({ preventScroll: true });
  }

  return { element, show };
}
