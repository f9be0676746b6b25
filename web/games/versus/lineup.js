import { crest } from "web/games/battle/panels/hero-cards.js";
import { button, h } from "web/shared/dom.js";

/**
 * A team in its order.
 * @param {Json[]} team
 * @param {string} side
 * @param {((member: Json) => unknown) | undefined} choose What pressing a member does, if anything.
 * @param {number} [size] While it is still being chosen, the places to fill.
 */
export function lineUp(team, side, choose, size = team.length) {
  const places = Array.from({ length: size }, (_, place) => {
    const member = team[place];
    if (!member) return h("li", { class: "empty" }, place + 1);
    const { hero, ascension } = member;
    const face = [crest(hero, side), h("b", {}, hero), " ", h("small", { class: "dim" }, ascension)];
    return h(
      "li",
      {},
      button(face, () => choose?.(member), {
        "aria-label": `${hero}, ${ascension}`,
        "data-key": `member ${hero}`,
        disabled: !choose,
      }),
    );
  });
  return h("ol", { class: "versus-lineup", "aria-label": "Line-up" }, places);
}
