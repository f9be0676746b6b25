// Beside the map, or below it on a phone: the heroes, one unit's card, its skills and its orders.

/** @import { Field } from "web/games/battle/battlefield.js" */
/** @import { BattleDialogs } from "web/games/battle/dialogs.js" */
/** @import { Preview } from "web/games/battle/pending-order.js" */
import { portrait } from "web/games/battle/map/token.js";
import { forecastPanel } from "web/games/battle/panels/forecast.js";
import { lineUps } from "web/games/battle/panels/line-ups.js";
import { openSkill, reachText, skillCard, skillFigures, sortOf } from "web/games/battle/panels/skill-card.js";
import { barOf, unitCard, unitSheet } from "web/games/battle/panels/unit-card.js";
import { counted } from "web/games/battle/panels/wording.js";
import { aimedSkill } from "web/games/battle/pending-order.js";
import { commanded, titleOf } from "web/games/battle/units.js";
import { button, div, fill, h, span } from "web/shared/dom.js";

export class Sidebar {
  #field;
  #controller;
  #dialogs;
  #roster = h("div", { class: "battle-roster", role: "group", "aria-label": "Your heroes" });
  #details = h("section", { class: "battle-details", tabindex: 0, "aria-label": "Details" });
  #order = h("section", { class: "battle-order", tabindex: 0, "aria-label": "Forecast" });
  #skills = h("div", { class: "battle-skills", role: "group", "aria-label": "Skills" });
  #actions = div("battle-actions");
  #end = button("End turn", (where) => this.#dialogs.endTurn(where), {
    title: "End the turn (E)",
    "data-do": "end_turn",
  });
  element = div(
    "battle-side panel",
    [this.#roster, this.#details, this.#order],
    [this.#skills, this.#actions, this.#end],
  );

  /** @param {Field} field @param {BattleDialogs} dialogs */
  constructor(field, dialogs) {
    this.#field = field;
    this.#controller = field.controller;
    this.#dialogs = dialogs;
  }

  /** @param {Preview} preview */
  draw(preview) {
    const { scene, seat, ready } = this.#controller;
    const { hero, inspected, skills } = preview;
    const own = this.#field.host.live ? commanded(scene.battle, seat) : [];
    const aimed = hero && aimedSkill(preview);
    const bar = hero && !inspected ? barOf(skills) : [];
    fill(this.#roster, !aimed && own.map((unit) => this.#heroButton(unit, unit.id === hero?.id)));
    fill(this.#details, !aimed && this.#subject(preview));
    fill(this.#order, aimed && this.#pendingOrder(preview, aimed));
    fill(
      this.#skills,
      this.#weaponChoice(preview),
      bar.map((skill, index) => this.#skillButton(preview, skill, index + 1)),
    );
    // On a phone they take two rows, with a place left for the choice of weapon.
    this.#skills.style.setProperty("--columns", `${Math.ceil((bar.length + 1) / 2)}`);
    fill(this.#actions, aimed || inspected ? this.#confirmOrBack(preview) : hero && this.#heroActions(hero));
    this.#end.hidden = Boolean(scene.placing) || !own.length;
    this.#end.disabled = !this.#isFighting;
    this.#end.classList.toggle("primary", scene.playable && !ready.length);

    const subject = `${(inspected ?? hero)?.id}`;
    if (this.#details.dataset.subject !== subject) this.#details.scrollTop = 0;
    this.#details.dataset.subject = subject;
  }

  /** Whether orders can be given now. */
  get #isFighting() {
    const { battle, playable, placing } = this.#controller.scene;
    return playable && !placing && !battle.choices.length;
  }

  /** @param {Json} unit @param {boolean} isChosen */
  #heroButton(unit, isChosen) {
    const face = portrait(this.#controller.scene.battle, unit, this.#field.guide?.harmful);
    return button(face, () => this.#controller.select(unit.id), {
      title: titleOf(unit),
      "aria-label": `${titleOf(unit)}, ${unit.hp} of ${unit.max_hp} HP${unit.finished ? ", finished" : ""}`,
      "aria-pressed": isChosen,
      "data-hero": unit.id,
      "data-key": unit.id,
    });
  }

  /** The unit that is being looked at, or the chosen hero, or else both teams. @param {Preview} preview */
  #subject({ hero, inspected, skills, theirs }) {
    const [field, dialogs, { battle }] = [this.#field, this.#dialogs, this.#controller.scene];
    if (inspected) return unitSheet(field, battle, inspected, theirs);
    if (!hero) return lineUps(field, (unit) => dialogs.openUnit(unit));
    return div(
      "battle-hero",
      unitCard(battle, hero, field.guide, skills, field.levelUps.lastOf(hero)),
      div(
        "battle-hero-tools",
        button("About", () => dialogs.openUnit(hero), { title: "All about it (I)", "data-do": "sheet" }),
        hero.role === "hero" && [
          button("Gear", () => dialogs.openGear(), { "data-do": "gear" }),
          button("Skills", () => dialogs.openLibrary(), { "data-do": "library" }),
        ],
      ),
    );
  }

  /** A skill that can't be used now opens its description instead. @param {Preview} preview @param {Json} skill @param {number} key */
  #skillButton(preview, skill, key) {
    const { hero } = preview;
    const isUsable = this.#isFighting && !hero?.finished && !hero?.acted && !skill.unready;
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

  /** @param {Json} hero */
  #heroActions(hero) {
    if (this.#controller.scene.placing) return null;
    const mayFinish = this.#isFighting && !hero.finished;
    const mayAct = mayFinish && !hero.acted;
    const mayDrink = mayAct && hero.potions > 0 && hero.hp < hero.max_hp;
    /** @param {string} label @param {string} name @param {unknown} allowed @param {string} title */
    const action = (label, name, allowed, title) =>
      button(label, (where) => this.#controller.order({ do: name, unit: hero.id }, where), {
        disabled: !allowed,
        title,
        "data-do": name,
      });
    return [
      action("Defend", "defend", mayAct, "Finish on guard, taking less damage"),
      action(`Potion ×${hero.potions}`, "potion", mayDrink, "Heal, and finish"),
      action("Wait", "wait", mayFinish, "Finish this hero's turn"),
      action("Undo", "undo", mayFinish && hero.undo, "Take the walk back (U)"),
    ];
  }

  /** @param {Preview} preview */
  #confirmOrBack(preview) {
    const { aim, forecast } = preview;
    const label = `${aim?.at ? "Walk and use" : "Use"} ${aimedSkill(preview)?.name}`;
    return [
      forecast &&
        button(label, (where) => this.#controller.confirm(where), {
          class: "primary",
          "data-do": "confirm",
          "data-key": "confirm",
        }),
      button("Back", () => this.#controller.back(), { "data-do": "back" }),
    ];
  }

  /** The skill being aimed, and once it is, its forecast. @param {Preview} preview @param {Json} skill */
  #pendingOrder(preview, skill) {
    const { hero, forecast } = preview;
    const { battle } = this.#controller.scene;
    const inspect = (/** @type {Json} */ unit) => this.#dialogs.openUnit(unit);
    return [hero && forecast && forecastPanel(battle, forecast, hero, inspect), skillCard(skill)];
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
