/** @import { Child } from "web/shared/dom.js" */
import { emblem } from "web/games/battle/emblems.js";
import { itemCard } from "web/games/battle/panels/item-card.js";
import { gold } from "web/games/climb/gold.js";
import { combinable, openCombine } from "web/games/climb/items/combine-dialog.js";
import { comparison, fitNote } from "web/games/climb/items/comparison.js";
import { stall } from "web/games/climb/items/stall.js";
import { bagOf, mayChangeGear } from "web/games/climb/roster.js";
import { button, dimParagraph, div, fill, h, span } from "web/shared/dom.js";

/** @typedef {"stock" | "bag"} Source */

const SOURCES = {
  stock: { title: "For sale", empty: "Sold out." },
  bag: { title: "Your bag", empty: "The bag is empty. Monsters and chests leave gear." },
};

/** The bag and, in a shop, the stock, beside what the chosen item would change for each hero. */
export class ItemBrowser {
  #tabs = div("climb-tabs");
  #list = h("ul", { class: "climb-item-list climb-scroll" });
  #item = h("header", {});
  #heroes = h("div", { class: "climb-scroll", tabindex: 0 });
  #news = h("p", { class: "climb-news good", role: "status" });
  #stall = div("climb-scenery", stall());
  element = div(
    "climb-items",
    div("climb-item-source", this.#tabs, this.#list, this.#stall),
    h(
      "section",
      { class: "climb-ware panel", "aria-label": "The item" },
      this.#item,
      this.#news,
      this.#heroes,
    ),
  );

  /** @type {Source} */
  #source = "stock";
  #index = 0;
  #playable = false;
  /** @type {Json} */
  #position = {};
  /** The answer to `wares`, which the viewer can't give. @type {Json | undefined} */
  #wares;
  /** @type {Record<string, string> | undefined} */
  #powers;
  #host;
  #openGear;

  /** @param {Host} host @param {(hero: string) => unknown} openGear */
  constructor(host, openGear) {
    this.#host = host;
    this.#openGear = openGear;
  }

  /** @param {BoardUpdate} update @param {Record<string, string> | undefined} powers */
  async show({ view, playable }, powers) {
    this.#wares = await this.#host.ask({ ask: "wares" }).catch(() => undefined);
    this.#position = view.position;
    this.#playable = playable;
    this.#powers = powers;
    this.#stall.hidden = !this.#shop;
    this.#choose(this.#shop ? this.#source : "bag", this.#index);
  }

  get #shop() {
    return this.#position.run.shop;
  }

  /** @param {Source} source @returns {Json[]} */
  #itemsIn(source) {
    const { floor, floors } = this.#position.run;
    return source === "bag" ? bagOf(this.#position) : (floors[floor].stock ?? []);
  }

  /** @param {Source} source @param {number} index */
  #choose(source, index) {
    const items = this.#itemsIn(source);
    this.#source = source;
    this.#index = Math.max(0, Math.min(index, items.length - 1));
    const item = items[this.#index];
    const wearers = this.#wares?.[source][this.#index] ?? [];
    // With no item to compare, the team is still listed, for its gear.
    const others =
      this.#wares?.unwearable[source][this.#index] ??
      Object.fromEntries(this.#position.run.team.map((/** @type {string} */ hero) => [hero, ""]));
    const controls =
      this.#playable && mayChangeGear(this.#position) ? this.#heroControls.bind(this) : undefined;
    this.#list.ariaLabel = SOURCES[source].title;
    fill(this.#tabs, this.#shop && [this.#tab("stock"), this.#tab("bag")]);
    fill(this.#list, items.map(this.#entry, this));
    fill(
      this.#item,
      item ? [itemCard(item, this.#powers), this.#trades()] : dimParagraph(SOURCES[source].empty),
    );
    fill(this.#news);
    fill(this.#heroes, comparison(this.#position, wearers, others, controls));
    this.#list.children[this.#index]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Source} source */
  #tab(source) {
    return button(
      `${SOURCES[source].title} (${this.#itemsIn(source).length})`,
      () => this.#choose(source, 0),
      {
        "aria-pressed": source === this.#source,
        "data-key": source,
      },
    );
  }

  /** @param {Json} item @param {number} index */
  #entry(item, index) {
    const source = this.#source;
    const wearers = this.#wares?.[source][index];
    const price = this.#shop?.[source === "stock" ? "prices" : "pays"][index];
    const face = [
      emblem(item.weapon ?? item.piece),
      span(
        "climb-grow",
        h("strong", {}, item.name),
        wearers && h("small", { class: "dim" }, fitNote(this.#position.run.team, wearers)),
      ),
      price !== undefined &&
        h("span", { class: [source === "stock" && this.#lacking(index) && "bad"] }, gold(price)),
    ];
    return h(
      "li",
      {},
      button(face, () => this.#choose(source, index), {
        class: "battle-item",
        "aria-pressed": index === this.#index,
        "data-rarity": item.rarity,
        "data-key": `item ${index}`,
      }),
    );
  }

  /** How much more gold an item of the stock needs. @param {number} index */
  #lacking(index) {
    return Math.max(0, this.#shop.prices[index] - this.#position.gold);
  }

  #trades() {
    if (!this.#shop || !this.#playable) return null;
    const item = this.#index;
    const { name } = this.#itemsIn(this.#source)[item];
    if (this.#source === "stock") {
      const lacking = this.#lacking(item);
      const buy = this.#order(["Buy for ", gold(this.#shop.prices[item])], `${name} is in your bag.`, [
        { do: "buy", item },
      ]);
      buy.disabled = lacking > 0;
      return div(
        "climb-trades",
        buy,
        lacking > 0 && h("small", { class: "bad" }, `You need ${lacking} more gold.`),
      );
    }
    return div(
      "climb-trades",
      this.#order(["Sell for ", gold(this.#shop.pays[item])], `You sold ${name}.`, [{ do: "sell", item }]),
      combinable(this.#position, item).length > 0 && button("Combine…", () => this.#combine()),
    );
  }

  async #combine() {
    if (!(await openCombine(this.#host, this.#position, this.#index, this.#powers))) return;
    const bag = bagOf(this.#position);
    this.#choose("bag", bag.length - 1);
    fill(this.#news, `You made ${bag[bag.length - 1].name}.`);
  }

  /** @param {string} hero @param {Json} [wearer] */
  #heroControls(hero, wearer) {
    const gear = button("Gear", () => this.#openGear(hero), {
      class: "quiet",
      "data-key": `gear ${hero} ${wearer?.slot}`,
    });
    if (!wearer) return gear;
    const item = this.#index;
    const equip = { do: "equip", unit: wearer.unit, slot: wearer.slot };
    const news = `The ${hero} now has ${this.#itemsIn(this.#source)[item].name}.`;
    if (this.#source === "bag") return [this.#order("Equip", news, [{ ...equip, item }]), gear];
    const buy = this.#order("Buy and equip", news, [
      { do: "buy", item },
      { ...equip, item: bagOf(this.#position).length },
    ]);
    buy.disabled = this.#lacking(item) > 0;
    return [buy, gear];
  }

  /** A button that plays actions in turn, and then says what came of them. @param {Child} label @param {string} news @param {Json[]} actions */
  #order(label, news, actions) {
    /** @param {Element} where */
    const play = async (where) => {
      for (const action of actions) if (!(await this.#host.act(action, where))) return;
      fill(this.#news, news);
    };
    return button(label, play, { "data-key": JSON.stringify(actions), "data-do": actions[0].do });
  }
}
