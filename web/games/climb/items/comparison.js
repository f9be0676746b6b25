// What an item would change for each hero.

/** @import { Child } from "web/shared/dom.js" */
import { crest } from "web/games/battle/panels/hero-cards.js";
import { bonusesText, statChanges } from "web/games/battle/panels/item-card.js";
import { slotName, titled } from "web/games/battle/panels/wording.js";
import { roster } from "web/games/climb/roster.js";
import { div, h, span } from "web/shared/dom.js";

/**
 * A row for each hero of the team who can wear an item, then for the rest of it, then for those of the bench who can.
 * A hero who has a weapon gets a row for each slot that another could go in.
 * @param {Json} position
 * @param {Json[]} wearers As the question `wares` gives them.
 * @param {Record<string, string>} others The rest of the team, each with why it can't.
 * @param {(hero: string, wearer?: Json) => Child} [controls] For a hero of the team.
 */
export function comparison(position, wearers, others, controls) {
  const { team } = position.run;
  const gear = Object.fromEntries(roster(position).map((hero) => [hero.name, hero.gear]));

  /** @param {string} hero @param {string} note @param {Json} [wearer] @param {string} [label] */
  function heroRow(hero, note, wearer, label = hero) {
    const isBenched = !team.includes(hero);
    return h(
      "li",
      { class: [!wearer && "dim"], "aria-label": label },
      crest(hero, wearer && !isBenched ? "blue" : "unpicked"),
      h(
        "p",
        {},
        h("b", {}, hero, isBenched && span("dim", " (bench)")),
        wearer && span("climb-change", changes(wearer.change)),
      ),
      h("small", { class: "dim" }, note),
      div("climb-hero-controls", !isBenched && controls?.(hero, wearer)),
    );
  }

  /** @param {Json} wearer */
  function wearerRows(wearer) {
    const { hero, worn, second } = wearer;
    const places = second && (worn || second.worn) ? [wearer, { ...wearer, ...second }] : [wearer];
    return places.map((place) => {
      const [note, slot] = [wornNote(gear[hero][place.slot]), slotName(place.slot)];
      return places.length > 1
        ? heroRow(hero, `${slot}. ${note}`, place, `${hero}, ${slot.toLowerCase()}`)
        : heroRow(hero, note, place);
    });
  }

  return h(
    "ul",
    { class: "climb-comparison", "aria-label": "Compared with what is worn" },
    wearers.filter(({ hero }) => team.includes(hero)).map(wearerRows),
    Object.entries(others).map(([hero, reason]) => heroRow(hero, reason)),
    wearers.filter(({ hero }) => !team.includes(hero)).map(wearerRows),
  );
}

/** Who of the team could wear an item, in a few words. @param {string[]} team @param {Json[]} wearers */
export function fitNote(team, wearers) {
  const names = wearers.map(({ hero }) => hero).filter((hero) => team.includes(hero));
  if (names.length === team.length) return "Fits the whole team";
  if (names.length) return `Fits ${names.join(", ")}`;
  return wearers.length ? "Fits only the bench" : "Fits no hero yet";
}

/** What would be taken off, with what it gives beyond the numbers that are compared. @param {Json} [worn] */
function wornNote(worn) {
  if (!worn) return "Fills an empty slot";
  const extras = [bonusesText(worn.bonuses ?? {}), ...(worn.powers ?? []).map(titled)].filter(Boolean);
  return `In place of ${worn.name}${extras.length ? ` (${extras.join(", ")})` : ""}`;
}

/** @param {Json} change */
function changes(change) {
  return Object.values(change).some(Boolean) ? statChanges(change) : span("dim", "Same numbers");
}
