// The chosen hero's skills, and the weapon to use one with.

/** @import { BattleController } from "web/games/battle/controller.js" */
/** @import { Preview } from "web/games/battle/pending-order.js" */
import { openSkill, reachText, skillFigures, sortOf } from "web/games/battle/panels/skill-card.js";
import { barOf } from "web/games/battle/panels/unit-card.js";
import { counted } from "web/games/battle/panels/wording.js";
import { aimedSkill } from "web/games/battle/pending-order.js";
import { button, div, fill, h, span } from "web/shared/dom.js";

export class SkillBar {
  element = h("div", { class: "battle-skills", role: "group", "aria-label": "Skills" });
  #controller;

  /** @param {BattleController} controller */
  constructor(controller) {
    this.#controller = controller;
  }

  /** @param {Preview} preview @param {boolean} isFighting Whether orders can be given now. */
  draw(preview, isFighting) {
    const skills = preview.hero && !preview.inspected ? barOf(preview.skills) : [];
    const buttons = skills.map((skill, index) => this.#skillButton(preview, skill, index + 1, isFighting));
    fill(this.element, this.#weaponChoice(preview), buttons);
    // On a phone they take two rows, with a place left for the choice of weapon.
    this.element.style.setProperty("--columns", `${Math.ceil((skills.length + 1) / 2)}`);
  }

  /** A skill that can't be used now opens its description instead. @param {Preview} preview @param {Json} skill @param {number} key @param {boolean} isFighting */
  #skillButton(preview, skill, key, isFighting) {
    const { hero } = preview;
    const isUsable = isFighting && !hero?.finished && !hero?.acted && !skill.unready;
    const wait = skill.ready_in > 0 && (skill.once ? "Used" : `Ready in ${counted(skill.ready_in, "turn")}`);
    const note = wait || [sortOf(skill), reachText(skill)?.toLowerCase()].filter(Boolean).join(", ");
    return button(
      [
        h("kbd", {}, key),
        h("strong", {}, skill.name),
        h("small", {}, note),
        span("battle-about", skill.about),
      ],
      () => (isUsable ? this.#controller.aim(skill) : openSkill(skill)),
      {
        title: [skill.unready, skill.about, skillFigures(skill)].filter(Boolean).join("\n"),
        "aria-pressed": isUsable ? skill === aimedSkill(preview) : null,
        "aria-haspopup": isUsable ? null : "dialog",
        "data-sort": skill.ultimate ? "ultimate" : skill.type,
        "data-wait": wait && (skill.once ? "×" : skill.ready_in),
        "data-shortcut": isUsable && key,
        "data-key": `skill ${key}`,
        [skill.type === "ability" ? "data-ability" : "data-skill"]: skill.name,
      },
    );
  }

  /** A hero may carry two weapons of one name, so each is numbered. @param {Preview} preview */
  #weaponChoice({ hero, aim, next }) {
    /** @type {number[]} */
    const sets = (aim?.skill && next?.sets) || [];
    if (!hero || sets.length < 2 || !sets.some((set) => hero.gear[`weapon${set}`])) return null;
    const held = aim?.set ?? (sets.includes(hero.weapon_set) ? hero.weapon_set : sets[0]);
    /** @param {number} set */
    const weapon = (set) =>
      button(
        [h("small", {}, `Weapon ${set} `), h("span", {}, hero.gear[`weapon${set}`]?.name ?? "Bare hands")],
        () => this.#controller.wield(set),
        { "aria-pressed": set === held, "data-with-set": set, "data-key": `set ${set}` },
      );
    return div("battle-weapons", sets.map(weapon));
  }
}
