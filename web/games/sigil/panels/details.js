// The panel that tells of whatever is pointed at, or else of the card being aimed or the active hero.

/** @import { Outcome } from "web/games/sigil/field/forecast.js" */
/** @import { Scene } from "web/games/sigil/types.js" */
import { beforeAndAfter, outcomesOf } from "web/games/sigil/field/forecast.js";
import { choiceAt } from "web/games/sigil/legal-actions.js";
import { sideOf, unitName } from "web/games/sigil/perspective.js";
import { cardFace, isOwnerDead } from "web/games/sigil/reference/cards.js";
import { openUnit, unitSheet } from "web/games/sigil/reference/dialogs.js";
import { portrait } from "web/games/sigil/reference/figures.js";
import { aboutButton, healthBar } from "web/games/sigil/reference/heroes.js";
import { statusesAt, statusLine, unitAt } from "web/games/sigil/reference/statuses.js";
import { dimParagraph, div, h, span } from "web/shared/dom.js";

/** `isWanted` says that the person asked for it, so it comes first where there is little room. @param {Scene} scene @param {Tile | null} tile */
export function details(scene, tile) {
  const { card, active, seat, reference } = scene;
  const wanted =
    (tile && aboutTile(scene, tile)) ??
    (card && div("sg-wide-card", cardFace(reference, card, isOwnerDead(scene, seat, card))));
  const usual = () =>
    active
      ? aboutUnit(scene, active)
      : dimParagraph("Point at a hero or a tile, or tap it, to read about it.");
  return { element: wanted || usual(), isWanted: Boolean(wanted) };
}

/** @param {Scene} scene @param {Tile} tile */
function aboutTile(scene, tile) {
  const id = unitAt(scene, tile);
  const outcomes = outcomesOf(scene, choiceAt(scene, tile));
  if (outcomes.length) {
    const targetFirst = outcomes.toSorted((one, other) => Number(other.id === id) - Number(one.id === id));
    const rows = targetFirst.map((outcome) => forecastRow(scene, outcome));
    return div("sg-subject", h("ul", { class: "sg-outcomes" }, rows), id && moreAbout(scene, id));
  }
  if (id) return aboutUnit(scene, id);
  const statuses = statusesAt(scene, tile);
  return statuses.length ? h("p", {}, statuses.map(statusLine)) : null;
}

/** @param {Scene} scene @param {string} id */
function aboutUnit(scene, id) {
  return div("sg-subject", unitSheet(scene, id, unitName(scene, id)), moreAbout(scene, id));
}

/** @param {Scene} scene @param {string} id */
function moreAbout(scene, id) {
  return aboutButton(`the ${scene.position.units[id].hero}`, () => openUnit(scene, id));
}

/** @param {Scene} scene @param {Outcome} outcome */
function forecastRow(scene, outcome) {
  const { id, unit, hp, note } = outcome;
  return h(
    "li",
    { class: [`sg-${sideOf(id)}`, !hp && "sg-lethal"], title: unitName(scene, id) },
    portrait(unit.hero),
    span("sg-who", h("b", {}, unit.hero), " ", note),
    beforeAndAfter(outcome),
    healthBar(unit, hp),
  );
}
