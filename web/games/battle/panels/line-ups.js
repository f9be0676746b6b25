// Both sides' units, each of which opens its description.

/** @import { Field } from "web/games/battle/battlefield.js" */
import { portrait } from "web/games/battle/map/token.js";
import { healthBar } from "web/games/battle/panels/bars.js";
import { crest } from "web/games/battle/panels/hero-cards.js";
import { colourOf, labelOf, standing } from "web/games/battle/units.js";
import { button, div, h, humanize, span } from "web/shared/dom.js";

/** @param {Field} field @param {(unit: Json) => unknown} inspect */
export function lineUps({ host, controller, guide }, inspect) {
  const { battle, teams } = controller.scene;

  /** @param {Json} unit */
  const inSight = (unit) =>
    button(
      [
        portrait(battle, unit, guide?.harmful),
        h("b", {}, labelOf(battle, unit), " ", h("small", {}, unit.ascension ?? `level ${unit.level}`)),
        h("small", {}, ` ${unit.hp}/${unit.max_hp} HP`),
        healthBar(unit),
      ],
      () => inspect(unit),
      { title: `On tile ${unit.tile}`, "data-key": unit.id, "data-inspect": unit.id },
    );

  /** Only a side that is seen whole lists its `fallen`. @param {Json} side @param {Json} member */
  const outOfSight = (side, member) =>
    button(
      [
        crest(member.hero, colourOf(battle, side.name)),
        h("b", {}, member.hero, " ", h("small", {}, member.ascension)),
        span("dim", side.fallen ? " Fallen" : member.wasSeenFalling ? " Seen to fall" : " Not in sight"),
      ],
      () => teams?.describe?.(member),
      { class: "battle-unseen", disabled: !teams?.describe, "data-key": `${side.name} ${member.hero}` },
    );

  /** @param {Json} side */
  function team(side) {
    const units = standing(battle).filter((unit) => unit.side === side.name);
    const missing = (teams?.members[side.name] ?? []).filter(
      ({ hero }) => !units.some((unit) => unit.role === "hero" && unit.name === hero),
    );
    const entries = [...units.map(inSight), ...missing.map((member) => outOfSight(side, member))];
    const note =
      missing.length > 0 &&
      !side.fallen &&
      h("small", { class: "dim" }, "Out of your sight, a hero may have fallen or been revived.");
    const name = host.nameOf(side.name) ?? humanize(side.name);
    return (
      entries.length > 0 &&
      h("div", { class: "battle-team", role: "group", "aria-label": name }, h("h3", {}, name), entries, note)
    );
  }

  const ownLast = battle.sides[0].name === host.seat ? battle.sides.toReversed() : battle.sides;
  return div("battle-teams", ownLast.map(team));
}
