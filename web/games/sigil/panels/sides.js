// Each side's summary, and the turn counter between them.

/** @import { Scene } from "web/games/sigil/types.js" */
import { nearAndFar, sideName, unitsOf, whose } from "web/games/sigil/perspective.js";
import { openLineUp } from "web/games/sigil/reference/dialogs.js";
import { portrait } from "web/games/sigil/reference/figures.js";
import { button, div, h, span } from "web/shared/dom.js";

/** @param {Scene} scene */
export function sides(scene) {
  const [near, far] = nearAndFar(scene.seat);
  return [summary(scene, near), counter(scene), summary(scene, far)];
}

/** @param {Scene} scene */
function counter({ position, view }) {
  const turns = Object.values(position.units).filter(({ hp, acted }) => hp || acted);
  const turn = Math.min(turns.length, turns.filter(({ acted }) => acted).length + 1);
  return div(
    "sg-round",
    h("span", {}, "Round ", h("b", {}, position.round), `/${view.options.round_limit} `),
    h("span", {}, `Turn ${turn}/${turns.length}`),
  );
}

/** @param {Scene} scene @param {string} side */
function summary(scene, side) {
  const { position, phase } = scene;
  const { hand_size, deck_size } = position[side];
  const roll = unitsOf(position, side).map((id) => {
    const { hero, hp, acted } = position.units[id];
    return h("span", { class: !hp ? "sg-fallen" : acted && "sg-acted" }, portrait(hero));
  });
  const face = [
    span("sg-title", sideName(scene, side)),
    span("sg-roll", roll),
    span("sg-counts", `Hand ${hand_size} · Deck ${deck_size}`),
  ];
  return button(face, () => openLineUp(scene, side), {
    class: ["sg-summary", `sg-${side}`, position.go === side && phase !== "over" && "sg-to-act"],
    title: `${whose(scene, side)} line-up`,
    "aria-haspopup": "dialog",
    "data-key": `side ${side}`,
    "data-side": side,
  });
}
