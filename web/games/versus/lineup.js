import { crest } from "web/games/battle/panels/hero-cards.js";
import { button, h } from "web/shared/dom.js";

/**
 * A team in its order.
 * @param {Json[]} team
 * @param {string} side
 * @param {{size: number, change: (team: Json[]) => void}} [draft] While it is still being chosen.
 */
export function lineUp(team, side, draft) {
  const places = Array.from({ length: draft?.size ?? team.length }, (_, place) => {
    if (!team[place]) return h("li", { class: "panel empty" }, place + 1);
    const { hero, ascension } = team[place];
    const names = [h("b", {}, hero), h("small", { class: "dim" }, ascension)];
    return h(
      "li",
      { class: "panel" },
      crest(hero, side),
      names,
      draft && controls(team, place, draft.change),
    );
  });
  return h("ol", { class: "versus-lineup", "aria-label": "Line-up" }, places);
}

/** @param {Json[]} team @param {number} place @param {(team: Json[]) => void} change */
function controls(team, place, change) {
  const member = team[place];
  const others = team.toSpliced(place, 1);
  /** @param {string} sign @param {string} label @param {Json[] | false} outcome */
  const control = (sign, label, outcome) =>
    button(sign, () => outcome && change(outcome), {
      class: "quiet",
      title: label,
      "aria-label": label,
      "data-key": label,
      disabled: !outcome,
    });
  return h(
    "div",
    {},
    control("‹", `Move ${member.hero} earlier`, place > 0 && others.toSpliced(place - 1, 0, member)),
    control("×", `Dismiss ${member.hero}`, others),
    control(
      "›",
      `Move ${member.hero} later`,
      place < others.length && others.toSpliced(place + 1, 0, member),
    ),
  );
}
