// The buttons for a turn, and those for looking things up.

/** @import { Choice, Intents, Scene } from "web/games/sigil/types.js" */
import { choiceTo, unaimedCast } from "web/games/sigil/legal-actions.js";
import { openCardList } from "web/games/sigil/reference/dialogs.js";
import { openGuide } from "web/games/sigil/reference/guide.js";
import { askToConfirm, button } from "web/shared/dom.js";

/** @param {Scene} scene */
export function lookUpButtons({ reference, position }) {
  return [
    button("?", () => openGuide(reference), { "aria-label": "How to play", title: "How to play (?)" }),
    reference && button("Cards", () => openCardList(reference, position), { title: "All cards (C)" }),
  ];
}

/** @param {Scene} scene @param {Intents} intents */
export function turnButtons(scene, intents) {
  /** @param {string} label @param {Choice | undefined} choice @param {boolean} [urged] */
  const offering = (label, choice, urged) =>
    button(label, (element) => choice && intents.play(choice.action, element), {
      disabled: !choice,
      class: urged && choice && "primary",
    });
  if (scene.phase === "step") return [offering("Stop", choiceTo(scene, "stop"))];
  if (scene.phase === "aim") {
    const cast = unaimedCast(scene);
    return [button("Cancel", () => intents.aim(null)), cast && offering("Cast", cast, true)];
  }
  return [
    offering("Undo", choiceTo(scene, "undo")),
    offering("End turn", choiceTo(scene, "end_turn"), !wouldWasteTurn(scene)),
  ];
}

/** Resolves to whether the turn is to end. It asks only if the hero has yet to act. @param {Scene} scene */
export async function confirmEndOfTurn(scene) {
  if (!scene.active || !wouldWasteTurn(scene)) return true;
  const { hero } = scene.position.units[scene.active];
  const consequence = `The ${hero} has not attacked or cast a hero's card, and gets no other turn this round.`;
  return askToConfirm(`End the ${hero}'s turn?`, consequence, "End it anyway");
}

/** @param {Scene} scene */
function wouldWasteTurn(scene) {
  return (
    !scene.position.turn?.action_spent && ["move", "attack", "cast"].some((kind) => choiceTo(scene, kind))
  );
}
