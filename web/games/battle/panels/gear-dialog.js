// The gear dialog: what a hero wears, beside the bag.

import { itemCard, statChanges } from "web/games/battle/panels/item-card.js";
import { unitCard } from "web/games/battle/panels/unit-card.js";
import { slotName } from "web/games/battle/panels/wording.js";
import { button, dimParagraph, div, h, row, span } from "web/shared/dom.js";

/**
 * @param {Json} battle
 * @param {Json} hero
 * @param {Json} answer To the `gear` question.
 * @param {Json | undefined} guide
 * @param {Host["act"] | null} act Null when nothing may be changed.
 */
export function gearDialogBody(battle, hero, answer, guide, act) {
  /** @type {Json[]} */
  const bag = battle.sides.find((/** @type {Json} */ side) => side.name === hero.side).bag ?? [];
  /** @type {string[]} */
  const slots = answer.slots;
  const unit = hero.id;

  /** @param {string} label @param {Json} action @param {string} what Tells the button from the others of its kind. */
  const order = (label, action, what) =>
    button(label, (where) => act?.(action, where), {
      "aria-label": `${label}: ${what}`,
      disabled: !act || (action.unit && hero.finished),
      "data-key": JSON.stringify(action),
      "data-do": action.do,
      "data-item": action.item,
      "data-slot": action.slot,
      "data-set": action.set,
    });

  /** @param {string} slot */
  const worn = (slot) => {
    const set =
      answer.sets.length > 1 && answer.sets.find((/** @type {number} */ each) => slot === `weapon${each}`);
    const item = hero.gear[slot];
    return h(
      "li",
      { class: "panel stack" },
      row(
        span("dim battle-grow", slotName(slot), !item && ": empty"),
        set &&
          (set === hero.weapon_set
            ? span("tag", "In hand")
            : order("Take in hand", { do: "switch_set", unit, set }, slotName(slot))),
        item && order("Take off", { do: "unequip", unit, slot }, item.name),
      ),
      item && itemCard(item, guide?.powers),
    );
  };

  /** @param {Json} entry */
  const bagEntry = (entry) => {
    const { item, name, unwearable } = entry;
    const fitting = unwearable ? [] : [entry, entry.second].filter(Boolean);
    /** @param {HTMLElement} first */
    const askAgain = (first) => {
      const second = order("Drop it for good", { do: "drop", item }, name);
      second.dataset.do = "drop_for_good";
      first.replaceWith(second);
      second.focus();
    };
    return h(
      "li",
      { class: "panel stack" },
      itemCard(bag[item], guide?.powers),
      unwearable && h("p", { class: "bad" }, unwearable),
      fitting.map(against),
      row(
        fitting.map(({ slot }) =>
          order(
            fitting.length > 1 ? `Equip as ${slotName(slot).toLowerCase()}` : "Equip",
            { do: "equip", unit, item, slot },
            name,
          ),
        ),
        button("Drop", askAgain, {
          class: "quiet",
          "aria-label": `Drop: ${name}`,
          disabled: !act,
          "data-do": "drop",
          "data-item": item,
        }),
      ),
    );
  };

  return [
    unitCard(battle, hero, guide),
    battle.begun && dimParagraph("In battle, putting gear on takes the hero's turn. Changing hands is free."),
    div(
      "battle-columns battle-gear",
      h("section", { class: "stack" }, h("h3", {}, "Worn"), h("ul", { class: "stack" }, slots.map(worn))),
      h(
        "section",
        { class: "stack" },
        h("h3", {}, "Bag"),
        bag.length
          ? h("ul", { class: "stack" }, answer.items.map(bagEntry))
          : dimParagraph("The bag is empty."),
      ),
    ),
  ];
}

/** An item's numbers against what is in one slot. @param {Json} comparison */
function against({ slot, worn, change }) {
  const numbers = Object.values(change).some(Boolean) ? statChanges(change) : "the same numbers";
  return worn && h("p", {}, span("dim", `Against ${worn} (${slotName(slot).toLowerCase()}): `), numbers);
}
