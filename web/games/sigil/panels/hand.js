/** @import { Intents, Scene } from "web/games/sigil/types.js" */
import { nearAndFar, whose } from "web/games/sigil/perspective.js";
import { cardFace, isOwnerDead } from "web/games/sigil/reference/cards.js";
import { openCard } from "web/games/sigil/reference/dialogs.js";
import { button, dimParagraph, div, h, span } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";

/** Each hand that the view shows. @param {Scene} scene @param {Intents} intents */
export function hands(scene, intents) {
  const open = nearAndFar(scene.seat).filter((side) => scene.position[side].hand);
  if (!open.length) return [dimParagraph("Both hands are secret until the match is over.")];
  return open.map((side) => hand(scene, side, intents));
}

/** @param {Scene} scene @param {string} side @param {Intents} intents */
function hand(scene, side, intents) {
  /** @type {string[]} */
  const names = scene.position[side].hand;
  const isBarred = (/** @type {string} */ name) => Number(Object.hasOwn(scene.offer.barred, name));
  // A hand has no limit, so what can be played comes first.
  const cards = names.toSorted((one, other) => isBarred(one) - isBarred(other));
  return h(
    "section",
    { class: [`sg-${side}`, side === scene.seat && scene.phase !== "over" && "sg-own-hand"] },
    h(
      "h3",
      {},
      `${whose(scene, side)} hand `,
      span("dim sg-aside", names.length === 1 ? "1 card" : `${names.length} cards`),
    ),
    div(
      "sg-hand",
      cards.map((name) => card(scene, side, name, intents)),
      !names.length && dimParagraph("No cards."),
    ),
  );
}

/** Pressing one aims it or, if it can't be played, opens it. @param {Scene} scene @param {string} side @param {string} name @param {Intents} intents */
function card(scene, side, name, intents) {
  const { offer, phase, reference } = scene;
  const playable = offer.choices.some(({ action }) => action.card === name);
  const barred = lookUp(offer.barred, name);
  const state = {
    why: phase === "activate" ? "Choose a hero to cast it first." : barred,
    isOwnerDead: isOwnerDead(scene, side, name),
  };
  const press = () =>
    playable ? intents.aim(scene.card === name ? null : name) : openCard(reference, name, state);
  const face = [
    cardFace(reference, name, state.isOwnerDead),
    phase !== "step" && barred && span("sg-why", barred),
  ];
  return button(face, press, {
    class: ["sg-card", playable && "sg-open", barred && "sg-barred"],
    "data-key": `card ${side} ${name}`,
    "data-card": name,
    ...(playable ? { "aria-pressed": scene.card === name } : { "aria-haspopup": "dialog" }),
  });
}
