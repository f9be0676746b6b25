import { emblem } from "web/games/battle/emblems.js";
import { STATS, titled } from "web/games/battle/panels/wording.js";
import { dimParagraph, h, humanize } from "web/shared/dom.js";

/** The bonuses whose names don't say enough. # is the amount. @type {Record<string, string>} */
const BONUSES = {
  ...Object.fromEntries(
    ["fire", "ice", "lightning", "light", "dark", "physical"].map((kind) => [kind, `+#% ${kind} damage`]),
  ),
  added_fire: "hits add #% as fire",
  added_lightning: "hits add #% as lightning",
  bleed_chance: "#% chance to cause bleeding",
  boss_damage: "+#% damage to elites and bosses",
  cooldown: "cooldowns are # shorter",
  crit: "+#% crit chance",
  defense: "+#% DEF",
  evade: "+#% chance to dodge",
  execute: "+#% damage to the badly hurt",
  hit: "+#% hit chance",
  hp: "+#% max HP",
  life_steal: "heals by #% of damage dealt",
  move: "+# Move",
  poison_chance: "#% chance to poison",
  reduction: "takes #% less damage",
  regeneration: "regains #% of max HP a turn",
  strike_twice: "#% chance to strike twice",
  stun_chance: "#% chance to stun",
  thorns: "returns #% of damage taken",
  ward: "#% chance to resist a status",
};

/**
 * An item of a view.
 * @param {Json} item
 * @param {Record<string, string>} [powers] What each power does, from the guide.
 */
export function itemCard(item, powers = {}) {
  const rarity = item.rarity ?? "common";
  const piece = item.piece === "body" ? "armor" : item.piece;
  const sort = [humanize(rarity), item.weight, item.weapon ?? piece].filter(Boolean).join(" ");
  const notes = [sort, item.set && `${item.set} set`, item.only_for && `${item.only_for} only`];
  const bonuses = bonusesText(item.bonuses ?? {});
  return h(
    "div",
    { class: "battle-item", "data-rarity": rarity },
    emblem(item.weapon ?? item.piece),
    h(
      "div",
      {},
      h("strong", {}, item.name),
      dimParagraph(notes.filter(Boolean).join(" · ")),
      h("p", {}, statChanges(item)),
      bonuses !== "" && h("p", {}, humanize(bonuses)),
      (item.powers ?? []).map((/** @type {string} */ power) =>
        h("p", {}, h("em", {}, titled(power)), powers[power] && `: ${powers[power]}`),
      ),
    ),
  );
}

/** Those of HP, ATK, DEF and Move that aren't 0, with their signs. @param {Json} numbers */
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

/** @param {Record<string, number>} bonuses */
export function bonusesText(bonuses) {
  return Object.entries(bonuses)
    .map(([name, amount]) => (BONUSES[name] ?? `+#% ${name.replaceAll("_", " ")}`).replace("#", `${amount}`))
    .join(", ");
}
