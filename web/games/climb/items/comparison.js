// What an item would change for each hero.

/** @import { Child } from "web/shared/dom.js" */
import { crest } from "web/games/battle/panels/hero-cards.js";
import { statChanges } from "web/games/battle/panels/item-card.js";
import { div, h, span } from "web/shared/dom.js";

/**
 * A row for each hero of the team, those who can wear the item first, then for those of the bench who can.
 * @param {string[]} team
 * @param {Json[] | undefined} wearers As the question `wares` gives them. With none, only the team is listed.
 * @param {(hero: string, wearer?: Json) => Child} [controls] For a hero of the team.
 */
export function comparison(team, wearers, controls) {
  /** @param {string} hero @param {Json} [wearer] */
  function heroRow(hero, wearer) {
    const isBenched = !team.includes(hero);
    const note = wearer ? wornNote(wearer) : wearers && "Can't use it";
    return h(
      "li",
      { class: [wearers && !wearer && "dim"], "aria-label": hero },
      crest(hero, isBenched || (wearers && !wearer) ? "unpicked" : "blue"),
      div(
        "climb-grow",
        h("b", {}, hero, isBenched && span("dim", " (bench)")),
        wearer && span("climb-change", changes(wearer.change)),
        note && h("small", { class: "dim" }, note),
      ),
      !isBenched && controls?.(hero, wearer),
    );
  }

  const able = wearers ?? [];
  return h(
    "ul",
    { class: "climb-comparison", "aria-label": "Compared with what is worn" },
    able.filter(({ hero }) => team.includes(hero)).map((wearer) => heroRow(wearer.hero, wearer)),
    team.filter((name) => able.every(({ hero }) => hero !== name)).map((hero) => heroRow(hero)),
    able.filter(({ hero }) => !team.includes(hero)).map((wearer) => heroRow(wearer.hero, wearer)),
  );
}

/** Who of the team could wear an item, in a few words. @param {string[]} team @param {Json[]} wearers */
export function fitNote(team, wearers) {
  const names = wearers.map(({ hero }) => hero).filter((hero) => team.includes(hero));
  if (names.length === team.length) return "Fits the whole team";
  if (names.length) return `Fits ${names.join(", ")}`;
  return wearers.length ? "Fits only the bench" : "Fits no hero yet";
}

/** @param {Json} wearer */
function wornNote({ worn }) {
  return worn ? `In place of ${worn}` : "Fills an empty slot";
}

/** @param {Json} change */
function changes(change) {
  return Object.values(change).some(Boolean) ? statChanges(change) : span("dim", "The same numbers");
}
