/** @import { Scene } from "web/games/sigil/types.js" */
import { unitsOf } from "web/games/sigil/perspective.js";
import { portrait } from "web/games/sigil/reference/figures.js";
import { h, humanize, span } from "web/shared/dom.js";

/** @type {Record<string, string>} */
const COSTS = { action: "Action", free: "Free", turn: "Whole turn" };

/** @param {Json | null} reference @param {string} name @param {boolean} [isOwnerDead] */
export function cardFace(reference, name, isOwnerDead = false) {
  const card = reference?.cards[name];
  const title = span("sg-title", name);
  if (!card) return span("sg-face", span("sg-head", title));
  const assist = isOwnerDead
    ? `No assist without the ${card.hero}.`
    : [h("b", {}, "Assist: "), card.assist_text];
  return h(
    "span",
    { class: "sg-face", "data-kind": card.kind, "data-rarity": card.rarity ?? "sigil" },
    span("sg-head", portrait(card.hero), title),
    span("sg-cost", h("b", {}, COSTS[card.cost]), " ", humanize(card.rarity ?? "sigil")),
    span("sg-text", card.text),
    card.hero && span("sg-assist", assist),
  );
}

/** Whether a side has lost the hero that would assist with a card. @param {Scene} scene @param {string} side @param {string} name */
export function isOwnerDead({ reference, position }, side, name) {
  const owner = reference?.cards[name]?.hero;
  return !unitsOf(position, side).some((id) => position.units[id].hero === owner && position.units[id].hp);
}
