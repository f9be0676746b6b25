/** @import { Board, Host, Moment } from "../shared/types.js" */
import { battleField } from "../battle/field.js";
import { fill, h } from "../shared/dom.js";
import { Draft } from "./draft.js";
import { muster } from "./muster.js";
import { TeamPicker } from "./picker.js";

/** @param {Host} host @returns {Board} */
export function versusBoard(host) {
  const element = h("div", { class: "versus" });
  const field = battleField(host);
  /** @type {TeamPicker | null} */
  let picker = null;

  /** @param {Element} screen */
  function turnTo(screen) {
    if (screen.parentNode !== element) fill(element, screen);
  }

  /** @param {Moment} moment */
  async function beforeBattle({ view, playable }) {
    const choosing = host.live && !view.result && view.position.teams[host.seat] === null;
    if (!choosing) return muster(view);
    // Should the line be down, the next moment asks again.
    picker ??= await host.ask({ ask: "picker" }).then(
      (offer) => new TeamPicker(host, offer, new Draft(view)),
      () => null,
    );
    picker?.show(playable);
    return picker?.element ?? muster(view);
  }

  return {
    element,
    async show(moment) {
      const { battle, biome } = moment.view.position;
      if (!battle) return turnTo(await beforeBattle(moment));
      turnTo(field.element);
      const isPlaying = host.live && host.seat !== "watcher" && !moment.view.result;
      const waiting = isPlaying && battle.go !== host.seat;
      await field.show({ battle, biome, waiting, facts: moment.facts, playable: moment.playable });
    },
  };
}
