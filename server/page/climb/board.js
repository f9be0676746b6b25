/** @import { Board, Host, Json, Moment } from "../shared/types.js" */
import { battleField } from "../battle/field.js";
import { animate, button, fill, h } from "../shared/dom.js";
import { climbBar } from "./bar.js";
import { shopFront } from "./shop.js";
import { floorSummary } from "./summary.js";

/** The run's bar, above either the field or what comes between battles. @param {Host} host @returns {Board} */
export function climbBoard(host) {
  const field = battleField(host);
  const bar = h("header", { class: "climb-bar muster-heading panel" });
  const ground = h("div", { class: "climb-ground" }, field.element);
  const interlude = h("div", {});

  /** @param {Element | null} screen What to show in the field's place. */
  function cover(screen) {
    ground.hidden = Boolean(screen);
    fill(interlude, screen);
  }

  /** @param {Moment} moment */
  function showSummary(moment) {
    cover(
      floorSummary(host, moment, () => {
        cover(null);
        const back = button("Back to the summary", () => showSummary(moment), { class: "primary" });
        fill(bar, ...climbBar(host, moment), back);
        back.focus();
      }),
    );
    fill(bar, ...climbBar(host, moment));
  }

  /** @param {Json} position */
  function placing({ phase, start_tiles: tiles }) {
    if (phase !== "prepare") return undefined;
    /** @param {number} unit @param {number[]} to @param {Element} where */
    const place = (unit, to, where) => host.act({ do: "place", unit, to }, where);
    return { tiles: () => tiles, place };
  }

  return {
    element: h("div", { class: "climb" }, bar, interlude, ground),
    async show(moment) {
      const { view, facts, playable } = moment;
      const { position } = view;
      const { battle, chests, phase, run } = position;
      bar.hidden = !battle;
      if (!battle)
        return cover(h("p", { class: "panel dim" }, "The climb begins once its player has joined."));

      const fielded = phase === "prepare" || phase === "battle";
      if (fielded || !run) cover(null);
      await field.show({ battle, facts, chests, playable: playable && fielded, placing: placing(position) });

      if (run?.summary) showSummary(moment);
      else {
        if (run?.shop) cover(await shopFront(host, moment));
        fill(bar, ...climbBar(host, moment));
      }
      if (facts.some(({ fact }) => ["battle_won", "battle_lost", "shop_opened"].includes(fact)))
        await animate(interlude, [{ opacity: 0, translate: "0 1rem" }, {}], 300);
    },
  };
}
