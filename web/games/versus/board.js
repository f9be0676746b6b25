import { createBattlefield } from "web/games/battle/battlefield.js";
import { Draft } from "web/games/versus/draft.js";
import { TeamPicker } from "web/games/versus/picker.js";
import { waitingScreen } from "web/games/versus/waiting.js";
import { div, fill } from "web/shared/dom.js";

/** @param {Host} host @returns {Board} */
export function createBoard(host) {
  const element = div("versus");
  const field = createBattlefield(host);
  /** @type {TeamPicker | null} */
  let picker = null;

  /** @param {Element} screen */
  function showScreen(screen) {
    if (screen.parentNode !== element) fill(element, screen);
  }

  /** @param {BoardUpdate} update */
  async function beforeBattle({ view, playable }) {
    const choosing = host.live && !view.result && view.position.teams[host.seat] === null;
    if (!choosing) return waitingScreen(view);
    // If the connection is down, the next update asks again.
    picker ??= await host.ask({ ask: "picker" }).then(
      (offer) => new TeamPicker(host, offer, new Draft(view)),
      () => null,
    );
    picker?.show(playable);
    return picker?.element ?? waitingScreen(view);
  }

  return {
    element,
    animates: true,
    highlight: field.highlight,
    storyLinks: field.storyLinks,
    async show(update) {
      const { battle, biome } = update.view.position;
      if (!battle) return showScreen(await beforeBattle(update));
      showScreen(field.element);
      const isPlaying = host.live && host.seat !== "watcher" && !update.view.result;
      const waiting = isPlaying && battle.go !== host.seat;
      await field.show({ battle, biome, waiting, facts: update.facts, playable: update.playable });
    },
  };
}
