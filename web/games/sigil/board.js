/** @import { Intents, Offer, Phase, Scene } from "web/games/sigil/types.js" */
import { draft } from "web/games/sigil/draft.js";
import { animateFacts } from "web/games/sigil/field/animation.js";
import { Field } from "web/games/sigil/field/grid.js";
import { choiceTo, fetchOffer, fetchOfferFor, NO_OFFER } from "web/games/sigil/legal-actions.js";
import { Casts } from "web/games/sigil/panels/casts.js";
import { confirmEndOfTurn, lookUpButtons, turnButtons } from "web/games/sigil/panels/controls.js";
import { details } from "web/games/sigil/panels/details.js";
import { hands } from "web/games/sigil/panels/hand.js";
import { prompt } from "web/games/sigil/panels/prompt.js";
import { sides } from "web/games/sigil/panels/sides.js";
import { nearAndFar } from "web/games/sigil/perspective.js";
import { openCard, openCardList } from "web/games/sigil/reference/dialogs.js";
import { openGuide } from "web/games/sigil/reference/guide.js";
import { animate } from "web/shared/animation.js";
import { button, div, fill, h } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";
import { Refusal, showRefusal } from "web/shared/refusal.js";
import { onShortcut } from "web/shared/shortcuts.js";

/** @type {Record<string, string>} */
const SHORTCUTS = { u: "undo", e: "end_turn" };

/** @param {Host} host @returns {Board} */
export function createBoard(host) {
  return new SigilBoard(host);
}

class SigilBoard {
  animates = true;
  captionPlace = div("sg-news");
  /** @type {Json} */ #view = {};
  /** @type {Json | null} */ #reference = null;
  /** @type {Offer | null} Null while the person can't act. */ #offer = null;
  /** @type {{unit: string, offer: Offer} | null} An activation is final, so it waits for the unit's first action. */
  #trial = null;
  /** @type {string | null} */ #card = null;
  /** Whether the person may act, but the server refused to say how. */
  #offerFailed = false;
  /** How many requests and animations are under way. Clicks count only when none is. */
  #pending = 0;
  #byTouch = false;
  #casts = new Casts();
  #factsSeen = 0;

  #parts = {
    sides: div("sg-sides"),
    prompt: h("div", { class: "sg-prompt", role: "status" }),
    draft: div("sg-draft"),
    details: h("section", { class: "sg-details", "aria-label": "Details", tabindex: 0 }),
    hands: div("sg-hands"),
    lookUp: div("sg-look-up"),
    controls: div("sg-controls"),
  };

  /** @type {Intents} */
  #intents = {
    play: (action, where) => this.#choose(action, where),
    aim: (card) => this.#aim(card),
    point: (tile) => this.#point(tile),
    isByTouch: () => this.#byTouch,
  };

  /** @param {Host} host */
  constructor(host) {
    const parts = this.#parts;
    this.host = host;
    this.field = new Field(nearAndFar(host.seat)[0] === "b", this.#intents);
    this.element = h(
      "div",
      { class: "sigil", "aria-busy": true },
      parts.sides,
      parts.prompt,
      parts.draft,
      div("sg-arena", this.field.element),
      parts.details,
      this.#casts.element,
      this.captionPlace,
      parts.hands,
      parts.lookUp,
      parts.controls,
    );
    this.element.addEventListener("pointerdown", ({ pointerType }) => {
      this.#byTouch = pointerType !== "mouse";
    });
    onShortcut(this.element, (key, event) => this.#key(key, event));
  }

  /** @param {BoardUpdate} update */
  show({ view, facts, playable }) {
    return this.#whileBusy(async () => {
      const before = this.#view.position?.round ? this.#scene() : null;
      const hasChanged = view.position !== this.#view.position;
      // The viewer's jumps come with no facts, and may go back in time.
      if (hasChanged && !facts.length && !this.host.live) this.#casts.dismiss();
      const news = this.host.live ? this.#unseenFacts() : facts;
      if (before) this.#casts.follow(before, news);
      if (before && facts.length) this.field.clearMarks();
      const [offer, reference] = await Promise.all([
        playable ? fetchOffer(this.host).catch(refused) : null,
        this.#reference ?? this.host.ask({ ask: "cards" }).catch(() => null),
        before && animateFacts(this.field, before, facts),
      ]);
      // Keep the selection if the position is unchanged, as when time is credited.
      if (!offer || hasChanged) this.#trial = this.#card = null;
      [this.#view, this.#offer, this.#reference] = [view, offer, reference];
      this.#offerFailed = playable && !offer;
      if (!before) this.#casts.follow(this.#scene(), news);
      this.#draw();
      await Promise.all(
        facts.map((fact) => animate(this.#elementAddedBy(fact), [{ opacity: 0, scale: 0.7 }, {}], 300)),
      );
    });
  }

  /** They include those that a jump or a reload passed over. */
  #unseenFacts() {
    const facts = this.host.facts();
    const unseen = facts.slice(this.#factsSeen);
    this.#factsSeen = facts.length;
    return unseen;
  }

  /** @param {string[]} units */
  highlight(units) {
    this.field.highlight(units);
  }

  storyLinks() {
    const reference = this.#reference;
    const names = Object.keys(reference?.cards ?? {});
    return new Map(names.map((name) => [name, () => openCard(reference, name)]));
  }

  /** Returns whether the key was used. @param {string} key @param {KeyboardEvent} event */
  #key(key, { target }) {
    this.#byTouch = false;
    if (!this.#view.position) return false;
    const scene = this.#scene();
    const choice = choiceTo(scene, lookUp(SHORTCUTS, key));
    if (choice) this.#choose(choice.action);
    else if (key === "escape" && this.#card) this.#aim(null);
    else if (key === "escape") this.#casts.dismiss();
    else if (key === "c" && scene.reference) openCardList(scene.reference, scene.position);
    else if (key === "?") openGuide(scene.reference);
    else if (key === "i" && scene.position.round) this.field.inspect(scene);
    else if (key.startsWith("arrow") && this.host.live && target === document.body) this.field.focus();
    else return false;
    return true;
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
    const nameOf = (/** @type {string} */ side) => this.host.nameOf(side) ?? `Player ${side.toUpperCase()}`;
    return {
      view: this.#view,
      position,
      seat: this.host.seat,
      names: { a: nameOf("a"), b: nameOf("b") },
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
    const isDraft = !scene.position.round;
    const keyed = this.#byKeyboard();
    const [headline, hint] = prompt(scene);
    const again = () => this.#pending || this.show({ view: this.#view, facts: [], playable: true });
    this.element.dataset.phase = scene.phase;
    this.element.dataset.screen = isDraft ? "draft" : "battle";
    fill(
      parts.prompt,
      h("h2", {}, headline),
      this.#offerFailed ? button("Try again", again) : h("p", {}, hint),
    );
    fill(parts.lookUp, lookUpButtons(scene));
    fill(parts.draft, isDraft && draft(scene, this.#intents));
    if (isDraft) return;
    const isPlayer = this.host.live && scene.seat in scene.names && !scene.view.result;
    this.field.draw(scene);
    fill(parts.sides, sides(scene));
    fill(parts.controls, isPlayer && turnButtons(scene, this.#intents));
    fill(parts.hands, hands(scene, this.#intents));
    this.#point(null);
    if (keyed && (scene.card || !this.#byKeyboard())) this.field.focus();
  }

  #byKeyboard() {
    return this.element.querySelector(":focus-visible") !== null;
  }

  /** @param {Tile | null} tile */
  #point(tile) {
    const { element, isWanted } = details(this.#scene(), tile);
    fill(this.#parts.details, element);
    this.#parts.details.classList.toggle("sg-wanted", isWanted);
  }

  /** @param {Json} action @param {Element | null} [where] */
  async #choose(action, where) {
    if (this.#pending) return;
    if (action.do === "activate") return this.#try(action.unit, where);
    const { position } = this.#view;
    if (action.do === "end_turn" && !(await confirmEndOfTurn(this.#scene()))) return;
    if (position === this.#view.position) await this.#play(action, where);
  }

  /** @param {string} unit @param {Element | null} [where] */
  async #try(unit, where) {
    const offer = this.#offer;
    if (!offer) return;
    await this.#whileBusy(async () => {
      const tried = await fetchOfferFor(this.host, offer, unit).catch((error) => refused(error, where));
      if (!tried || offer !== this.#offer) return;
      this.#trial = { unit, offer: tried };
      this.#draw();
    });
  }

  /** @param {string | null} card */
  #aim(card) {
    if (this.#pending) return;
    this.#card = card;
    this.#draw();
  }

  /** @param {Json} action @param {Element | null} [where] */
  async #play(action, where) {
    const trial = this.#trial;
    await this.#whileBusy(async () => {
      if (trial && !(await this.host.act({ do: "activate", unit: trial.unit }, where))) return;
      await this.host.act(action, where?.isConnected ? where : this.field.element);
    });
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

/** Shows why a question went unanswered. @param {unknown} error @param {Element | null} [where] */
function refused(error, where) {
  if (!(error instanceof Refusal)) throw error;
  showRefusal(error.message, where?.getBoundingClientRect());
  return null;
}
