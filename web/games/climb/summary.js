import { crest } from "web/games/battle/panels/hero-cards.js";
import { itemCard } from "web/games/battle/panels/item-card.js";
import { gold } from "web/games/climb/gold.js";
import { bagOf, counted, roster } from "web/games/climb/roster.js";
import { button, dimParagraph, div, h, row, span } from "web/shared/dom.js";

/**
 * What a floor's battle brought.
 * @param {Host} host
 * @param {BoardUpdate} update
 * @param {Record<string, string> | undefined} powers
 * @param {() => void} showField Shows the field as the battle left it.
 */
export function floorSummary(host, { view, playable }, powers, showField) {
  const { summary } = view.position.run;
  const won = summary.result === "won";
  const found = [...summary.items, ...(summary.gift ? [summary.gift] : [])];
  const onward = summary.new_highest
    ? `Climb to floor ${summary.new_highest}`
    : won
      ? "Fight it again"
      : "Try again";
  const { highest } = view.position.run;
  const act = (/** @type {Json} */ action) => (/** @type {Element} */ where) => host.act(action, where);
  const below = won && !summary.new_highest;
  return h(
    "section",
    { class: ["climb-summary stack", summary.result], "aria-label": "Summary" },
    h("h2", {}, won ? `Floor ${summary.floor} is won` : `Defeat on floor ${summary.floor}`),
    dimParagraph(
      won
        ? `It took ${counted(summary.turns, "turn")}.`
        : "The fallen rise again, and keep all that they earned.",
    ),
    h("ul", { class: "climb-growth" }, summary.heroes.map(growth)),
    row(h("h3", {}, "Spoils"), gold(summary.gold), !found.length && span("dim", "and no items")),
    summary.gift && h("p", { class: "good" }, `For reaching floor ${highest}, a gift: ${summary.gift}.`),
    found.length > 0 && div("climb-loot", loot(found, view.position, powers)),
    found.length > 0 &&
      playable &&
      dimParagraph("Before the next battle, pick a hero and open its gear to put these on."),
    row(
      button("See the field", showField),
      playable && button(onward, act({ do: "continue" }), { class: [!below && "primary"] }),
      playable &&
        below &&
        button(`Back to floor ${highest}`, act({ do: "travel", floor: highest }), { class: "primary" }),
    ),
  );
}

/** @param {Json} grown */
function growth({ hero, level_before: before, level, xp, at_cap: capped }) {
  const risen = level > before;
  return h(
    "li",
    { class: ["hero-card panel", risen && "chosen"], "aria-label": hero },
    crest(hero),
    h("h3", {}, hero),
    h("span", { class: [risen && "good"] }, risen ? `Level ${before} → ${level}` : `Level ${level}`),
    h("small", { class: "dim" }, `+${xp} XP`, capped && ", at the level cap"),
  );
}

/**
 * A summary has only names. The newest item of each name stands for it, unless it has been thrown away.
 * @param {string[]} names
 * @param {Json} position
 * @param {Record<string, string> | undefined} powers
 */
function loot(names, position, powers) {
  const owned = [...roster(position).flatMap((hero) => Object.values(hero.gear)), ...bagOf(position)];
  const cards = names.toReversed().map((name) => {
    const index = owned.findLastIndex((item) => item.name === name);
    return index < 0 ? dimParagraph(name) : itemCard(owned.splice(index, 1)[0], powers);
  });
  return cards.reverse();
}
