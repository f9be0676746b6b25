import { crest } from "web/games/battle/panels/hero-cards.js";
import { itemCard, statChanges } from "web/games/battle/panels/item-card.js";
import { counted } from "web/games/battle/panels/wording.js";
import { gold } from "web/games/climb/gold.js";
import { fitNote } from "web/games/climb/items/comparison.js";
import { bagOf, roster } from "web/games/climb/roster.js";
import { xpBar, xpText } from "web/games/climb/team/experience.js";
import { button, dimParagraph, div, h, row, span } from "web/shared/dom.js";

/**
 * What a floor's battle brought. The viewer can't ask questions, and so shows less.
 * @param {Host} host
 * @param {BoardUpdate} update
 * @param {Record<string, string> | undefined} powers
 * @param {() => void} showField Shows the field as the battle left it.
 */
export async function floorSummary(host, { view: { position }, playable }, powers, showField) {
  const { summary, highest } = position.run;
  const [picker, growth, wares] = await Promise.all(
    ["picker", "growth", "wares"].map((ask) => host.ask({ ask }).catch(() => undefined)),
  );
  const won = summary.result === "won";
  const found = [...summary.items, ...(summary.gift ? [summary.gift] : [])];
  const heroes = summary.heroes.map((/** @type {Json} */ earned, /** @type {number} */ index) => {
    const [hero] = roster(position).filter(({ name }) => name === earned.hero);
    const card = picker?.heroes.find((/** @type {Json} */ each) => each.class === earned.hero);
    return heroGrowth(hero, earned, card, growth?.heroes[index]);
  });
  return h(
    "section",
    { class: ["climb-summary", summary.result], "aria-label": "Summary" },
    h(
      "div",
      { class: "climb-scroll stack", tabindex: 0 },
      h(
        "header",
        {},
        h("h2", {}, won ? `Floor ${summary.floor} is won` : `Defeat on floor ${summary.floor}`),
        dimParagraph(
          won
            ? `It took ${counted(summary.turns, "turn")}.`
            : "The fallen rise again, and keep all that they earned.",
          !won && highest > 1 && " A lower floor is a safer place to grow.",
        ),
      ),
      h("ul", { class: "climb-growth" }, heroes),
      row(h("h3", {}, "Spoils"), gold(summary.gold), !found.length && span("dim", "and no items")),
      summary.gift && h("p", { class: "good" }, `For reaching floor ${highest}, a gift: ${summary.gift}.`),
      found.length > 0 &&
        h("ul", { class: "climb-loot", "aria-label": "Found" }, loot(found, position, wares, powers)),
    ),
    h("footer", {}, button("See the field", showField), playable && waysOn(host, position.run)),
  );
}

/** @param {Host} host @param {Json} run */
function waysOn(host, { summary, highest }) {
  /** @param {string} label @param {Json} action @param {string} [style] */
  const order = (label, action, style) => button(label, (where) => host.act(action, where), { class: style });
  const onward = { do: "continue" };
  if (summary.new_highest) return order(`Climb to floor ${highest}`, onward, "primary");
  if (summary.result === "lost") return order("Try again", onward, "primary");
  return [
    order("Fight it again", onward),
    order(`Back to floor ${highest}`, { do: "travel", floor: highest }, "primary"),
  ];
}

/** @param {Json} hero @param {Json} earned From the summary. @param {Json} [card] From `picker`. @param {Json} [gains] From `growth`. */
function heroGrowth(hero, { level_before: before, level, xp }, card, gains) {
  const risen = level > before;
  return h(
    "li",
    { class: ["hero-card panel", risen && "chosen"], "aria-label": hero.name },
    crest(hero.name),
    div(
      "climb-grow",
      h("h3", {}, hero.name),
      h(
        "p",
        {},
        h("b", { class: [risen && "good"] }, risen ? `Level ${before} → ${level}` : `Level ${level}`),
        span("dim", ` · +${xp} XP`),
      ),
      card && [
        xpBar(hero.xp, card.next_level_xp),
        h("small", { class: "dim" }, xpText(hero, card.next_level_xp)),
      ],
      gains && [
        h("p", { class: "climb-change" }, statChanges(gains.change)),
        gains.became && h("p", {}, "Became ", h("em", {}, gains.became)),
        gains.learned.length > 0 && h("p", {}, "Learned ", h("em", {}, gains.learned.join(", "))),
      ],
    ),
  );
}

/**
 * A summary has only names. The newest item of each name stands for it, unless it has been thrown away.
 * @param {string[]} names
 * @param {Json} position
 * @param {Json | undefined} wares
 * @param {Record<string, string> | undefined} powers
 */
function loot(names, position, wares, powers) {
  const owned = [
    ...roster(position).flatMap(({ name, gear }) =>
      Object.values(gear).map((item) => ({ item, note: `The ${name} has it on` })),
    ),
    ...bagOf(position).map((item, index) => ({
      item,
      note: wares && fitNote(position.run.team, wares.bag[index]),
    })),
  ];
  const cards = names.toReversed().map((name) => {
    const index = owned.findLastIndex(({ item }) => item.name === name);
    if (index < 0) return h("li", { class: "panel dim" }, `${name}, since dropped`);
    const [{ item, note }] = owned.splice(index, 1);
    return h("li", { class: "panel stack" }, itemCard(item, powers), h("small", { class: "dim" }, note));
  });
  return cards.reverse();
}
