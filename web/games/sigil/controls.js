// Above and below the board: each side's summary, and the turn's buttons.

/** @import { Choice, Intents, Scene } from "web/games/sigil/types.js" */
import { unaimedCast } from "web/games/sigil/legal-actions.js";
import { sideName, sideOf } from "web/games/sigil/perspective.js";
import { crest } from "web/games/sigil/piece.js";
import { button, h, span } from "web/shared/dom.js";

/** @param {Scene} scene @param {string} side */
export function sideSummary({ position, seat, phase }, side) {
  const { hand_size, deck_size } = position[side];
  const units = Object.entries(position.units).filter(([id]) => sideOf(id) === side);
  const waiting = units.filter(([, unit]) => unit.hp && !unit.acted).length;
  return h(
    "div",
    {
      class: ["sg-summary", `sg-${side}`, position.go === side && phase !== "over" && "sg-to-act"],
      "data-side": side,
    },
    h("h3", {}, sideName(side, seat)),
    h(
      "span",
      { class: "sg-roll", role: "img", "aria-label": `${waiting} yet to act` },
      units.map(([, { hero, hp, acted }]) =>
        h("span", { class: !hp ? "sg-fallen" : acted && "sg-acted", title: hero }, crest(side, hero)),
      ),
    ),
    h("span", {}, "Hand ", h("b", {}, hand_size), " · Deck ", h("b", {}, deck_size)),
  );
}

/** @param {Scene} scene @param {Intents} intents */
export function controls(scene, intents) {
  const { phase, offer, position } = scene;
  const own = scene.active !== null && position.go === scene.seat;
  const find = (/** @type {string} */ kind) => offer.choices.find(({ action }) => action.do === kind);
  /** @param {string} label @param {Choice | undefined} choice @param {boolean} [urged] */
  const offering = (label, choice, urged) =>
    button(label, (element) => choice && intents.play(choice.action, element), {
      disabled: !choice,
      class: urged && choice && "primary",
    });
  /** @param {string} name @param {boolean | undefined} spent */
  const token = (name, spent) =>
    h("span", { class: ["tag", own && !spent ? "sg-ready good" : "dim"] }, name, own && spent && " spent");
  const tokens = span(
    "row",
    token("Move", position.turn?.move_spent),
    token("Action", position.turn?.action_spent),
  );
  if (phase === "step") return [tokens, offering("Stop", find("stop"))];
  if (phase === "aim") {
    const cast = unaimedCast(scene);
    return [tokens, button("Cancel", () => intents.aim(null)), cast && offering("Cast", cast, true)];
  }
  return [
    tokens,
    offering("Undo", find("undo")),
    offering("End turn", find("end_turn"), position.turn?.action_spent),
  ];
}
