/** @import { Child } from "web/shared/dom.js" */
import { callJson, matchRoute } from "web/client/api.js";
import { gameNamed } from "web/client/catalog.js";
import { NO_CONNECTION } from "web/client/connection.js";
import { rematch } from "web/client/new-match.js";
import { storeMatch } from "web/client/storage.js";
import { roundsBehind } from "web/lobby/match-text.js";
import { fullLogButton, receiptButton, showBugReport, showTerms } from "web/match/dialogs.js";
import { MatchHeader } from "web/match/header.js";
import { Menu } from "web/match/menu.js";
import {
  connectionNotice,
  delayNotice,
  firstRoundsWait,
  forfeitNotice,
  handOver,
  resultNotice,
  sharedWait,
  waitingRoom,
} from "web/match/notices.js";
import { awaitsPlayers, SeatDisplay } from "web/match/seat-playback.js";
import { StoryDrawer } from "web/match/story-drawer.js";
import { askToConfirm, button, clearOverlays, div, fill, h } from "web/shared/dom.js";
import { loadBoard } from "web/shared/games.js";
import { shortcutOf, swallow } from "web/shared/input-guard.js";
import { lookUp } from "web/shared/lookup.js";
import { asyncButton, attempt, showRefusal } from "web/shared/refusal.js";

const TICK = 200;
/** The controls that can send an action: the board, and the buttons of its dialogs. */
const ORDER_CONTROLS = ".stage, dialog [data-do]";

const nothing = () => false;
const everything = () => true;

/** A live match. It has a display for each seat that this browser holds, and shows one at a time. */
export class MatchScreen {
  #stage = h("main", { class: "stage" });
  #notices = div("match-notices");
  #drawer = new StoryDrawer();
  #menu = new Menu();
  /** Whose board is on the screen. Nobody's, while the screen is handed over. @type {SeatDisplay | null} */
  #display = null;
  /** What each part last showed. @type {Map<Element, string>} */
  #showing = new Map();
  /** Which of that seat's views the people at the screen may see. @type {(view: Json) => boolean} */
  #mayShow = nothing;
  #lastStored = "";
  #stored;
  #game;
  #displays;
  #header;

  /** @param {StoredMatch} stored A watcher's has no `places`. */
  static async load(stored) {
    const game = await gameNamed(stored.terms.game);
    return new MatchScreen(stored, game, await loadBoard(game));
  }

  /** @param {StoredMatch} stored @param {Game} game @param {CreateBoard} createBoard */
  constructor(stored, game, createBoard) {
    const { terms, places } = stored;
    this.#stored = stored;
    this.#game = game;
    this.#header = new MatchHeader(game, () => this.#display?.skip(), [
      this.#drawer.toggle,
      this.#menu.element,
    ]);
    this.#displays = (places.length ? places : [null]).map(
      (credentials) => new SeatDisplay(terms, credentials, game, createBoard, () => this.#draw()),
    );
    this.element = div("frame", this.#header.element, this.#stage, this.#notices, this.#drawer.element);
  }

  /** @param {AbortSignal} signal */
  async open(signal) {
    const ticking = setInterval(() => this.#tick(), TICK);
    signal.addEventListener("abort", () => {
      clearInterval(ticking);
      for (const display of this.#displays) {
        display.setVisibleViews(nothing);
        display.client.connection.close();
      }
    });
    const listening = { capture: true, signal: signal };
    document.addEventListener("click", (event) => this.#refuseIfOffline(event), listening);
    document.addEventListener("keydown", (event) => this.#key(event), listening);
    if (this.#displays.length === 1) this.#switchTo(this.#displays[0]);
    this.#draw();
    await Promise.all(this.#displays.map(({ client }) => client.connect()));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const key = shortcutOf(event);
    if (key === "s") this.#display?.skip();
    else if (key?.length === 1 || key === "enter") this.#refuseIfOffline(event);
  }

  /** How many rounds behind play this screen is. Only a watcher's can be. */
  get #delay() {
    const { terms, places } = this.#stored;
    return places.length || this.#displays[0].latest?.result ? 0 : (terms.watcher_delay ?? 0);
  }

  /** Whether a late watcher has been sent nothing but the referee's news of who has joined. */
  get #awaitsFirstRounds() {
    const { lines, last } = this.#displays[0].client.receipt;
    return this.#delay > 0 && last.view.position === lines[0]?.view.position;
  }

  /** Whether a press on the board would go unanswered. */
  get #isOffline() {
    const connection = this.#display?.client.connection;
    return Boolean(connection?.isInterrupted && this.#stored.places.length && !this.#stored.terms.result);
  }

  /** Actions aren't queued offline: the board may have changed by the time one is sent. @param {Event} event */
  #refuseIfOffline(event) {
    const { target } = event;
    if (!(this.#isOffline && target instanceof Element && target.closest(ORDER_CONTROLS))) return;
    if (target.closest(".lobby-card")) return;
    swallow(event);
    showRefusal(NO_CONNECTION.message, target.getBoundingClientRect());
  }

  /** @param {SeatDisplay | null} display @param {(view: Json) => boolean} mayShow */
  #switchTo(display, mayShow = everything) {
    if (display === this.#display) return;
    clearOverlays();
    this.#display?.setVisibleViews(nothing);
    this.#display = display;
    this.#mayShow = mayShow;
    display?.setVisibleViews(mayShow);
  }

  /** With several seats at one screen, switches to one that must act. Returns it if it needs a hand-over first. */
  #switchSeats() {
    const [first, second] = this.#displays;
    if (!second || this.#display?.isBusy) return null;
    const view = this.#display?.latest;
    if (view?.to_act.includes(this.#display?.seat) && this.#mayShow(view)) return null;
    if ((view ?? first.latest)?.result) {
      this.#switchTo(this.#display ?? first);
      return null;
    }
    const next = this.#displays.find(({ seat, latest }) => latest?.to_act.includes(seat));
    if (!next?.latest) return null;
    const { hasNoSecrets } = this.#game;
    const needsHandOver = !hasNoSecrets(next.latest);
    this.#switchTo(needsHandOver ? null : next, hasNoSecrets);
    return needsHandOver ? next : null;
  }

  #draw() {
    if (!this.element.isConnected) return;
    const next = this.#switchSeats();
    const display = this.#display;
    // With nobody's board on the screen, only what every seat knows is taken from this view.
    const view = display ? (display.shown?.view ?? null) : (next ?? this.#displays[0]).latest;
    if (view) this.#storeProgress(view);
    // The clocks don't wait for animations, so the header shows the latest view. Only the result waits.
    const latest = display?.latest;
    const current = latest && !latest.result ? latest : view;
    const { terms } = this.#stored;
    const status = this.#delay ? `Watching ${roundsBehind(this.#delay)}` : null;
    const told = this.#awaitsFirstRounds ? null : current;
    this.#header.show(terms, this.#displays[0].seats, told, display?.seat ?? null, status);
    this.#header.offerSkip(Boolean(display?.isBehind));
    this.#stage.classList.toggle("match-offline", this.#isOffline);
    this.#tick();
    this.#drawStage(view, next);
    this.#drawNotices(view);
    this.#drawer.show(display?.story ?? null);
    this.#fillIfChanged(this.#menu.items, [display?.seat, view?.result, view?.absent, view?.forfeited], () =>
      display ? this.#toolsOf(display) : [],
    );
  }

  /** @param {Json | null} view @param {SeatDisplay | null} next */
  #drawStage(view, next) {
    const { terms } = this.#stored;
    const display = this.#display;
    /** @param {SeatDisplay} chosen */
    const revealing = (chosen) => () => {
      this.#switchTo(chosen);
      this.#draw();
    };
    if (next) {
      const reveal = revealing(next);
      const key = ["hand over", next.seat, terms.seats];
      // The card takes the focus and not its button, which the last player's Enter would press.
      if (this.#fillIfChanged(this.#stage, key, () => [handOver(this.#game, terms, next.seat, reveal)]))
        this.#stage.querySelector("section")?.focus();
    } else if (!view || (view.result && awaitsPlayers(view)))
      this.#fillIfChanged(this.#stage, "nothing", () => []);
    else if (this.#awaitsFirstRounds)
      this.#fillIfChanged(this.#stage, "first rounds", () => [firstRoundsWait(this.#game, terms)]);
    else if (awaitsPlayers(view))
      this.#fillIfChanged(this.#stage, ["waiting", view.absent], () => [
        waitingRoom(this.#game, this.#stored, view.absent),
      ]);
    else if (display)
      this.#fillIfChanged(this.#stage, ["board", display.seat], () => [display.board.element]);
    else
      this.#fillIfChanged(this.#stage, ["others", view.to_act, terms.seats], () => [
        sharedWait(
          this.#game,
          terms,
          view.to_act,
          this.#displays.map((each) => [each.seat, revealing(each)]),
        ),
      ]);
  }

  /** @param {Json | null} view */
  #drawNotices(view) {
    const connection = this.#displays
      .map(({ client }) => client.connection)
      .find((it) => it.error || it.isInterrupted);
    const result = view?.result;
    const forfeit = !result && this.#display && lookUp(view?.forfeited, this.#display.seat);
    const isTimed = Boolean((this.#display ?? this.#displays[0]).latest?.clock?.running);
    this.#fillIfChanged(
      this.#notices,
      [
        connection?.state,
        connection?.error?.code,
        connection && isTimed,
        result,
        forfeit,
        this.#delay,
        this.#stored.terms.seats,
      ],
      () => [
        connection && connectionNotice(connection, isTimed),
        this.#delay > 0 && delayNotice(this.#delay),
        forfeit && forfeitNotice(forfeit),
        result && resultNotice(this.#game, this.#stored, this.#resultButtons()),
      ],
    );
  }

  #resultButtons() {
    const { terms, places } = this.#stored;
    const again = Object.keys(terms.seats).length > 1 ? "Rematch" : "Play again";
    return [
      this.#game.afterMatch?.(this.#stored) ??
        (places.length > 0 && asyncButton(again, () => rematch(this.#stored), { class: "primary" })),
      fullLogButton(terms, this.#displays[0].client),
    ];
  }

  /** @param {SeatDisplay} display */
  #toolsOf({ client, shown, seat, seats }) {
    const { terms, places } = this.#stored;
    const isSeat = places.length > 0;
    const isPlaying =
      shown && !shown.view.result && !awaitsPlayers(shown.view) && !lookUp(shown.view.forfeited, seat);
    const loss =
      seats.length > 2
        ? "You are out at once. The game's rules say whether the others play on."
        : "It ends at once, and counts as your loss.";
    /** @param {HTMLElement} where */
    const concede = async (where) => {
      if (await askToConfirm("Concede the match?", loss, "Concede"))
        await attempt(() => client.act({ do: "concede" }), where);
    };
    return [
      isSeat && receiptButton(terms, client),
      button("Terms", () => showTerms(this.#game, terms, client)),
      isSeat && button("Report a bug", () => showBugReport(terms, client)),
      isSeat && isPlaying && button("Concede", concede),
    ];
  }

  #tick() {
    const display = this.#display ?? this.#displays[0];
    if (display.latest && display.client.connection.state !== "ended")
      this.#header.tick(display.latest, this.#delay ? 0 : display.client.connection.ms);
  }

  /** Stores the result and the players' names for the lobby's list. Views hold no names, so those are fetched. @param {Json} view */
  async #storeProgress({ absent, result }) {
    const { terms, places } = this.#stored;
    const news = JSON.stringify([absent, result]);
    if (news === this.#lastStored) return;
    this.#lastStored = news;
    terms.result = result;
    try {
      if (Object.keys(terms.seats).some((seat) => !terms.seats[seat].joined && !absent.includes(seat))) {
        const { seats } = await callJson(matchRoute(terms.match));
        if (news !== this.#lastStored) return; // another has joined since, and this answer may lack them
        terms.seats = seats;
        for (const display of this.#displays) display.namesChanged();
        this.#draw();
      }
      if (places.length) await storeMatch(this.#stored);
    } catch {
      this.#lastStored = ""; // the next drawing tries again
    }
  }

  /**
   * Fills a part only when what it shows has changed, so that no click or focus is lost. Returns whether it did.
   * @param {Element} part
   * @param {unknown} about
   * @param {() => Child[]} make
   */
  #fillIfChanged(part, about, make) {
    const key = JSON.stringify(about ?? null);
    if (this.#showing.get(part) === key) return false;
    this.#showing.set(part, key);
    fill(part, ...make());
    return true;
  }
}
