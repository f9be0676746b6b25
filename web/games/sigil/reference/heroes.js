// The parts of a hero's description.

/** @import { Child } from "web/shared/dom.js" */
import { figure } from "web/games/sigil/reference/figures.js";
import { button, h, span } from "web/shared/dom.js";

/**
 * A figure, with a name, numbers and a passive beside it.
 * @param {Json | null} reference
 * @param {string} name
 * @param {{side?: string, title?: string, unit?: Json, notes?: Child}} [about]
 */
export function heroSheet(reference, name, { side = "a", title = name, unit, notes } = {}) {
  const hero = reference?.heroes[name];
  return span(
    `sg-sheet sg-${side}`,
    figure(name),
    span("sg-title", title),
    (unit ?? hero) && numbers(unit ?? hero),
    span("sg-about", hero && passive(hero), notes),
  );
}

/** What a hero's button shows in the draft and the campaign. @param {Json | null} reference @param {string} name */
export function heroFace(reference, name) {
  const hero = reference?.heroes[name];
  return [figure(name), span("sg-title", name), hero && numbers(hero), hero && passive(hero)];
}

/** @param {string} subject @param {() => void} open */
export function aboutButton(subject, open) {
  const label = `About ${subject}`;
  return button(h("span", { "aria-hidden": true }, "i"), open, {
    class: "sg-about-button",
    "aria-label": label,
    "data-key": label,
    title: label,
  });
}

/** With `after`, it shows what would be lost or regained. @param {Json} unit @param {number} [after] */
export function healthBar({ hp, max_hp }, after = hp) {
  const style = { "--most": max_hp, "--low": Math.min(hp, after), "--high": Math.max(hp, after) };
  return h("span", { class: ["sg-bar", after > hp && "sg-gain"], style });
}

/** @param {Json} hero A hero of the `cards` answer, or a unit. */
function numbers(hero) {
  const hp = "hp" in hero ? `${hero.hp}/${hero.max_hp}` : hero.max_hp;
  const named = { HP: hp, ATK: hero.atk, Move: hero.move, Range: hero.range };
  return span(
    "sg-numbers",
    Object.entries(named).map(([name, value]) => h("span", {}, h("b", {}, value), " ", name, " ")),
  );
}

/** @param {Json} hero */
function passive(hero) {
  return span("sg-passive", hero.passive && h("b", {}, `${hero.passive}. `), hero.text);
}
