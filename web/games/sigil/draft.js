/** @import { Intents, Scene } from "web/games/sigil/types.js" */
import { emblem } from "web/games/sigil/emblems.js";
import { numbers, passive } from "web/games/sigil/heroes.js";
import { nearAndFar, sideName } from "web/games/sigil/perspective.js";
import { crest } from "web/games/sigil/piece.js";
import { button, div, h, humanize, span } from "web/shared/dom.js";
import { showRefusal } from "web/shared/refusal.js";

/** @param {Scene} scene @param {Intents} intents */
export function draft(scene, intents) {
  const { reference, offer } = scene;
  const teams = nearAndFar(scene.seat).map((side) => team(scene, side));
  const offered = offer.choices.flatMap(({ action }) => action.hero ?? []);
  return [
    div("sg-teams", teams),
    reference
      ? Object.keys(reference.draft.places).map((role) => roleGroup(scene, reference, role, intents))
      : div(
          "sg-heroes",
          offered.map((name) => heroCard(scene, name, intents)),
        ),
  ];
}

/** A side's picks so far, and the numbers of those to come. @param {Scene} scene @param {string} side */
function team({ position, reference, seat, phase }, side) {
  /** @type {string[]} */
  const heroes = position[side].team;
  /** @type {string[]} */
  const order = reference?.draft.order ?? [];
  const picks = order.flatMap((picker, index) => (picker === side ? [index + 1] : []));
  const picking = position.go === side && phase !== "over";
  return h(
    "section",
    { class: ["sg-team", "panel", `sg-${side}`, picking && "sg-to-act"] },
    h("h3", {}, sideName(side, seat)),
    h(
      "ol",
      {},
      heroes.map((hero) => h("li", { "data-picked": `${side} ${hero}` }, crest(side, hero), hero)),
      picks.slice(heroes.length).map((pick) => h("li", { class: "sg-vacant" }, crest(side), `Pick ${pick}`)),
    ),
  );
}

/** @param {Scene} scene @param {Json} reference @param {string} role @param {Intents} intents */
function roleGroup(scene, reference, role, intents) {
  const ofRole = (/** @type {string} */ name) => reference.heroes[name].role === role;
  const places = reference.draft.places[role];
  const own = scene.position[scene.seat]?.team.filter(ofRole).length;
  const count = own === undefined ? `${places} a team` : `you have ${own} of ${places}`;
  return h(
    "section",
    { class: "stack" },
    h("h3", {}, humanize(role), span("dim sg-aside", count)),
    div(
      "sg-heroes",
      reference.draft.roster
        .filter(ofRole)
        .map((/** @type {string} */ name) => heroCard(scene, name, intents)),
    ),
  );
}

/** @param {Scene} scene @param {string} name @param {Intents} intents */
function heroCard({ position, reference, offer, seat }, name, intents) {
  const hero = reference?.heroes[name];
  const choice = offer.choices.find(({ action }) => action.hero === name);
  const why = offer.barred[name];
  const owners = ["a", "b"].filter((side) => position[side].team.includes(name));
  const face = [
    span(
      "sg-portrait",
      emblem(name),
      span(
        "sg-owners",
        owners.map((side) =>
          h("span", { class: ["tag", `sg-${side}`] }, side === seat ? "Yours" : `Side ${side}`),
        ),
      ),
    ),
    span("sg-title", name),
    hero && numbers(hero),
    hero && passive(hero),
  ];
  /** @param {HTMLElement} card */
  const press = (card) => {
    if (choice) intents.play(choice.action, card);
    else if (why) showRefusal(why, card.getBoundingClientRect());
  };
  return button(face, press, {
    class: ["sg-hero", choice ? "sg-open" : (why || owners.length > 0) && "sg-barred"],
    "data-key": `hero ${name}`,
    "data-hero": name,
    "aria-disabled": !choice,
    title: why,
  });
}
