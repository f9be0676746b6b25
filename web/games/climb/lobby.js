// The climb's own ways to start a match: a practice fight, or a save file.

import { callJson } from "web/client/api.js";
import { joinOpenedMatch, openMatch } from "web/client/new-match.js";
import { lastUsedName, panel } from "web/lobby/layout.js";
import { button, dimParagraph, div, h, humanize, row } from "web/shared/dom.js";
import { asyncButton, attempt } from "web/shared/refusal.js";

/** @param {string[]} fights */
export function lobbyPanels(fights) {
  return [practicePanel(fights), savePanel()];
}

/** @param {string[]} fights */
function practicePanel(fights) {
  /** @param {string} scenario */
  const fight = (scenario) =>
    asyncButton(humanize(scenario.replace("-", " ")), () =>
      openMatch({ game: "climb", scenario }, { player: lastUsedName() }),
    );
  const inOrder = fights.toSorted(new Intl.Collator("en", { numeric: true }).compare);
  const isFloor = (/** @type {string} */ name) => name.startsWith("floor");
  return panel(
    "Practice fights",
    dimParagraph("One battle with a ready team: an ordinary floor, or a show of the later skills."),
    row(inOrder.filter(isFloor).map(fight), inOrder.filter((it) => !isFloor(it)).map(fight)),
  );
}

function savePanel() {
  const file = h("input", { type: "file", hidden: true });
  const choose = button("Load a save", () => file.click());
  file.addEventListener("change", async () => {
    const body = file.files?.[0];
    if (body)
      await attempt(
        async () => joinOpenedMatch(await callJson("saves", { body }), { player: lastUsedName() }),
        choose,
      );
    file.value = ""; // so that the same file can be chosen again
  });
  const about = dimParagraph("Go on from a save that you downloaded.");
  return panel("A saved climb", div("lobby-line row", about, choose, file));
}
