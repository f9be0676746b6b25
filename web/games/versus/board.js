import { createBattlefield } from "web/games/battle/battlefield.js";
import { openHero } from "web/games/versus/class-details.js";
import { Draft } from "web/games/versus/draft.js";
import { TeamPicker } from "web/games/versus/picker.js";
import { markSeenFalling } from "web/games/versus/seen-falling.js";
import { waitingScreen } from "web/games/versus/waiting.js";
import { div, fill } from "web/shared/dom.js";
import { attempt } from "web/shared/refusal.js";

/** @param {Host} host @returns {Board} */
export function createBoard(host) {
  const element = div("versus");
  const field = createBattlefield(host);
  /** The answer to `picker`. @type {Json | undefined} */
  let offer;
  /** @type {TeamPicker | null} */
  let picker = null;

  async function fetchOffer() {
    offer ??= await host.ask({ ask: "picker" });
    return offer;
  }

  /** The viewer has no server to describe a class. */
  const describe = host.live
    ? (/** @type {Json} */ member) => attempt(async () => openHero(await fetchOffer(), member))
    : undefined;

  /** @param {Element} screen */
  function showScreen(screen) {
    if (screen.parentNode !== element) fill(element, screen);
  }

  /** @param {BoardUpdate} update */
  async function beforeBattle({ view, playable }) {
    const choosing = host.live && !view.result && view.position.teams[host.seat] === null;
    if (!choosing) return waitingScreen(host, view, describe);
    // If the connection is down, the next update asks again.
    picker ??= await fetchOffer().then(
      (answer) => new TeamPicker(host, answer, new Draft(view)),
      () => null,
    );
    picker?.show(playable);
    return picker?.element ?? waitingScreen(host, view, describe);
  }

  return {
    element,
    // Until the battle nothing moves, so only the newest view need be shown.
    get animates() {
      return element.contains(field.element);
    },
    highlight: field.highlight,
    storyLinks: field.storyLinks,
    async show(update) {
      const { view, facts, playable } = update;
      const { battle, biome, teams } = view.position;
      if (!battle) return showScreen(await beforeBattle(update));
      showScreen(field.element);
      const isPlaying = host.live && host.seat !== "watcher" && !view.result;
      const waiting = isPlaying && battle.go !== host.seat;
      const members = markSeenFalling(teams, host.facts());
      await field.show({ battle, biome, waiting, facts, playable, teams: { members, describe } });
    },
  };
}
