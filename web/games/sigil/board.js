/** @import { Choice, Intents, Offer, Phase, Scene } from "web/games/sigil/types.js" */
import { animateFacts } from "web/games/sigil/animation.js";
import { controls, sideSummary } from "web/games/sigil/controls.js";
import { draft } from "web/games/sigil/draft.js";
import { Field } from "web/games/sigil/grid.js";
import { openGuide } from "web/games/sigil/guide.js";
import { hands } from "web/games/sigil/hand.js";
import { unitDetails } from "web/games/sigil/heroes.js";
import { fetchOffer, fetchOfferFor, NO_OFFER } from "web/games/sigil/legal-actions.js";
import { nearAndFar } from "web/games/sigil/perspective.js";
import { prompt } from "web/games/sigil/prompt.js";
import { animate } from "web/shared/animation.js";
import { button, div, fill, h } from "web/shared/dom.js";
import { Refusal, showRefusal } from "web/shared/refusal.js";

/** @type {Record<string, string>} */
const SHORTCUTS = { u: "undo", e: "end_turn" };

/** @param {Host} host @returns {Board} */
export function createBoard(host) {
  return new SigilBoard(host);
}

class SigilBoard {
  animates = true;
  /** @type {Json} */ #view = {};
  /** @type {Json | null} */ #reference = null;
  /** @type {Offer | null} Null while the person can't act. */ #offer = null;
  /** @type {{unit: string, offer: Offer} | null} An activation is final, so it waits for the unit's first action. */
  #trial = null;
  /** @type {string | null} */ #card = null;
  /** @type {string | null} */ #inspected = null;
  /** Whether the person may act, but the server refused to say how. */
  #offerFailed = false;
  /** How many requests and animations are under way. Clicks count only when none is. */
  #pending = 0;

  #parts = {
    round: div("sg-round"),
    prompt: h("div", { class: "sg-prompt", role: "status" }),
    draft: div("sg-draft stack"),
    far: h("div", {}),
    near: h("div", {}),
    controls: div("sg-controls"),
    unitDetails: div("sg-details panel"),
    hands: div("sg-hands stack"),
  };

  /** @type {Intents} */
  #intents = { play: (action, where) => this.#play(action, where), aim: (card) => this.#aim(card) };

  /** @param {Host} host */
  constructor(host) {
    const parts = this.#parts;
    const guide = button("How to play", () => openGuide(this.#reference));
    this.host = host;
    this.field = new Field(
      nearAndFar(host.seat)[0] === "b",
      (choice, where) => this.#choose(choice, where),
      (unit) => this.#inspect(unit),
    );
    const arena = div("sg-arena", parts.far, this.field.element, parts.near, parts.controls);
    this.battle = h("div", { class: "sg-battle", hidden: true }, arena, parts.hands, parts.unitDetails);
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

  /** @param {BoardUpdate} update */
  show({ view, facts, playable }) {
    return this.#whileBusy(async () => {
      const before = this.#view.position?.round ? this.#scene() : null;
      if (before && facts.length) this.field.clearMarks();
      const [offer, reference] = await Promise.all([
        playable ? fetchOffer(this.host).catch(refused) : null,
        this.#reference ?? this.host.ask({ ask: "cards" }).catch(() => null),
        before && animateFacts(this.field, before, facts),
      ]);
      // Keep the selection if the position is unchanged, as when time is credited.
      if (!offer || view.position !== this.#view.position) this.#trial = this.#card = null;
      if (view.position.turn?.unit !== this.#view.position?.turn?.unit)
        this.#inspected = view.position.turn?.unit ?? this.#inspected;
      [this.#view, this.#offer, this.#reference] = [view, offer, reference];
      this.#offerFailed = playable && !offer;
      this.#draw();
      await Promise.all(
        facts.map((fact) => animate(this.#elementAddedBy(fact), [{ opacity: 0, scale: 0.7 }, {}], 300)),
      );
    });
  }

  /** What a fact has just brought into sight. @param {Json} fact */
  #elementAddedBy({ fact, side, hero, unit, card }) {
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
      reference: this.#reference,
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
    const again = () => this.#pending || this.show({ view: this.#view, facts: [], playable: true });
    this.element.dataset.phase = scene.phase;
    this.battle.hidden = !round;
    fill(
      parts.round,
      round ? ["Round ", h("b", {}, round), ` of ${scene.view.options.round_limit}`] : h("b", {}, "Draft"),
    );
    fill(
      parts.prompt,
      h("h2", {}, headline),
      h("p", {}, hint),
      this.#offerFailed && button("Try again", again),
    );
    fill(parts.draft, ...(round ? [] : draft(scene, this.#intents)));
    if (!round) return;
    const [near, far] = nearAndFar(scene.seat);
    this.field.draw(scene);
    fill(parts.far, sideSummary(scene, far));
    fill(parts.near, sideSummary(scene, near));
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
    fill(this.#parts.unitDetails, unitDetails(this.#scene(), unit));
  }

  /** @param {Choice} choice @param {Element} where */
  #choose({ action }, where) {
    if (action.do === "activate") this.#try(action.unit, where);
    else this.#play(action, where);
  }

  /** @param {string} unit @param {Element} where */
  async #try(unit, where) {
    const offer = this.#offer;
    if (this.#pending || !offer) return;
    await this.#whileBusy(async () => {
      const tried = await fetchOfferFor(this.host, offer, unit).catch((error) => refused(error, where));
      if (!tried || offer !== this.#offer) return;
      [this.#trial, this.#inspected] = [{ unit, offer: tried }, unit];
      this.#draw();
    });
  }

  /** @param {string | null} card */
  #aim(card) {
    if (this.#pending) return;
    this.#card = card;
    this.#draw();
    if (card) this.field.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Json} action @param {Element | null} [where] */
  async #play(action, where) {
    if (this.#pending) return;
    const trial = this.#trial;
    await this.#whileBusy(async () => {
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
  async #whileBusy(work) {
    this.element.ariaBusy = String(++this.#pending > 0);
    try {
      await work();
    } finally {
      this.element.ariaBusy = String(--this.#pending > 0);
    }
  }
}

/** Shows why a question went unanswered. @param {unknown} error @param {Element} [where] */
function refused(error, where) {
  if (!(error instanceof Refusal)) throw error;
  showRefusal(error.message, where?.getBoundingClientRect());
  return null;
}
