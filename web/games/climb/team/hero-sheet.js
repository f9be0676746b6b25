// All about one hero of the roster.

/** @import { Child } from "web/shared/dom.js" */
import {
  ascensionCard,
  crest,
  equipmentText,
  heroNumbers,
  powerNote,
} from "web/games/battle/panels/hero-cards.js";
import { itemCard } from "web/games/battle/panels/item-card.js";
import { skillCard } from "web/games/battle/panels/skill-card.js";
import { xpBar, xpText } from "web/games/climb/team/experience.js";
import { dimParagraph, div, h } from "web/shared/dom.js";

/**
 * @param {Json} hero From the view.
 * @param {Json[]} cards Every hero's, from the question `picker`.
 * @param {Record<string, string> | undefined} powers
 * @param {{gear: Child, ascend: (ascension: string) => Node | undefined}} controls
 */
export function heroSheet(hero, cards, powers, controls) {
  const [card] = cards.filter((each) => each.class === hero.name);
  const { next_level_xp: needed, next_skill: coming } = card;
  const worn = Object.values(hero.gear).map((item) => itemCard(item, powers));
  const ascensions = card.ascensions.map((/** @type {Json} */ ascension) =>
    ascensionCard(ascension, {
      chosen: ascension.name === hero.ascension,
      control: controls.ascend(ascension.name),
    }),
  );
  return [
    h(
      "header",
      { class: "climb-sheet-head" },
      crest(hero.name),
      div(
        "climb-grow",
        h("h3", {}, hero.name, `, level ${hero.level}`, hero.ascension && ` ${hero.ascension}`),
        xpBar(hero.xp, needed),
        h("small", { class: "dim" }, xpText(hero, needed)),
      ),
      heroNumbers(card, cards),
    ),
    part(
      "Skills",
      coming && `Learns ${coming.name} at level ${coming.level}.`,
      div("climb-columns", card.skills.map(skillCard), powerNote("ability", card.ability)),
    ),
    part(
      "Gear",
      equipmentText(card),
      div("climb-columns", worn.length ? worn : dimParagraph("Wears nothing yet.")),
      controls.gear,
    ),
    part(
      "Ascensions",
      hero.ascension
        ? "May change once a floor. It takes up the new ultimate at once."
        : `Becomes one of these at level ${card.ascends_at}.`,
      div("hero-cards", ascensions),
    ),
  ];
}

/** @param {string} title @param {string | null} note @param {Child[]} content */
function part(title, note, ...content) {
  return h(
    "section",
    { class: "climb-sheet-part stack", "aria-label": title },
    h("header", {}, h("h4", {}, title), note && h("small", { class: "dim" }, note)),
    ...content,
  );
}
