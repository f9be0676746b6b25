/** @import { Intents, Scene } from "web/games/sigil/types.js" */
import { nearAndFar, sideName } from "web/games/sigil/perspective.js";
import { openHero } from "web/games/sigil/reference/dialogs.js";
import { figure } from "web/games/sigil/reference/figures.js";
import { aboutButton, heroFace } from "web/games/sigil/reference/heroes.js";
import { button, div, h, humanize, span } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";

/** @param {Scene} scene @param {Intents} intents */
export function draft(scene, intents) {
  const { reference, offer } = scene;
  const teams = nearAndFar(scene.seat).map((side) => team(scene, side));
  const groups = reference
    ? Object.keys(reference.draft.places).map((role) => roleGroup(scene, reference, role, intents))
    : heroGrid(
        scene,
        offer.choices.flatMap(({ action }) => action.hero ?? []),
        intents,
      );
  return [div("sg-teams", teams), div("sg-roles", groups)];
}

/** A side's picks so far, and the numbers of those to come. @param {Scene} scene @param {string} side */
function team(scene, side) {
  const { position, reference, phase } = scene;
  /** @type {string[]} */
  const heroes = position[side].team;
  /** @type {string[]} */
  const order = reference?.draft.order ?? [];
  const picks = order.flatMap((picker, index) => (picker === side ? [index + 1] : []));
  const picking = position.go === side && phase !== "over";
  const picked = (/** @type {string} */ hero) =>
    h("li", { "data-picked": `${side} ${hero}`, title: hero }, figure(hero), span("sg-name", hero));
  const vacant = (/** @type {number} */ pick) => h("li", { class: "sg-vacant", title: `Pick ${pick}` }, pick);
  return h(
    "section",
    { class: ["sg-team", `sg-${side}`, picking && "sg-to-act"] },
    h("h3", {}, sideName(scene, side)),
    h("ol", {}, heroes.map(picked), picks.slice(heroes.length).map(vacant)),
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
    { class: "sg-role" },
    h("h3", {}, humanize(role), " ", span("dim sg-aside", count)),
    heroGrid(scene, reference.draft.roster.filter(ofRole), intents),
  );
}

/** @param {Scene} scene @param {string[]} names @param {Intents} intents */
function heroGrid(scene, names, intents) {
  return div(
    `sg-heroes sg-${nearAndFar(scene.seat)[0]}`,
    names.map((name) => heroCard(scene, name, intents)),
  );
}

/** A click picks the hero. A tap opens it first, since a finger can't point. @param {Scene} scene @param {string} name @param {Intents} intents */
function heroCard(scene, name, intents) {
  const { position, reference, offer } = scene;
  const choice = offer.choices.find(({ action }) => action.hero === name);
  const why = lookUp(offer.barred, name);
  const owners = ["a", "b"].filter((side) => position[side].team.includes(name));
  const open = () => {
    const pick = () => {
      dialog.close();
      if (choice) intents.play(choice.action);
    };
    const below = choice
      ? button(`Pick the ${name}`, pick, { class: "primary", "data-do": "pick" })
      : why && h("p", {}, why);
    const dialog = openHero(reference, name, below);
  };
  const ownerTags = span(
    "sg-owners",
    owners.map((side) => span(`tag sg-${side}`, sideName(scene, side))),
  );
  /** @param {HTMLElement} element */
  const press = (element) => (choice && !intents.isByTouch() ? intents.play(choice.action, element) : open());
  return div(
    "sg-candidate",
    button([...heroFace(reference, name), ownerTags], press, {
      class: ["sg-hero", choice ? "sg-open" : (why || owners.length > 0) && "sg-barred"],
      "data-key": `hero ${name}`,
      "data-hero": name,
      title: why,
    }),
    aboutButton(`the ${name}`, open),
  );
}
