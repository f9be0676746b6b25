// Animates facts one by one, on the board as it was before them.

/** @import { Field } from "web/games/sigil/field/grid.js" */
/** @import { Scene } from "web/games/sigil/types.js" */
import { sideOf } from "web/games/sigil/perspective.js";
import { animate, animateAndRemove } from "web/shared/animation.js";
import { div, h, span } from "web/shared/dom.js";

/** @param {Field} field @param {Scene} before @param {Json[]} facts */
export async function animateFacts(field, before, facts) {
  const units = structuredClone(before.position.units);
  for (const fact of facts) {
    const unit = units[fact.unit];
    const element = field.piece(fact.unit);
    if (fact.fact === "round_began") await banner(field, `Round ${fact.round}`);
    if (!unit?.tile || !element) continue;
    const become = (/** @type {Json} */ changes) => field.place(fact.unit, Object.assign(unit, changes));
    const say = (/** @type {string} */ text, tone = "sg-word") => float(field, unit.tile, text, tone);
    switch (fact.fact) {
      case "activated":
        element.classList.add("sg-active");
        if (sideOf(fact.unit) !== before.seat) await animate(element, [{}, { scale: 1.15 }, {}], 350);
        break;
      case "moved":
      case "undid": {
        const path = [unit.tile, fact.to].map((tile) => ({ translate: field.offset(tile) }));
        become({ tile: fact.to, facing: fact.facing });
        await animate(element, path, 240);
        break;
      }
      case "attacked":
        become({ facing: fact.facing });
        await strike(field, element, unit.tile, units[fact.target].tile);
        break;
      case "cast":
        if (sideOf(fact.unit) !== before.seat) await banner(field, fact.card);
        await spell(field, unit.tile, fact.to ?? units[fact.target]?.tile ?? unit.tile);
        break;
      case "damaged":
        become({ hp: fact.hp });
        await Promise.all([
          say(`−${fact.amount}`, "sg-harm"),
          animate(element.firstElementChild, SHAKE, 300),
        ]);
        break;
      case "healed":
        become({ hp: fact.hp });
        await say(`+${fact.amount}`, "good");
        break;
      case "died":
        await animate(element.firstElementChild, [{}, { opacity: 0, scale: 0.4, rotate: "25deg" }], 380);
        element.remove();
        break;
      case "primed":
        become({ primed: true });
        await say("Primed");
        break;
      case "resisted":
        await say("Stands firm");
        break;
      case "blocked":
        await say("Blocked");
        break;
      case "assisted":
        await say("Assists");
        break;
    }
  }
}

/** @type {Keyframe[]} */
const SHAKE = [{}, { translate: "-6%", filter: "brightness(2.2)" }, { translate: "6%" }, {}];
/** @type {Keyframe[]} */
const APPEAR = [
  { opacity: 0, scale: 0.8 },
  { opacity: 1, scale: 1, offset: 0.15 },
  { opacity: 1, scale: 1, offset: 0.88 },
  { opacity: 0 },
];

/** @param {Field} field @param {number[]} tile @param {string} text @param {string} tone */
function float(field, tile, text, tone) {
  const rising = [
    { transform: "translateY(10%)" },
    { opacity: 1, offset: 0.7 },
    { transform: "translateY(-25%)", opacity: 0 },
  ];
  return animateAndRemove(field.overlay(tile, h("span", { class: ["sg-float", tone] }, text)), rising, 480);
}

/** A lunge and a streak. @param {Field} field @param {Element} attacker @param {number[]} from @param {number[]} to */
function strike(field, attacker, from, to) {
  const lunge = from.map((at, axis) => at + Math.sign(to[axis] - at) / 4);
  const flight = [from, to].map((tile) => ({ translate: field.offset(tile) }));
  return Promise.all([
    animate(attacker, [{}, { translate: field.offset(lunge) }, {}], 260),
    animateAndRemove(field.overlay(from, span("sg-bolt")), flight, 260),
  ]);
}

/** @param {Field} field @param {number[]} from @param {number[]} to */
function spell(field, from, to) {
  const flight = [
    { translate: field.offset(from), scale: 0.5 },
    { translate: field.offset(to), scale: 1, opacity: 1, offset: 0.65 },
    { translate: field.offset(to), scale: 3.5, opacity: 0 },
  ];
  return animateAndRemove(field.overlay(from, span("sg-bolt sg-magic")), flight, 400);
}

/** @param {Field} field @param {string} text */
function banner(field, text) {
  return animateAndRemove(field.element.appendChild(div("sg-banner", text)), APPEAR, 800);
}
