/** @import { Scene } from "web/games/sigil/types.js" */
import { sideOf, unitName } from "web/games/sigil/perspective.js";
import { cardFace, isOwnerDead } from "web/games/sigil/reference/cards.js";
import { button, fill, h, span } from "web/shared/dom.js";

/** The cards that the other side has just cast. They stay until they are dismissed, or the player acts. */
export class Casts {
  #cards = h("ol", { tabindex: 0, "aria-label": "Cards just cast" });
  element = h(
    "div",
    { class: "sg-casts", hidden: true },
    this.#cards,
    button("×", () => this.dismiss(), { class: "quiet", "aria-label": "Dismiss the cards just cast" }),
  );
  /** The side that cast them. A watcher is shown one side's at a time. @type {string | null} */
  #side = null;

  /** @param {Scene} scene @param {Json[]} facts */
  follow(scene, facts) {
    for (const { fact, unit, card } of facts) {
      if (fact === "activated" && sideOf(unit) === scene.seat) this.dismiss();
      if (fact === "cast" && sideOf(unit) !== scene.seat) this.#add(scene, unit, card);
    }
  }

  dismiss() {
    this.#side = null;
    this.element.hidden = true;
    fill(this.#cards);
  }

  /** @param {Scene} scene @param {string} unit @param {string} card */
  #add(scene, unit, card) {
    const side = sideOf(unit);
    if (side !== this.#side) this.dismiss();
    this.#side = side;
    this.element.hidden = false;
    this.element.className = `sg-casts sg-${side}`;
    const face = cardFace(scene.reference, card, isOwnerDead(scene, side, card));
    face.firstElementChild?.append(span("sg-caster", `cast by ${unitName(scene, unit)}`));
    this.#cards.prepend(h("li", { class: "sg-wide-card" }, face));
    this.#cards.scrollLeft = 0;
  }
}
