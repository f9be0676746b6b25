// Opens the battlefield's dialogs, with what the server says of the unit or skill concerned.

/** @import { Field } from "web/games/battle/battlefield.js" */
import { gearDialogBody } from "web/games/battle/panels/gear-dialog.js";
import { lineUps } from "web/games/battle/panels/line-ups.js";
import { openSkill } from "web/games/battle/panels/skill-card.js";
import { openSkillsDialog } from "web/games/battle/panels/skills-dialog.js";
import { barOf, unitSheet } from "web/games/battle/panels/unit-card.js";
import { skillNames, standing, titleOf } from "web/games/battle/units.js";
import { askToConfirm, div, fill, openDialog } from "web/shared/dom.js";
import { showRefusal } from "web/shared/refusal.js";
import { listed } from "web/shared/seats.js";

export class BattleDialogs {
  #field;
  #controller;
  /** The gear dialog's body, while it is open. @type {{hero: number, body: HTMLElement} | undefined} */
  #gear;

  /** @param {Field} field */
  constructor(field) {
    this.#field = field;
    this.#controller = field.controller;
  }

  /** All about a unit. Nothing in it acts. @param {Json} unit */
  openUnit(unit) {
    const { scene, questions } = this.#controller;
    const body = div("battle-sheet");
    /** @param {Json} [skills] */
    const draw = (skills) => fill(body, unitSheet(scene.battle, unit, this.#field.guide, skills));
    draw();
    openDialog(`About the ${titleOf(unit)}`, body);
    return this.#controller.whileBusy(async () => draw(await questions.ask("skills", unit.id)));
  }

  openTeams() {
    openDialog(
      "Teams",
      lineUps(this.#field, (unit) => this.openUnit(unit)),
    );
  }

  openLibrary() {
    const { hero, skills } = this.#controller.preview;
    if (hero && skills) openSkillsDialog(hero, skills, this.#actIfPlayable());
  }

  openGear() {
    const { hero } = this.#controller.preview;
    if (!hero) return;
    this.#gear = { hero: hero.id, body: div("stack") };
    openDialog("Gear", this.#gear.body);
    this.#controller.whileBusy(() => this.redraw());
  }

  /** Brings the gear dialog up to date, if it is open. */
  async redraw() {
    if (!this.#gear?.body.isConnected) return;
    const [{ hero, body }, { scene, questions }] = [this.#gear, this.#controller];
    const answer = await questions.ask("gear", hero);
    if (scene !== this.#controller.scene) return;
    if (!answer) return body.closest("dialog")?.close();
    const { battle } = scene;
    fill(body, gearDialogBody(battle, battle.units[hero], answer, this.#field.guide, this.#actIfPlayable()));
  }

  /** Ends the turn, after asking if that would waste an action. @param {Element} where */
  async endTurn(where) {
    const { scene, ready } = this.#controller;
    const idle = ready.filter((unit) => !unit.acted).map(titleOf);
    if (idle.length) {
      const warning = `The ${listed(idle)} ${idle.length > 1 ? "have" : "has"} not acted.`;
      if (!(await askToConfirm("End the turn?", warning, "End it anyway"))) return;
    }
    const now = this.#controller.scene;
    if (now.playable && now.battle.turn === scene.battle.turn)
      await this.#controller.act({ do: "end_turn" }, where);
  }

  /** For the story: the skills of the units in sight, each with what opens its description. */
  skillLinks() {
    const { host, controller } = this.#field;
    const units = host.live ? standing(controller.scene.battle) : [];
    return new Map(units.flatMap(skillNames).map((name) => [name, () => void this.#openSkillNamed(name)]));
  }

  /** @param {string} name */
  async #openSkillNamed(name) {
    const { scene, questions } = this.#controller;
    const user = standing(scene.battle).find((unit) => skillNames(unit).includes(name));
    const skill = barOf(user && (await questions.ask("skills", user.id))).find((each) => each.name === name);
    if (skill) openSkill(skill);
    else showRefusal(`No unit in sight has ${name} now.`);
  }

  /** The function that sends a change of gear or skills, or null if none is allowed now. */
  #actIfPlayable() {
    return this.#controller.scene.playable ? this.#controller.act.bind(this.#controller) : null;
  }
}
