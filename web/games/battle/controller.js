// Turns the player's clicks into questions for the server, and finally into actions.

/** @import { Scene } from "web/games/battle/battlefield.js" */
/** @import { BattleMap } from "web/games/battle/map/map.js" */
/** @import { Aim, Intent, Preview } from "web/games/battle/pending-order.js" */
import { EMPTY_PREVIEW, fetchPreview } from "web/games/battle/pending-order.js";
import { QuestionCache } from "web/games/battle/question-cache.js";
import { commanded, tileOf, titleOf, unitAt } from "web/games/battle/units.js";
import { showRefusal } from "web/shared/refusal.js";
import { sameTile } from "web/shared/tile.js";

/**
 * @typedef {object} Screen
 * @property {BattleMap} map
 * @property {(preview: Preview) => Promise<unknown>} draw
 * @property {(busy: boolean) => void} busy
 */

/** Milliseconds that an input may wait for answers. After that it is dropped as stale. */
const LONGEST_WAIT = 2000;
const TOO_LATE = "The server was slow to answer, so your last clicks did nothing. Choose again.";
/** Before the field is first shown. @type {Scene} */
const NO_SCENE = { battle: { order: [], units: {}, choices: [] }, facts: [], playable: false };

export class BattleController {
  #host;
  #screen;
  /** @type {Intent} */
  #intent = {};
  #inputs = Promise.resolve();
  /** Settles once the screen shows the intent. */
  #drawn = Promise.resolve();
  #pending = 0;
  /** While an action is on its way or being shown, the screen is out of date, so input is dropped. */
  #held = 0;
  /** Whether every enemy's danger zone is shown. */
  showsDanger = false;

  /** @param {Host} host @param {Screen} screen */
  constructor(host, screen) {
    this.#host = host;
    this.#screen = screen;
    this.seat = host.seat;
    this.scene = NO_SCENE;
    this.questions = new QuestionCache(host);
    this.preview = EMPTY_PREVIEW;
  }

  /** The heroes that have something left to do. */
  get ready() {
    return commanded(this.scene.battle, this.seat).filter((unit) => !unit.finished);
  }

  /** Moves on to a scene, once `showing` it is done. @param {Scene} scene @param {() => Promise<void>} showing */
  async enter(scene, showing) {
    await this.#hold(showing);
    const began = scene.playable && !(this.scene.playable && this.scene.battle.turn === scene.battle.turn);
    this.scene = scene;
    this.questions = new QuestionCache(this.#host);
    const { hero, inspected } = this.#intent;
    const kept = scene.battle.units[hero ?? 0];
    if (scene.playable && !scene.placing) {
      const next = kept && !kept.finished ? kept : this.ready[0];
      if (next && (began || next !== kept)) this.#focusUnit(next);
      this.#setIntent({ hero: next?.id });
    } else this.#setIntent({ hero: kept?.id, inspected: scene.battle.units[inspected ?? 0]?.id });
  }

  /** @param {number} id */
  select(id) {
    this.#input(() => {
      const unit = this.scene.battle.units[id];
      if (unit) this.#focusUnit(unit);
      return this.#setIntent({ hero: unit?.id });
    });
  }

  selectNext() {
    const { ready } = this;
    const next = ready[(ready.findIndex((unit) => unit.id === this.#intent.hero) + 1) % ready.length];
    if (next) this.select(next.id);
  }

  toggleDanger() {
    this.showsDanger = !this.showsDanger;
    this.#setIntent(this.#intent);
  }

  /** Begins to aim a skill, at the same target if it can. @param {Json} skill */
  aim(skill) {
    this.#input(async () => {
      const { hero, aim: earlier } = this.#intent;
      if (!hero) return;
      const name = skill.type === "ability" ? null : skill.name;
      if (earlier?.skill === name) return this.#setIntent({ hero });
      return this.#setIntent({ hero, aim: await this.#retarget(hero, { skill: name, picks: [] }, earlier) });
    });
  }

  /** @param {number} set */
  wield(set) {
    this.#input(async () => {
      const { hero, aim } = this.#intent;
      if (hero && aim)
        await this.#setIntent({
          hero,
          aim: await this.#retarget(hero, { skill: aim.skill, picks: [], set }, aim),
        });
    });
  }

  /** Takes back one step: a pick, the aim, or the choice of unit. */
  back() {
    this.#input(() => {
      const { hero, aim, inspected } = this.#intent;
      if (aim && (aim.picks.length > 1 || (aim.picks.length && !this.preview.forecast)))
        return this.#setIntent({ hero, aim: { ...aim, picks: aim.picks.slice(0, -1) } });
      return this.#setIntent(aim || inspected ? { hero } : {});
    });
  }

  /** @param {Tile} tile */
  choose(tile) {
    this.#input(() => (this.#intent.aim ? this.#pick(tile) : this.#command(tile)));
  }

  /** @param {Element} where */
  confirm(where) {
    this.#input(() => this.#commit(where));
  }

  /** An action from a hero's panel, unless another hero has been chosen since. @param {Json} action @param {Element} where */
  order(action, where) {
    this.#input(async () =>
      action.unit === this.#intent.hero ? this.act(action, where) : showRefusal(TOO_LATE),
    );
  }

  /** @param {Json} action @param {Element | null} [where] */
  async act(action, where) {
    return !this.#held && this.#hold(() => this.#host.act(action, where));
  }

  /** The way that the hero would walk to a tile. @param {Tile} tile @returns {Promise<Tile[]>} */
  async route(tile) {
    const { hero, reach, path } = this.preview;
    if (this.#held || this.scene.placing) return [];
    if (!(hero && reach.length > 1 && reach.some((each) => sameTile(each, tile)))) return path;
    return (await this.questions.ask("route", hero.id, { to: tile }))?.path ?? [];
  }

  /** Marks the field as busy meanwhile. @template T @param {() => Promise<T>} work */
  async whileBusy(work) {
    this.#screen.busy(++this.#pending > 0);
    try {
      return await work();
    } finally {
      this.#screen.busy(--this.#pending > 0);
    }
  }

  /** A tile, chosen with no skill in hand. @param {Tile} tile */
  async #command(tile) {
    const { battle, playable, placing } = this.scene;
    const { hero, reach } = await this.#fetchPreview();
    const unit = unitAt(battle, tile);
    const where = this.#screen.map.anchor(tile);
    if (hero && unit !== hero && reach.some((each) => sameTile(each, tile))) {
      if (!placing) return this.act({ do: "move", unit: hero.id, to: tile }, where);
      await this.#hold(async () => placing.place(hero.id, tile, where));
      return this.#setIntent({});
    }
    if (!unit) return this.#setIntent(this.#intent.inspected ? { hero: hero?.id } : {});
    if (this.#host.live && commanded(battle, this.seat).includes(unit))
      return this.#setIntent({ hero: unit.id });
    if (hero && playable && !placing && !hero.finished && unit.side !== hero.side) {
      const plan = (await this.questions.ask("tap", hero.id, { target: unit.id, ultimates: false }))?.plan;
      if (plan)
        return this.#setIntent({
          hero: hero.id,
          aim: { skill: plan.skill, picks: [unit.id], at: plan.move ?? undefined },
        });
    }
    return this.#setIntent({
      hero: hero?.id,
      inspected: unit.id === this.#intent.inspected ? undefined : unit.id,
    });
  }

  /** A tile, chosen while aiming. Choosing the last pick again confirms it. @param {Tile} tile */
  async #pick(tile) {
    const { battle } = this.scene;
    const { hero, aim, next, forecast } = await this.#fetchPreview();
    if (!(hero && aim)) return;
    const where = this.#screen.map.anchor(tile);
    if (forecast && sameTile(tile, tileOf(battle, aim.picks.at(-1) ?? hero.tile))) return this.#commit(where);
    const picks = forecast ? aim.picks.slice(0, -1) : aim.picks;
    const open = forecast ? await this.questions.ask("aim", hero.id, { ...aim, picks }) : next;
    const pick = open?.choices.find((/** @type {number | Tile} */ each) =>
      sameTile(tileOf(battle, each), tile),
    );
    if (pick) return this.#setIntent({ hero: hero.id, aim: { ...aim, picks: [...picks, pick] } });
    if (open?.choices.length && !forecast)
      return showRefusal(
        `The ${titleOf(hero)} must pick ${open.next}, among those marked.`,
        where.getBoundingClientRect(),
      );
    await this.#setIntent({ hero: hero.id });
    if (unitAt(battle, tile)) await this.#command(tile);
  }

  /** @param {Element} where */
  async #commit(where) {
    const { hero, aim, forecast } = await this.#fetchPreview();
    if (!(hero && aim && forecast)) return;
    const { skill, picks, set, at } = aim;
    const unit = hero.id;
    if (at) {
      if (!(await this.act({ do: "move", unit, to: at }, where))) return;
      // A walk can be halted, or end the battle.
      if (!this.scene.playable || !sameTile(this.scene.battle.units[unit]?.tile, at)) return;
    }
    const action =
      skill === null ? { do: "use_ability", unit, picks } : { do: "use_skill", unit, skill, picks, set };
    await this.act(action, at ? this.#screen.map.anchor(at) : where);
  }

  /** An aim with the first pick of an earlier one, and its walk, if that is allowed. @param {number} hero @param {Aim} aim @param {Aim} [earlier] */
  async #retarget(hero, aim, earlier) {
    const [target] = earlier?.picks ?? [];
    if (typeof target !== "number") return aim;
    for (const at of new Set([undefined, earlier?.at])) {
      const answer = await this.questions.ask("aim", hero, { ...aim, at });
      if (answer?.choices.includes(target)) return { ...aim, at, picks: [target] };
    }
    return aim;
  }

  /** @param {Json} unit */
  #focusUnit(unit) {
    this.#screen.map.camera.reveal(unit.tile, 4.5);
    this.#screen.map.pointAt(unit.tile);
  }

  #fetchPreview() {
    const side = this.seat === "watcher" ? this.scene.battle.go : this.seat;
    return fetchPreview(this.questions, this.scene, this.#intent, this.showsDanger ? side : null);
  }

  /** @param {Intent} intent */
  #setIntent(intent) {
    const mine = { ...intent };
    this.#intent = mine;
    this.#drawn = this.whileBusy(async () => {
      const found = await this.#fetchPreview();
      if (this.#intent !== mine) return;
      this.preview = found;
      await this.#screen.draw(found);
    }).catch(reportError);
    return this.#drawn;
  }

  /** Inputs are taken in order, each once the last has had its answers. @param {() => Promise<unknown>} handle */
  #input(handle) {
    if (this.#held) return;
    const [earlier, made] = [this.#inputs, performance.now()];
    this.#inputs = this.whileBusy(async () => {
      await earlier;
      await this.#drawn;
      if (performance.now() - made > LONGEST_WAIT) showRefusal(TOO_LATE);
      else await handle().catch(reportError);
    });
  }

  /** @template T @param {() => Promise<T>} work */
  async #hold(work) {
    this.#held++;
    try {
      return await this.whileBusy(work);
    } finally {
      this.#held--;
    }
  }
}
