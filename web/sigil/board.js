/** @import { Board, Host, Json, Moment } from "../shared/types.js" */
/** @import { Choice, Intents, Offer, Phase, Scene } from "./types.js" */
import { animate, button, fill, h } from "../shared/dom.js";
import { Refusal, showRefusal } from "../shared/refusal.js";
import { camp, controls } from "./camp.js";
import { draft } from "./draft.js";
import { enact } from "./effects.js";
import { Field } from "./field.js";
import { openGuide } from "./guide.js";
import { hands } from "./hand.js";
import { dossier } from "./heroes.js";
import { fetchOffer, fetchTrial, NO_OFFER } from "./offers.js";
import { prompt } from "./prompt.js";
import { nearAndFar } from "./sides.js";

/** @type {Record<string, string>} */
const SHORTCUTS = { u: "undo", e: "end_turn" };

/** @param {Host} host @returns {Board} */
export function sigilBoard(host) {
  return new SigilBoard(host);
}

class SigilBoard {
  /** @type {Json} */ #view = {};
  /** @type {Json | null} */ #compendium = null;
  /** @type {Offer | null} Null while the person can't act. */ #offer = null;
  /** @type {{unit: string, offer: Offer} | null} An activation is final, so it waits for the unit's first action. */
  #trial = null;
  /** @type {string | null} */ #card = null;
  /** @type {string | null} */ #inspected = null;
  /** Whether the person may act, but the server refused to say how. */
  #stranded = false;
  /** How many things are under way. Clicks count only when none is. */
  #errands = 0;

  #parts = {
    round: h("div", { class: "sg-round" }),
    prompt: h("div", { class: "sg-prompt", role: "status" }),
    draft: h("div", { class: "sg-draft" }),
    far: h("div", {}),
    near: h("div", {}),
    controls: h("div", { class: "sg-controls" }),
    dossier: h("div", { class: "sg-dossier panel" }),
    hands: h("div", { class: "sg-hands" }),
  };

  /** @type {Intents} */
  #intents = { play: (action, where) => this.#play(action, where), aim: (card) => this.#aim(card) };

  /** @param {Host} host */
  constructor(host) {
    const parts = this.#parts;
    const guide = button("How to play", () => openGuide(this.#compendium));
    this.host = host;
    this.field = new Field(
      nearAndFar(host.seat)[0] === "b",
      (choice, where) => this.#choose(choice, where),
      (unit) => this.#inspect(unit),
    );
    const arena = h("div", { class: "sg-arena" }, parts.far, this.field.element, parts.near, parts.controls);
    this.battle = h("div", { class: "sg-battle", hidden: true }, arena, parts.hands, parts.dossier);
    this.element = h(
      "div",
      {
        class: "sigil",
        "aria-busy": true,
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event),
      },
      h("header", { class: "sg-top panel" }, parts.round, parts.prompt, guide),
      parts.draft,
      this.battle,
    );
  }

  /** @param {Moment} moment */
  show({ view, facts, playable }) {
    return this.#errand(async () => {
      const before = this.#view.position?.round ? this.#scene() : null;
      if (before && facts.length) this.field.calm();
      const [offer, compendium] = await Promise.all([
        playable ? fetchOffer(this.host).catch(refused) : null,
        this.#compendium ?? this.host.ask({ ask: "cards" }).catch(() => null),
        before && enact(this.field, before, facts),
      ]);
      // News that leaves the position alone, such as time credited, is no cause to choose again.
      if (!offer || view.position !== this.#view.position) this.#trial = this.#card = null;
      if (view.position.turn?.unit !== this.#view.position?.turn?.unit)
        this.#inspected = view.position.turn?.unit ?? this.#inspected;
      [this.#view, this.#offer, this.#compendium] = [view, offer, compendium];
      this.#stranded = playable && !offer;
      this.#draw();
      await Promise.all(
        facts.map((fact) => animate(this.#newcomer(fact), [{ opacity: 0, scale: 0.7 }, {}], 300)),
      );
    });
  }

  /** What a fact has just brought into sight. @param {Json} fact */
  #newcomer({ fact, side, hero, unit, card }) {
    if (fact === "picked")
      return this.element.querySelector(`[data-picked="${CSS.escape(`${side} ${hero}`)}"]`);
    if (fact === "drew" && card) return this.element.querySelector(`[data-card="${CSS.escape(card)}"]`);
    return fact === "deployed" ? this.field.piece(unit) : null;
  }

  /** @returns {Scene} */
  #scene() {
    const { position } = this.#view;
    return {
      view: this.#view,
      position,
      seat: this.host.seat,
      phase: this.#phase(),
      compendium: this.#compendium,
      offer: this.#trial?.offer ?? this.#offer ?? NO_OFFER,
      active: position.turn?.unit ?? this.#trial?.unit ?? null,
      card: this.#card,
    };
  }

  /** @returns {Phase} */
  #phase() {
    const { result, position } = this.#view;
    if (result) return "over";
    if (!this.#offer) return "wait";
    if (!position.round) return "draft";
    if (position.turn?.stepper) return "step";
    if (this.#card) return "aim";
    return position.turn || this.#trial ? "turn" : "activate";
  }

  #draw() {
    const scene = this.#scene();
    const parts = this.#parts;
    const { round } = scene.position;
    const keyed = this.#byKeyboard();
    const [headline, hint] = prompt(scene);
    const again = () => this.#errands || this.show({ view: this.#view, facts: [], playable: true });
    this.element.dataset.phase = scene.phase;
    this.battle.hidden = !round;
    fill(
      parts.round,
      round ? ["Round ", h("b", {}, round), ` of ${scene.view.options.round_limit}`] : h("b", {}, "Draft"),
    );
    fill(parts.prompt, h("h2", {}, headline), h("p", {}, hint), this.#stranded && button("Try again", again));
    fill(parts.draft, ...(round ? [] : draft(scene, this.#intents)));
    if (!round) return;
    const [near, far] = nearAndFar(scene.seat);
    this.field.draw(scene);
    fill(parts.far, camp(scene, far));
    fill(parts.near, camp(scene, near));
    fill(
      parts.controls,
      this.host.live && scene.seat === near && !scene.view.result && controls(scene, this.#intents),
    );
    fill(parts.hands, hands(scene, this.#intents));
    this.#inspect(this.#inspected);
    if (keyed && (scene.card || !this.#byKeyboard())) this.field.focus();
  }

  #byKeyboard() {
    return this.element.querySelector(":focus-visible") !== null;
  }

  /** @param {string | null} unit */
  #inspect(unit) {
    this.#inspected = unit;
    fill(this.#parts.dossier, dossier(this.#scene(), unit));
  }

  /** @param {Choice} choice @param {Element} where */
  #choose({ action }, where) {
    if (action.do === "activate") this.#try(action.unit, where);
    else this.#play(action, where);
  }

  /** @param {string} unit @param {Element} where */
  async #try(unit, where) {
    const offer = this.#offer;
    if (this.#errands || !offer) return;
    await this.#errand(async () => {
      const tried = await fetchTrial(this.host, offer, unit).catch((error) => refused(error, where));
      if (!tried || offer !== this.#offer) return;
      [this.#trial, this.#inspected] = [{ unit, offer: tried }, unit];
      this.#draw();
    });
  }

  /** @param {string | null} card */
  #aim(card) {
    if (this.#errands) return;
    this.#card = card;
    this.#draw();
    if (card) this.field.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Json} action @param {Element | null} [where] */
  async #play(action, where) {
    if (this.#errands) return;
    const trial = this.#trial;
    await this.#errand(async () => {
      if (trial && !(await this.host.act({ do: "activate", unit: trial.unit }, where))) return;
      await this.host.act(action, where?.isConnected ? where : this.field.element);
    });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !this.#offer) return;
    if (event.key === "Escape") this.#aim(null);
    const choice = this.#scene().offer.choices.find(({ action }) => action.do === SHORTCUTS[event.key]);
    if (choice) this.#play(choice.action);
  }

  /** @param {() => Promise<void>} work */
  async #errand(work) {
    this.element.ariaBusy = String(++this.#errands > 0);
    try {
      await work();
    } finally {
      this.element.ariaBusy = String(--this.#errands > 0);
    }
  }
}

/** Shows why a question went unanswered. @param {unknown} error @param {Element} [where] */
function refused(error, where) {
  if (!(error instanceof Refusal)) throw error;
  showRefusal(error.message, where?.getBoundingClientRect());
  return null;
}
