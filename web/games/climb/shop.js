/** @import { Child } from "web/shared/dom.js" */
import { itemCard } from "web/games/battle/panels/item-card.js";
import { gold } from "web/games/climb/gold.js";
import { bagOf, roster } from "web/games/climb/roster.js";
import { button, dimParagraph, h, row, span } from "web/shared/dom.js";

/**
 * Buying, selling and combining.
 * @param {Host} host
 * @param {BoardUpdate} update
 * @param {Record<string, string> | undefined} powers
 */
export async function shopScreen(host, { view, playable }, powers) {
  const { position } = view;
  const { floor, floors, shop } = position.run;
  const bag = bagOf(position);
  const offer = playable ? await host.ask({ ask: "picker" }).catch(() => null) : null;

  /** @param {Child} label @param {Json} action @param {Json} [attributes] */
  function actionButton(label, action, attributes) {
    const act = (/** @type {Element} */ where) => host.act(action, where);
    return button(label, act, { "data-key": JSON.stringify(action), disabled: !playable, ...attributes });
  }

  /** @param {Json} item @param {"stock" | "bag"} itemList @param {number} index @param {Child} control */
  function itemRow(item, itemList, index, control) {
    const wearers = offer?.heroes.filter((/** @type {Json} */ card) =>
      card.can_wear[itemList].includes(index),
    );
    const note = wearers && wearersNote(item, wearers, position);
    return h("li", { class: "panel" }, itemCard(item, powers), h("div", {}, note, control));
  }

  const stock = (floors[floor].stock ?? []).map((/** @type {Json} */ item, /** @type {number} */ index) => {
    const price = shop.prices[index];
    const attributes = price > position.gold ? { disabled: true, title: "You haven't the gold" } : {};
    return itemRow(
      item,
      "stock",
      index,
      actionButton(["Buy for ", gold(price)], { do: "buy", item: index }, attributes),
    );
  });
  const owned = bag.map((item, index) =>
    itemRow(
      item,
      "bag",
      index,
      actionButton(["Sell for ", gold(shop.pays[index])], { do: "sell", item: index }),
    ),
  );
  const pairs = shop.pairs.map((/** @type {number[]} */ items) =>
    actionButton(`Combine two: ${bag[items[0]].name}`, { do: "combine", items }),
  );
  return h(
    "section",
    { class: "climb-shop stack", "aria-label": "Shop" },
    h(
      "header",
      { class: "split-heading row" },
      h("h2", {}, "For sale"),
      playable && actionButton("Leave the shop", { do: "continue" }, { class: "primary" }),
    ),
    itemList("For sale", stock, "Sold out."),
    row(h("h2", {}, "Your bag"), gold(position.gold)),
    pairs.length > 0 &&
      row(span("dim", "Two of a kind combine into one of the next rarity, for free."), pairs),
    itemList("Your bag", owned, "It is empty."),
  );
}

/** @param {string} name @param {Element[]} rows @param {string} otherwise */
function itemList(name, rows, otherwise) {
  if (!rows.length) return dimParagraph(otherwise);
  return h("ul", { class: "climb-wares", "aria-label": name }, rows);
}

/** Who of the team could wear an item, and what they have in its place. @param {Json} item @param {Json[]} wearers @param {Json} position */
function wearersNote(item, wearers, position) {
  const able = roster(position).filter((hero) => wearers.some((card) => card.class === hero.name));
  const fighters = able.filter((hero) => position.run.team.includes(hero.name));
  if (!fighters.length) {
    const benched = able.map((hero) => hero.name).join(", ");
    return h("small", { class: "dim" }, benched ? `Fits only the bench: ${benched}` : "Fits no hero yet");
  }
  const worn = (/** @type {Json} */ hero) =>
    Object.values(hero.gear).find((each) => each.piece === item.piece);
  const names = fighters.map((hero) => (worn(hero) ? `${hero.name} (has ${worn(hero).name})` : hero.name));
  return h("small", { class: "dim" }, `Fits ${names.join(", ")}`);
}
