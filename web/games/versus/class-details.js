// A class as the `picker` question describes it.

import { ascensionCard, equipmentText, heroNumbers } from "web/games/battle/panels/hero-cards.js";
import { skillCard } from "web/games/battle/panels/skill-card.js";
import { dimParagraph, div, h, openDialog } from "web/shared/dom.js";

/** One member of a team, as it begins the battle. @param {Json} offer @param {Json} member */
export function openHero(offer, { hero, ascension }) {
  const offered = offer.classes.find((/** @type {Json} */ each) => each.class === hero);
  const card = offered.ascensions.find((/** @type {Json} */ each) => each.name === ascension);
  openDialog(
    `About the ${hero}`,
    dimParagraph(equipmentText(card)),
    ascensionCard(card, { chosen: false, numbers: numbersOf(offer, card) }),
    classSkills(offered),
  );
}

/** An ascension's numbers, measured against every other's. @param {Json} offer @param {Json} card */
export function numbersOf({ classes }, card) {
  return heroNumbers(
    card,
    classes.flatMap((/** @type {Json} */ each) => each.ascensions),
  );
}

/** @param {Json} offered */
export function classSkills({ skills, bar }) {
  /** @param {string} title @param {boolean} isOnBar */
  const group = (title, isOnBar) => {
    const members = skills.filter((/** @type {Json} */ each) => bar.includes(each.name) === isOnBar);
    return members.length > 0 && [h("h3", {}, title), div("versus-skills", members.map(skillCard))];
  };
  return div(
    "stack",
    group("Skills that it starts with", true),
    group("Skills that it can swap in, once a match", false),
  );
}
