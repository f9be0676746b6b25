/** @import { Sitting } from "../online/shelf.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Json, MakeBoard } from "../shared/types.js" */
import { GAMES } from "../lobby/games.js";
import { callJson, matchRoute } from "../online/api.js";
import { NO_CONNECTION } from "../online/link.js";
import { rematch } from "../online/opening.js";
import { keepSitting } from "../online/shelf.js";
import { button, clearOverlays, confirmed, fill, h } from "../shared/dom.js";
import { isNavigation, swallow } from "../shared/presses.js";
import { attempt, showRefusal, task } from "../shared/refusal.js";
import { Bar } from "./bar.js";
import { LOAD_BOARD } from "./boards.js";
import { awaitsPlayers, Chair } from "./chair.js";
import { handOver, linkNotice, resultNotice, waitingRoom } from "./notices.js";
import { fullLogButton, receiptButton, showBugReport, showPapers } from "./papers.js";

const TICK = 200;
/** Where a press may give an order: the board, and the buttons of its sheets. */
const ORDERS = ".stage, dialog [data-do]";

const nothing = () => false;
const everything = () => true;

/** A match on the screen: a chair for each seat that is played here, and whose turn it is to look. */
export class Table {
  #stage = h("main", { class: "stage" });
  #notices = h("div", { class: "table-notices" });
  #story = h("div", { class: "table-scroll" });
  #tools = h("div", { class: "table-tools" });
  /** Whose board is on the screen. Nobody's, while the screen is handed over. @type {Chair | null} */
  #chair = null;
  /** What each part last showed. @type {Map<Element, string>} */
  #showing = new Map();
  /** Which of its views may be shown to those who are looking. @type {(view: Json) => boolean} */
  #mayShow = nothing;
  #heardOf = "";
  #sitting;
  #chairs;
  #bar;

  /** @param {Sitting} sitting With no places, it is a watcher's. */
  static async lay(sitting) {
    return new Table(sitting, await LOAD_BOARD[sitting.terms.game]());
  }

  /** @param {Sitting} sitting @param {MakeBoard} makeBoard */
  constructor(sitting, makeBoard) {
    const { terms, places } = sitting;
    this.#sitting = sitting;
    this.#bar = new Bar(terms.game, () => this.#chair?.skip());
    this.#chairs = (places.length ? places : [null]).map(
      (place) => new Chair(terms, place, makeBoard, () => this.#draw()),
    );
    this.element = h(
      "div",
      { class: "frame" },
      h("header", { class: "bar" }, this.#bar.element, this.#notices),
      this.#stage,
      h("aside", { class: "table-aside panel" }, h("h2", {}, "The story"), this.#story, this.#tools),
    );
  }

  /** @param {AbortSignal} left */
  async open(left) {
    const ticking = setInterval(() => this.#tick(), TICK);
    left.addEventListener("abort", () => {
      clearInterval(ticking);
      for (const chair of this.#chairs) {
        chair.attend(nothing);
        chair.player.link.close();
      }
    });
    const listening = { capture: true, signal: left };
    document.addEventListener("click", (event) => this.#refuseIfOffline(event), listening);
    document.addEventListener("keydown", (event) => this.#key(event), listening);
    if (this.#chairs.length === 1) this.#seat(this.#chairs[0]);
    this.#draw();
    await Promise.all(this.#chairs.map(({ player }) => player.connect()));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (isNavigation(event) || event.target instanceof HTMLInputElement) return;
    if (event.key.toLowerCase() === "s") this.#chair?.skip();
    else if (event.key.length === 1 || event.key === "Enter") this.#refuseIfOffline(event);
  }

  /** Whether a press on the board would go unanswered. */
  get #isOffline() {
    const link = this.#chair?.player.link;
    return Boolean(link?.isInterrupted && this.#sitting.places.length && !this.#sitting.terms.result);
  }

  /** An order kept for later would be played on a board that its player hasn't seen. @param {Event} event */
  #refuseIfOffline(event) {
    const { target } = event;
    if (!(this.#isOffline && target instanceof Element && target.closest(ORDERS))) return;
    if (target.closest(".lobby-card")) return;
    swallow(event);
    showRefusal(NO_CONNECTION.message, target.getBoundingClientRect());
  }

  /** @param {Chair | null} chair @param {(view: Json) => boolean} mayShow */
  #seat(chair, mayShow = everything) {
    if (chair === this.#chair) return;
    clearOverlays();
    this.#chair?.attend(nothing);
    this.#chair = chair;
    this.#mayShow = mayShow;
    chair?.attend(mayShow);
  }

  /** At one screen, passes the go. Gives the chair that waits behind the hand-over, if one does. */
  #takeTurns() {
    const [first, second] = this.#chairs;
    if (!second || this.#chair?.isBusy) return null;
    const view = this.#chair?.latest;
    if (view?.to_act.includes(this.#chair?.seat) && this.#mayShow(view)) return null;
    if ((view ?? first.latest)?.result) {
      this.#seat(this.#chair ?? first);
      return null;
    }
    const next = this.#chairs.find(({ seat, latest }) => latest?.to_act.includes(seat));
    if (!next?.latest) return null;
    const { hasNoSecrets = nothing } = GAMES[this.#sitting.terms.game];
    const needsHandOver = !hasNoSecrets(next.latest);
    this.#seat(needsHandOver ? null : next, hasNoSecrets);
    return needsHandOver ? next : null;
  }

  #draw() {
    if (!this.element.isConnected) return;
    const next = this.#takeTurns();
    const chair = this.#chair;
    const view = chair?.shown?.view ?? next?.latest ?? null;
    if (view) this.#note(view);
    // The clocks don't wait for the board, so nor does the bar. Only the result waits to be seen.
    const latest = chair?.latest;
    this.#bar.show(this.#sitting.terms, latest && !latest.result ? latest : view, chair?.seat ?? null);
    this.#bar.offerSkip(Boolean(chair?.isBehind));
    this.#stage.classList.toggle("table-offline", this.#isOffline);
    this.#tick();
    this.#drawStage(view, next);
    this.#drawNotices(view);
    if (this.#put(this.#story, chair?.seat, () => [chair?.story.element])) chair?.story.scrollToEnd();
    this.#put(this.#tools, [chair?.seat, view?.result, view?.absent], () =>
      chair ? this.#toolsOf(chair) : [],
    );
  }

  /** @param {Json | null} view @param {Chair | null} next */
  #drawStage(view, next) {
    const { terms } = this.#sitting;
    const chair = this.#chair;
    if (next) {
      const reveal = () => {
        this.#seat(next);
        this.#draw();
      };
      const key = ["hand over", next.seat, terms.seats];
      // The card takes the focus and not its button, which the last player's Enter would press.
      if (this.#put(this.#stage, key, () => [handOver(terms, next.seat, reveal)]))
        this.#stage.querySelector("section")?.focus();
    } else if (!view || !chair || (view.result && awaitsPlayers(view)))
      this.#put(this.#stage, "nothing", () => []);
    else if (awaitsPlayers(view)) this.#put(this.#stage, "waiting", () => [waitingRoom(this.#sitting)]);
    else this.#put(this.#stage, ["board", chair.seat], () => [chair.board.element]);
  }

  /** @param {Json | null} view */
  #drawNotices(view) {
    const link = this.#chairs.map(({ player }) => player.link).find((it) => it.trouble || it.isInterrupted);
    const result = view?.result;
    const isTimed = Boolean((this.#chair ?? this.#chairs[0]).latest?.clock?.running);
    const isNews = this.#put(
      this.#notices,
      [link?.state, link?.trouble?.code, link && isTimed, result, this.#sitting.terms.seats],
      () => [link && linkNotice(link, isTimed), result && resultNotice(this.#sitting, this.#afterwards())],
    );
    if (isNews) this.#notices.scrollIntoView({ block: "nearest" }); // a phone may be scrolled far down
  }

  #afterwards() {
    const { terms, places, campaign } = this.#sitting;
    const again = Object.keys(terms.seats).length > 1 ? "Rematch" : "Play again";
    return [
      campaign
        ? button("Back to the campaign", () => location.assign("#campaign"), { class: "primary" })
        : places.length > 0 && task(again, () => rematch(this.#sitting), { class: "primary" }),
      fullLogButton(terms, this.#chairs[0].player),
    ];
  }

  /** @param {Chair} chair */
  #toolsOf({ player, shown }) {
    const { terms, places } = this.#sitting;
    const isSeat = places.length > 0;
    /** @param {HTMLElement} where */
    const concede = async (where) => {
      if (await confirmed("Concede the match?", "It ends at once, and counts as your loss.", "Concede"))
        await attempt(() => player.act({ do: "concede" }), where);
    };
    return [
      isSeat && receiptButton(terms, player),
      button("Terms", () => showPapers(terms, player)),
      isSeat && button("Report a bug", () => showBugReport(terms, player)),
      isSeat && shown && !shown.view.result && !awaitsPlayers(shown.view) && button("Concede", concede),
    ];
  }

  #tick() {
    const chair = this.#chair ?? this.#chairs[0];
    if (chair.latest && chair.player.link.state !== "ended")
      this.#bar.tick(chair.latest, chair.player.link.ms);
  }

  /** Keeps the result and the players' names, for the lobby's list too. Views hold no names. @param {Json} view */
  async #note({ absent, result }) {
    const { terms, places } = this.#sitting;
    const news = JSON.stringify([absent, result]);
    if (news === this.#heardOf) return;
    this.#heardOf = news;
    terms.result = result;
    try {
      if (Object.keys(terms.seats).some((seat) => !terms.seats[seat].joined && !absent.includes(seat))) {
        terms.seats = (await callJson(matchRoute(terms.match))).seats;
        this.#draw();
      }
      if (places.length) await keepSitting(this.#sitting);
    } catch {
      this.#heardOf = ""; // the next drawing tries again
    }
  }

  /**
   * Fills a part only when what it shows has changed, so that no click or focus is lost. Says whether it did.
   * @param {Element} part
   * @param {unknown} about
   * @param {() => Child[]} make
   */
  #put(part, about, make) {
    const key = JSON.stringify(about ?? null);
    if (this.#showing.get(part) === key) return false;
    this.#showing.set(part, key);
    fill(part, ...make());
    return true;
  }
}
