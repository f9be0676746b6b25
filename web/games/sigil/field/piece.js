import { sideOf } from "web/games/sigil/perspective.js";
import { figure } from "web/games/sigil/reference/figures.js";
import { healthBar } from "web/games/sigil/reference/heroes.js";
import { statusesOf } from "web/games/sigil/reference/statuses.js";
import { h, span } from "web/shared/dom.js";

const COMPASS = ["north", "east", "south", "west"];
const ON_SCREEN = ["up", "right", "down", "left"];

/**
 * A unit as it stands on the board.
 * @param {string} id
 * @param {Json} unit
 * @param {boolean} flipped Whether south is up.
 */
export function piece(id, unit, flipped) {
  const facing = ON_SCREEN[(COMPASS.indexOf(unit.facing) + (flipped ? 2 : 0)) % 4];
  return h(
    "span",
    { class: ["sg-token", `sg-${sideOf(id)}`, unit.acted && "sg-acted"], "data-facing": facing },
    span("sg-base"),
    figure(unit.hero),
    span("sg-facing"),
    span("sg-plate", span("sg-hp", unit.hp), span("sg-name", unit.hero), healthBar(unit)),
    span(
      "sg-signs",
      statusesOf(unit).map(({ sign, name }) => h("span", { "data-status": name }, sign)),
    ),
  );
}
