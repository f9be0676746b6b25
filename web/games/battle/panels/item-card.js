import { emblem } from "web/games/battle/emblems.js";
import { dimParagraph, h, humanize } from "web/shared/dom.js";

const STATS = { atk: "ATK", defense: "DEF", hp: "HP", move: "Move" };
/** Every other bonus is a percentage. */
const FLAT_BONUSES = ["move", "cooldown"];

/**
 * An item of a view.
 * @param {Json} item
 * @param {Record<string, string>} [powers] What each power does, from the guide.
 */
export function itemCard(item, powers = {}) {
  const rarity = item.rarity ?? "common";
  const sort = [humanize(rarity), item.weight, item.weapon ?? item.piece].filter(Boolean).join(" ");
  const notes = [sort, item.set && `${item.set} set`, item.only_for && `${item.only_for} only`];
  const bonuses = Object.entries(item.bonuses ?? {}).map(([name, amount]) => bonus(name, amount));
  return h(
    "div",
    { class: "battle-item", "data-rarity": rarity },
    emblem(item.weapon ?? item.piece),
    h(
      "div",
      {},
      h("strong", {}, item.name),
      dimParagraph(notes.filter(Boolean).join(" · ")),
      h("p", { class: "battle-changes" }, statChanges(item)),
      bonuses.length > 0 && h("p", {}, bonuses.join(", ")),
      (item.powers ?? []).map((/** @type {string} */ power) =>
        h("p", {}, h("em", {}, humanize(power)), powers[power] && `: ${powers[power]}`),
      ),
    ),
  );
}

/** Those of ATK, DEF, HP and Move that aren't 0, with their signs. @param {Json} numbers */
export function statChanges(numbers) {
  return Object.entries(STATS)
    .filter(([key]) => numbers[key])
    .map(([key, label]) => {
      const gain = numbers[key] > 0;
      return h(
        "span",
        { class: gain ? "good" : "bad" },
        `${gain ? "+" : "−"}${Math.abs(numbers[key])} ${label} `,
      );
    });
}

/** @param {string} name @param {number} amount */
function bonus(name, amount) {
  const label = { hp: "max HP", defense: "DEF", hit: "hit chance" }[name] ?? name.replaceAll("_", " ");
  return `${name === "cooldown" ? "−" : "+"}${amount}${FLAT_BONUSES.includes(name) ? "" : "%"} ${label}`;
}
