import { counted } from "web/games/battle/panels/wording.js";
import { openFloors } from "web/games/climb/floors.js";
import { goal, monstersLeft } from "web/games/climb/goal.js";
import { gold } from "web/games/climb/gold.js";
import { bagOf } from "web/games/climb/roster.js";
import { button, div, h, svg } from "web/shared/dom.js";
import { asyncButton } from "web/shared/refusal.js";

const TOWER = "M5 2h3v3h2.5V2h3v3H16V2h3v6l-2 2 1.5 12H14v-4a2 2 0 0 0-4 0v4H5.5L7 10 5 8zM11 10v3h2v-3z";

/** The floor, which opens the tower. In a battle it is all that the run shows. @param {Host} host @param {BoardUpdate} update */
export function floorButton(host, update) {
  const { position } = update.view;
  const { run, phase } = position;
  const left = phase === "battle" && counted(monstersLeft(position), "monster");
  const element = asyncButton("", () => openFloors(host, update), {
    class: "climb-floor",
    title: `${goal(position)} Open ${run ? "the tower, to travel or save" : "it to save"}.`,
    "data-key": "floor",
  });
  element.append(
    svg(
      "svg",
      { viewBox: "0 0 24 24", "aria-hidden": true },
      svg("path", { d: TOWER, "fill-rule": "evenodd" }),
    ),
    h("b", {}, run ? `Floor ${run.floor}` : "Practice"),
    h("small", {}, left || (phase === "shop" ? "Shop" : run?.floors[run.floor].biome)),
  );
  return element;
}

/**
 * The bar between battles.
 * @param {Host} host
 * @param {BoardUpdate} update
 * @param {import("web/games/climb/dialogs.js").RunDialogs} dialogs
 * @param {Element} [main] Its main button, if the phase has none.
 */
export function climbBar(host, update, dialogs, main) {
  const { position } = update.view;
  const { phase, run } = position;
  const { length: spare } = bagOf(position);
  /** @param {string} label @param {string} action @param {string} [style] */
  const order = (label, action, style) =>
    button(label, (where) => host.act({ do: action }, where), { class: style });
  const isPreparing = update.playable && phase === "prepare";
  return [
    floorButton(host, update),
    div("climb-goal", gold(position.gold), h("p", { class: "dim" }, goal(position))),
    div(
      "climb-tools",
      update.playable && asyncButton("Heroes", () => dialogs.openTeam()),
      isPreparing && spare > 0 && asyncButton(`Bag (${spare})`, () => dialogs.openBag()),
      isPreparing && run.may_reenter_shop && order("Shop", "enter_shop"),
    ),
    isPreparing && order("Begin the battle", "start", "primary"),
    update.playable && phase === "shop" && order("Leave the shop", "continue", "primary"),
    main,
  ];
}
