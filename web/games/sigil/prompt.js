// What to do next, in a headline and a hint.

import sigil from "web/games/sigil/game.js";
/** @import { Scene } from "web/games/sigil/types.js" */
import { unaimedCast } from "web/games/sigil/legal-actions.js";
import { sideName } from "web/games/sigil/perspective.js";
import { describeEnding } from "web/shared/games.js";

/** @param {Scene} scene @returns {[string, string]} */
export function prompt(scene) {
  const { position, view, seat, card } = scene;
  const { turn, units, go } = position;
  const hero = scene.active && units[scene.active].hero;
  switch (scene.phase) {
    case "over": {
      const { winner, reason } = view.result;
      const headline = winner === seat ? "You win" : winner ? `Side ${winner} wins` : "Nobody wins";
      return [headline, describeEnding(sigil, reason)];
    }
    case "draft":
      return ["Pick a hero", "Each brings its passive, and its own cards for your deck."];
    case "activate":
      return ["Choose a hero", "Try any that glows. Nothing is settled until it moves or acts."];
    case "turn":
      return [`${hero}'s turn`, options(scene)];
    case "aim":
      return [
        `${hero} casts ${card}`,
        unaimedCast(scene) ? "It needs no target: press Cast." : "Choose a marked tile.",
      ];
    case "step":
      return [
        `${units[turn.stepper].hero} assists`,
        `Step to a marked tile, or stop. Steps left: ${turn.steps}.`,
      ];
    case "wait":
      if (view.absent.length)
        return ["Waiting for a player", `Side ${view.absent.join(" and ")} has yet to join.`];
      if (!position.round) return [go === seat ? "Your pick" : `Side ${go} is picking`, ""];
      return [
        go === seat ? "Your go" : `${sideName(go, seat)}'s go`,
        hero ? `The ${hero} is taking its turn.` : "",
      ];
  }
}

/** @param {Scene} scene */
function options({ offer }) {
  const can = (/** @type {string} */ kind) => offer.choices.some(({ action }) => action.do === kind);
  const open = [
    can("move") && "move to a dot",
    can("attack") && "attack a marked enemy",
    can("cast") && "cast a card",
    can("activate") ? "try another hero" : "end the turn",
  ].filter((text) => text !== false);
  return `You can ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(open)}.`;
}
