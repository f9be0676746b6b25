// Heroes and ascensions as the `picker` question describes them.

import { emblem } from "web/games/battle/emblems.js";
import { h, humanize, span } from "web/shared/dom.js";

const NUMBERS = { max_hp: "HP", atk: "ATK", defense: "DEF", move: "Move" };

/**
 * A class's figure in its side's shape.
 * @param {string} name
 * @param {string} [side] "blue", "red", or "unpicked" for a hero that is in no team.
 */
export function crest(name, side = "blue") {
  return h("span", { class: ["crest hero-crest", side], "aria-hidden": true }, emblem(name));
}

/**
 * @param {Json} card
 * @param {Json[]} peers Each number's bar is measured against the best of these.
 */
export function heroNumbers(card, peers) {
  const rows = Object.entries(NUMBERS).map(([key, label]) => {
    const share = card[key] / Math.max(1, ...peers.map((peer) => peer[key]));
    return h("div", { style: { "--share": `${100 * share}%` } }, h("dt", {}, label), h("dd", {}, card[key]));
  });
  return h("dl", { class: "hero-numbers" }, rows);
}

/** @param {Json} card */
export function equipmentText(card) {
  return `${humanize(card.weapons.join(", "))} · ${card.armor.join(" or ")} armor`;
}

/** @param {string} kind @param {Json} power */
export function powerNote(kind, { name, about }) {
  return h("p", { class: "hero-power" }, h("b", {}, name), " ", h("small", {}, kind), h("span", {}, about));
}

/**
 * @param {Json} ascension
 * @param {{chosen: boolean, numbers?: Node, control?: Node}} parts
 */
export function ascensionCard(ascension, { chosen, numbers, control }) {
  const { name, element, about, ability, ultimate } = ascension;
  return h(
    "article",
    { class: ["hero-card panel", chosen && "chosen"], "aria-label": name },
    h("header", { class: "row" }, h("h3", {}, name), span("tag", humanize(element))),
    h("p", {}, about),
    numbers,
    powerNote("ability", ability),
    powerNote("ultimate", ultimate),
    control,
  );
}
