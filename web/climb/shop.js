/** @import { Child } from "../shared/dom.js" */
/** @import { Host, Json, Moment } from "../shared/types.js" */
import { itemCard } from "../battle/gear.js";
import { button, h } from "../shared/dom.js";
import { gold } from "./gold.js";
import { bagOf, roster } from "./roster.js";

/**
 * Buying, selling and combining.
 * @param {Host} host
 * @param {Moment} moment
 * @param {Record<string, string> | undefined} powers
 */
export async function shopFront(host, { view, playable }, powers) {
  const { position } = view;
  const { floor, floors, shop } = position.run;
  const bag = bagOf(position);
  const offer = playable ? await host.ask({ ask: "picker" }).catch(() => null) : null;

  /** @param {Child} label @param {Json} action @param {Json} [traits] */
  function deal(label, action, traits) {
    const strike = (/** @type {Element} */ where) => host.act(action, where);
    return button(label, strike, { "data-key": JSON.stringify(action), disabled: !playable, ...traits });
  }

  /** @param {Json} item @param {"stock" | "bag"} shelf @param {number} index @param {Child} control */
  function ware(item, shelf, index, control) {
    const wearers = offer?.heroes.filter((/** @type {Json} */ card) => card.can_wear[shelf].includes(index));
    const note = wearers && fit(item, wearers, position);
    return h("li", {}, itemCard(item, powers), h("div", {}, note, control));
  }

  const stock = (floors[floor].stock ?? []).map((/** @type {Json} */ item, /** @type {number} */ index) => {
    const price = shop.prices[index];
    const traits = price > position.gold ? { disabled: true, title: "You haven't the gold" } : {};
    return ware(item, "stock", index, deal(["Buy for ", gold(price)], { do: "buy", item: index }, traits));
  });
  const owned = bag.map((item, index) =>
    ware(item, "bag", index, deal(["Sell for ", gold(shop.pays[index])], { do: "sell", item: index })),
  );
  const pairs = shop.pairs.map((/** @type {number[]} */ items) =>
    deal(`Combine two: ${bag[items[0]].name}`, { do: "combine", items }),
  );
  return h(
    "section",
    { class: "climb-shop stack", "aria-label": "Shop" },
    h(
      "header",
      { class: "muster-heading" },
      h("h2", {}, "For sale"),
      playable && deal("Leave the shop", { do: "continue" }, { class: "primary" }),
    ),
    shelf("For sale", stock, "Sold out."),
    h("div", { class: "row" }, h("h2", {}, "Your bag"), gold(position.gold)),
    pairs.length > 0 &&
      h(
        "div",
        { class: "row" },
        h("span", { class: "dim" }, "Two of a kind combine into one of the next rarity, for free."),
        pairs,
      ),
    shelf("Your bag", owned, "It is empty."),
  );
}

/** @param {string} name @param {Element[]} wares @param {string} otherwise */
function shelf(name, wares, otherwise) {
  if (!wares.length) return h("p", { class: "dim" }, otherwise);
  return h("ul", { class: "climb-wares", "aria-label": name }, wares);
}

/** Who of the team could wear an item, and what they have in its place. @param {Json} item @param {Json[]} wearers @param {Json} position */
function fit(item, wearers, position) {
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
