/** @import { Intents, Scene } from "web/games/sigil/types.js" */
import { emblem } from "web/games/sigil/emblems.js";
import { nearAndFar, sideName } from "web/games/sigil/perspective.js";
import { button, dimParagraph, div, h, humanize, span } from "web/shared/dom.js";
import { showRefusal } from "web/shared/refusal.js";

/** @type {Record<string, string>} */
const COSTS = { action: "Action", free: "Free", turn: "Whole turn" };

/** Each hand that the view shows. @param {Scene} scene @param {Intents} intents */
export function hands(scene, intents) {
  const open = nearAndFar(scene.seat).filter((side) => scene.position[side].hand);
  if (!open.length) return [dimParagraph("Both hands are secret until the match is over.")];
  return open.map((side) => hand(scene, side, intents));
}

/**
 * @param {Scene} scene
 * @param {string} side Who holds it.
 * @param {string} name
 */
export function cardFace({ reference, position }, side, name) {
  const card = reference?.cards[name];
  const title = span("sg-title", name);
  if (!card) return span("sg-face", span("sg-head", title));
  const orphaned = !Object.entries(position.units).some(
    ([id, unit]) => id.startsWith(side) && unit.hero === card.hero && unit.hp,
  );
  const assist = orphaned ? `No assist without the ${card.hero}.` : card.assist_text;
  return h(
    "span",
    { class: "sg-face", "data-kind": card.kind, "data-rarity": card.rarity ?? "sigil" },
    span("sg-head", emblem(card.hero ?? "sigil"), title),
    span("sg-cost", h("b", {}, COSTS[card.cost]), " ", humanize(card.rarity ?? "sigil")),
    span("sg-text", card.text),
    card.hero && span("sg-assist", !orphaned && h("b", {}, "Assist: "), assist),
  );
}

/** @param {Scene} scene @param {string} side @param {Intents} intents */
function hand(scene, side, intents) {
  /** @type {string[]} */
  const names = scene.position[side].hand;
  const { barred } = scene.offer;
  // A hand has no limit, so what can be played comes first.
  const cards = names
    .map((name, index) => ({ name, key: `card ${side} ${name} ${names.indexOf(name) < index ? index : ""}` }))
    .sort((one, other) => Number(one.name in barred) - Number(other.name in barred));
  return h(
    "section",
    { class: "stack" },
    h("h3", {}, side === scene.seat ? "Your hand" : `${sideName(side, scene.seat)}'s hand`),
    div(
      "sg-hand",
      cards.map(({ name, key }) => card(scene, side, name, key, intents)),
      !names.length && dimParagraph("No cards."),
    ),
  );
}

/** @param {Scene} scene @param {string} side @param {string} name @param {string} key @param {Intents} intents */
function card(scene, side, name, key, intents) {
  const playable = scene.offer.choices.some(({ action }) => action.card === name);
  const barred = scene.phase === "step" ? null : scene.offer.barred[name];
  const why = scene.phase === "activate" ? "Choose a hero to cast it first." : scene.offer.barred[name];
  /** @param {HTMLElement} element */
  const press = (element) => {
    if (playable) intents.aim(scene.card === name ? null : name);
    else if (why) showRefusal(why, element.getBoundingClientRect());
  };
  return button([cardFace(scene, side, name), barred && span("sg-why", barred)], press, {
    class: ["sg-card", playable && "sg-open", name in scene.offer.barred && "sg-barred"],
    "data-key": key,
    "data-card": name,
    "aria-pressed": scene.card === name,
    "aria-disabled": !playable,
  });
}
