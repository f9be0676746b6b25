// Dialogs for reading about cards and heroes. Opening one never sends an action.

/** @import { Scene } from "web/games/sigil/types.js" */
/** @import { Child } from "web/shared/dom.js" */
import { sideOf, unitName, unitsOf, whose } from "web/games/sigil/perspective.js";
import { cardFace } from "web/games/sigil/reference/cards.js";
import { heroSheet } from "web/games/sigil/reference/heroes.js";
import { statusesAt, statusesOf, statusLine } from "web/games/sigil/reference/statuses.js";
import { button, dimParagraph, div, fill, h, openDialog } from "web/shared/dom.js";

/** @param {Json | null} reference @param {string} name @param {{why?: string, isOwnerDead?: boolean}} [state] */
export function openCard(reference, name, { why, isOwnerDead } = {}) {
  const face = div("sg-large-card", cardFace(reference, name, isOwnerDead));
  openDialog(name, face, why && h("p", {}, why)).classList.add("brief");
}

/** A hero that is not on the board. @param {Json | null} reference @param {string} name @param {Child} [below] */
export function openHero(reference, name, below) {
  return openDialog(name, heroSheet(reference, name), below, cardsOf(reference, name));
}

/** @param {Scene} scene @param {string} id */
export function openUnit(scene, id) {
  const { hero } = scene.position.units[id];
  openDialog(unitName(scene, id), unitSheet(scene, id, hero), cardsOf(scene.reference, hero));
}

/** @param {Scene} scene @param {string} side */
export function openLineUp(scene, side) {
  const { units } = scene.position;
  const entry = (/** @type {string} */ id) =>
    h(
      "li",
      {},
      button(unitSheet(scene, id, units[id].hero), () => openUnit(scene, id)),
    );
  openDialog(
    `${whose(scene, side)} line-up`,
    h("ul", { class: "sg-line-up" }, unitsOf(scene.position, side).map(entry)),
  );
}

/** A unit as it is now. @param {Scene} scene @param {string} id @param {string} title */
export function unitSheet(scene, id, title) {
  const unit = scene.position.units[id];
  const notes = (unit.tile ? statusesAt(scene, unit.tile) : statusesOf(unit)).map(statusLine);
  return heroSheet(scene.reference, unit.hero, { side: sideOf(id), title, unit, notes });
}

/** Every card, by hero, with the heroes of this match first. @param {Json} reference @param {Json} position */
export function openCardList(reference, position) {
  const { cards, suites } = reference;
  const heroes = new Set([...position.a.team, ...position.b.team, ...Object.keys(suites)]);
  const sigils = Object.keys(cards).filter((name) => !cards[name].hero);
  /** @type {{title: string, names: string[]}[]} */
  const groups = [
    ...[...heroes].map((hero) => ({ title: hero, names: suites[hero] })),
    { title: "Sigils", names: sigils },
  ];
  const list = h("section", { class: "sg-card-list stack", "aria-label": "Cards", tabindex: 0 });
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search the cards" });
  const draw = () => {
    const wanted = search.value.trim().toLowerCase();
    const fits = (/** @type {string} */ name) =>
      [name, cards[name].text, cards[name].assist_text].join(" ").toLowerCase().includes(wanted);
    const found = groups.flatMap(({ title, names }) =>
      names.some(fits) ? cardGroup(reference, title, names.filter(fits)) : [],
    );
    fill(list, found.length ? found : dimParagraph("No card has those words."));
  };
  search.addEventListener("input", draw);
  draw();
  openDialog("All cards", search, list).classList.add("sg-all-cards");
}

/** @param {Json | null} reference @param {string} hero */
function cardsOf(reference, hero) {
  const names = reference?.suites[hero];
  return names?.length > 0 && cardGroup(reference, "Its cards", names);
}

/** @param {Json | null} reference @param {string} title @param {string[]} names */
function cardGroup(reference, title, names) {
  const faces = names.map((name) => cardFace(reference, name));
  return div("stack", h("h3", {}, title), div("sg-faces", faces));
}
