import { itemCard } from "web/games/battle/panels/item-card.js";
import { comparison } from "web/games/climb/items/comparison.js";
import { bagOf } from "web/games/climb/roster.js";
import { button, dimParagraph, div, fill, h, openDialog } from "web/shared/dom.js";
import { asyncButton, attempt } from "web/shared/refusal.js";

/**
 * The places in the bag of an item and its likes, if the shop would combine them.
 * @param {Json} position
 * @param {number} index
 * @returns {number[]}
 */
export function combinable(position, index) {
  const bag = bagOf(position);
  /** @param {number} other */
  const isLike = (other) => bag[other].name === bag[index].name && bag[other].rarity === bag[index].rarity;
  return position.run.shop?.pairs.flat().some(isLike) ? [...bag.keys()].filter(isLike) : [];
}

/**
 * The player chooses two like items, and sees what they would make.
 * @param {Host} host
 * @param {Json} position
 * @param {number} first The place in the bag of the item that it was opened from.
 * @param {Record<string, string> | undefined} powers
 * @returns {Promise<boolean>} Whether two were combined.
 */
export function openCombine(host, position, first, powers) {
  const { shop } = position.run;
  const likes = combinable(position, first);
  let items = [first, ...likes.filter((index) => index !== first)].slice(0, 2);
  const choices = h("div", {
    class: "climb-parents climb-scroll",
    role: "group",
    "aria-label": "Items to combine",
  });
  const result = h("section", {
    class: "climb-ware panel",
    tabindex: 0,
    "aria-label": "The result",
    "aria-live": "polite",
  });
  const combine = asyncButton("Combine them", confirm, { class: "primary" });
  const dialog = openDialog(
    "Combine two items",
    div("climb-items", choices, result),
    h("footer", {}, dimParagraph("Choose two. It is free, and uses up both."), combine),
  );
  dialog.classList.add("climb-dialog", "wide");

  /** @param {Element} where */
  async function confirm(where) {
    if (await host.act({ do: "combine", items }, where)) dialog.close("combined");
  }

  /** @param {number} index */
  function choice(index) {
    const isChosen = items.includes(index);
    const toggle = () => {
      items = isChosen ? items.filter((other) => other !== index) : [...items, index].slice(-2);
      attempt(draw, result);
    };
    return button(itemCard(bagOf(position)[index], powers), toggle, {
      "aria-pressed": isChosen,
      "data-key": `parent ${index}`,
    });
  }

  async function draw() {
    const asked = items;
    fill(choices, likes.map(choice));
    combine.disabled = items.length < 2;
    if (combine.disabled) return fill(result, dimParagraph("Choose two."));
    // Only rules that show the dice can tell the result.
    if (!shop.dice) return fill(result, dimParagraph("They make one item of the next rarity."));
    combine.disabled = true;
    const { item, wearers } = await host.ask({ ask: "combine", items });
    if (asked !== items) return;
    fill(
      result,
      h("h3", {}, "They make"),
      h("header", {}, itemCard(item, powers)),
      comparison(position, wearers, {}),
    );
    combine.disabled = false;
  }

  attempt(draw, result);
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "combined")),
  );
}
