// A waiting choice: a new skill, an ascension or a spirit.

/** @import { Child } from "web/shared/dom.js" */
import { emblem } from "web/games/battle/emblems.js";
import { skillCard } from "web/games/battle/panels/skill-card.js";
import { element } from "web/games/battle/panels/unit-card.js";
import { fallen } from "web/games/battle/units.js";
import { button, div, h, span } from "web/shared/dom.js";

/** Who must choose, who may have fallen since. @param {Json} battle @returns {Json} */
function chooser(battle) {
  const { unit } = battle.choices[0];
  return battle.units[unit] ?? fallen(battle).find((each) => each.id === unit);
}

/**
 * @param {Json} battle
 * @param {Json[]} answers The legal actions.
 * @param {Json | undefined} skills The answer about the hero's skills, unless it has fallen.
 * @param {Host["act"]} act
 */
export function choicePanel(battle, answers, skills, act) {
  const [{ kind, skill, spirit }, hero] = [battle.choices[0], chooser(battle)];
  /** @param {string} name */
  const card = (name) => {
    const known = skills && [...skills.bar, ...skills.library].find((each) => each.name === name);
    return known ? skillCard(known) : h("strong", {}, name);
  };
  /** @param {Json} answer @returns {Child} */
  const label = ({ choice, drop }) => {
    if (kind === "ascension") return ascension(choice, skills?.ascensions);
    if (spirit) return choice === "keep" ? bond("Keep the", hero.spirit) : bond("Take the", spirit);
    if (choice === "keep") return "Keep the skills that it has";
    return [span("battle-ultimate", "Replace "), card(drop ?? hero.ultimate)];
  };
  const title =
    { ascension: "ascends", spirit: "has won a second spirit" }[String(kind)] ?? `has learned ${skill}`;
  return [
    h("h2", {}, emblem(hero.name), ` The ${hero.name} ${title}`),
    skill && div("panel", card(skill)),
    div(
      "battle-columns battle-library",
      answers
        .filter((answer) => answer.do === "decide")
        .map((answer) =>
          button(label(answer), (where) => act(answer, where), {
            "data-choice": answer.choice,
            "data-drop": answer.drop,
          }),
        ),
    ),
  ];
}

/** @param {string} verb @param {Json | null} spirit */
function bond(verb, spirit) {
  return spirit
    ? [emblem(spirit.kind), ` ${verb} ${spirit.kind} `, spirit.element && element(spirit.element)]
    : "Take none";
}

/** @param {string} name @param {Json[]} [all] */
function ascension(name, all) {
  const card = all?.find((each) => each.name === name);
  if (!card) return name;
  return span(
    "battle-skill-card",
    h("strong", {}, `${name} `, element(card.element)),
    h("span", {}, card.about),
    [card.ultimate, card.ability].map((each) => span("dim", `${each.name}: ${each.about}`)),
  );
}
