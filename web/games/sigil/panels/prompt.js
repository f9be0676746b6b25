// What to do next, in a headline and a hint.

/** @import { Scene } from "web/games/sigil/types.js" */
import sigil from "web/games/sigil/game.js";
import { choiceTo, unaimedCast } from "web/games/sigil/legal-actions.js";
import { whose } from "web/games/sigil/perspective.js";
import { humanize } from "web/shared/dom.js";
import { describeEnding } from "web/shared/games.js";

/** @param {Scene} scene @returns {[string, string]} */
export function prompt(scene) {
  const { position, view, seat, names, card } = scene;
  const { turn, units, go } = position;
  const hero = scene.active && units[scene.active].hero;
  switch (scene.phase) {
    case "over": {
      const { winner, reason } = view.result;
      const headline = winner === seat ? "You win" : winner ? `${names[winner]} wins` : "Nobody wins";
      return [headline, describeEnding(sigil, reason)];
    }
    case "draft":
      return ["Pick a hero", "Each brings a passive and its own cards."];
    case "activate":
      return ["Choose a hero", "Nothing is settled until it moves or acts."];
    case "turn":
      return [`${hero}'s turn`, options(scene)];
    case "aim":
      return [
        `${hero} casts ${card}`,
        unaimedCast(scene) ? "It needs no target: press Cast." : "Choose a marked tile.",
      ];
    case "step":
      return [`${units[turn.stepper].hero} assists`, `Step to a dot, or stop. Steps left: ${turn.steps}.`];
    case "wait":
      if (view.absent.length) return ["Waiting for a player", "The draft begins when both have joined."];
      if (!position.round) return [go === seat ? "Your pick" : `${names[go]} is picking`, ""];
      return [`${whose(scene, go)} go`, hero ? `The ${hero} is taking its turn.` : ""];
  }
}

/** @param {Scene} scene */
function options(scene) {
  const can = (/** @type {string} */ kind) => Boolean(choiceTo(scene, kind));
  const open = [
    can("move") && "move",
    can("attack") && "attack",
    can("cast") && "cast",
    can("activate") ? "try another hero" : "end the turn",
  ].filter((text) => text !== false);
  return `${humanize(new Intl.ListFormat("en-GB", { type: "disjunction" }).format(open))}.`;
}
