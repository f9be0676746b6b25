// Beside the map, or below it on a phone: the heroes, one unit's card, its skills and its orders.

/** @import { Field } from "web/games/battle/battlefield.js" */
/** @import { BattleDialogs } from "web/games/battle/dialogs.js" */
/** @import { Preview } from "web/games/battle/pending-order.js" */
import { portrait } from "web/games/battle/map/token.js";
import { forecastPanel } from "web/games/battle/panels/forecast.js";
import { lineUps } from "web/games/battle/panels/line-ups.js";
import { SkillBar } from "web/games/battle/panels/skill-bar.js";
import { skillCard } from "web/games/battle/panels/skill-card.js";
import { unitCard, unitSheet } from "web/games/battle/panels/unit-card.js";
import { aimedSkill } from "web/games/battle/pending-order.js";
import { commanded, titleOf } from "web/games/battle/units.js";
import { button, div, fill, h } from "web/shared/dom.js";

export class Sidebar {
  #field;
  #controller;
  #dialogs;
  #roster = h("div", { class: "battle-roster", role: "group", "aria-label": "Your heroes" });
  #details = h("section", { class: "battle-details", tabindex: 0, "aria-label": "Details" });
  #order = h("section", { class: "battle-order", tabindex: 0, "aria-label": "Forecast" });
  #skills;
  #actions = div("battle-actions");
  #end = button("End turn", (where) => this.#dialogs.endTurn(where), {
    title: "End the turn (E)",
    "data-do": "end_turn",
  });

  /** @param {Field} field @param {BattleDialogs} dialogs */
  constructor(field, dialogs) {
    this.#field = field;
    this.#controller = field.controller;
    this.#dialogs = dialogs;
    this.#skills = new SkillBar(field.controller);
    this.element = div(
      "battle-side panel",
      [this.#roster, this.#details, this.#order],
      [this.#skills.element, this.#actions, this.#end],
    );
  }

  /** @param {Preview} preview */
  draw(preview) {
    const { scene, seat, ready } = this.#controller;
    const { hero, inspected } = preview;
    const own = this.#field.host.live ? commanded(scene.battle, seat) : [];
    const aimed = hero && aimedSkill(preview);
    fill(this.#roster, !aimed && own.map((unit) => this.#heroButton(unit, unit.id === hero?.id)));
    fill(this.#details, !aimed && this.#subject(preview));
    fill(this.#order, aimed && this.#pendingOrder(preview, aimed));
    this.#skills.draw(preview, this.#isFighting);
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
    if (inspected) return unitSheet(battle, inspected, field.guide, theirs);
    if (!hero) return lineUps(field, (unit) => dialogs.openUnit(unit));
    return div(
      "battle-hero",
      unitCard(battle, hero, field.guide, skills),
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
}
