import { gameNamed } from "web/client/catalog.js";
import { NO_CONNECTION } from "web/client/connection.js";
import { roundsBehind } from "web/lobby/match-text.js";
import { receiptButton } from "web/match/dialogs.js";
import { Ending, toneOf } from "web/match/ending.js";
import { MatchHeader } from "web/match/header.js";
import { Menu } from "web/match/menu.js";
import {
  connectionNotice,
  delayNotice,
  firstRoundsWait,
  forfeitNotice,
  handOver,
  holdNotice,
  sharedWait,
  waitingRoom,
} from "web/match/notices.js";
import { RecordKeeper } from "web/match/record.js";
import { awaitsPlayers, SeatDisplay } from "web/match/seat-playback.js";
import { SeatSwitcher } from "web/match/seat-switcher.js";
import { Slot } from "web/match/slot.js";
import { playSounds } from "web/match/sound.js";
import { StoryDrawer } from "web/match/story-drawer.js";
import { clearOverlays, div, h } from "web/shared/dom.js";
import { loadBoard } from "web/shared/games.js";
import { shortcutOf, swallow } from "web/shared/input-guard.js";
import { lookUp } from "web/shared/lookup.js";
import { showRefusal } from "web/shared/refusal.js";

const TICK = 200;
/** The controls that can send an action: the board, and the buttons of its dialogs. */
const ORDER_CONTROLS = ".stage, dialog [data-do]";

/** A live match. It has a display for each seat that this browser holds, and shows one at a time. */
export class MatchScreen {
  #stage = new Slot(h("main", { class: "stage" }));
  #notices = new Slot(div("match-notices"));
  #caption = new Slot(div("match-captions"));
  #drawer = new StoryDrawer();
  /** The views that were last drawn as the newest, and as the board's. @type {{latest?: Json, shown?: Json}} */
  #before = {};
  /** Whether the clocks were in step with the server's when play was last shown. */
  #wereClocksLive = false;
  #stored;
  #game;
  #displays;
  #seats;
  #record;
  #menu;
  #ending;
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
    this.#record = new RecordKeeper(stored, game, () => this.#draw());
    const screen = { changed: () => this.#draw(), namesFetched: () => this.#record.namesFetched() };
    this.#displays = (places.length ? places : [null]).map(
      (credentials) => new SeatDisplay(terms, credentials, game, createBoard, screen),
    );
    this.#seats = new SeatSwitcher(this.#displays, game);
    this.#menu = new Menu(game, stored);
    this.#ending = new Ending(game, stored);
    this.#header = new MatchHeader(game, stored, {
      skip: () => this.#seats.current?.skip(),
      result: this.#ending.reopen,
      tools: [this.#drawer.toggle, this.#menu.element],
    });
    this.element = div(
      "frame",
      this.#header.element,
      this.#stage.element,
      this.#ending.element,
      div("match-overlay", this.#notices.element, this.#caption.element),
      this.#drawer.element,
    );
  }

  /** @param {AbortSignal} signal */
  async open(signal) {
    const ticking = setInterval(() => this.#tick(), TICK);
    signal.addEventListener("abort", () => {
      clearInterval(ticking);
      this.#seats.close();
      for (const { client } of this.#displays) client.connection.close();
    });
    const listening = { capture: true, signal };
    document.addEventListener("click", (event) => this.#refuseIfOffline(event), listening);
    document.addEventListener("keydown", (event) => this.#key(event), listening);
    // Whoever plays on has read the caption, and needs what is under it.
    for (const type of ["pointerdown", "keydown"])
      document.addEventListener(type, () => this.#seats.current?.caption.clear(), listening);
    if (this.#displays.length === 1) this.#seats.switchTo(this.#displays[0]);
    this.#draw();
    await Promise.all(this.#displays.map(({ client }) => client.connect()));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const key = shortcutOf(event);
    if (key === "s") this.#seats.current?.skip();
    else if (key?.length === 1 || key === "enter") this.#refuseIfOffline(event);
  }

  /** The display that is on the screen or, when none is, one for what every seat knows. */
  get #anyDisplay() {
    return this.#seats.current ?? this.#displays[0];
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

  /** Why play is stopped, if the server may have lost lines of the match. */
  get #hold() {
    return this.#displays
      .map(({ client }) => client.connection.error)
      .find((error) => error?.code === "held");
  }

  /** Whether a press on the board would go unanswered. */
  get #isOffline() {
    const connection = this.#seats.current?.client.connection;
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

  #draw() {
    if (!this.element.isConnected) return;
    const next = this.#seats.followPlay();
    const display = this.#seats.current;
    const { latest, seats, client } = next ?? this.#anyDisplay;
    // With nobody's board on the screen, only what every seat knows is taken from this view.
    const view = display ? (display.shown?.view ?? null) : latest;
    if (latest) this.#record.update(latest);
    if (latest && view) this.#markChanges(latest, view);
    // The clocks don't wait for animations, so the header shows the latest view. Only the result waits.
    const current = latest && !latest.result ? latest : view;
    const { presence } = client.connection;
    this.#header.show({
      seats,
      view: this.#awaitsFirstRounds ? null : current,
      you: display?.seat ?? null,
      connected: presence?.connected,
      status: this.#hold ? "On hold" : this.#delay ? `Watching ${roundsBehind(this.#delay)}` : null,
      canSkip: Boolean(display?.isBehind),
    });
    this.#tick();
    this.#drawStage(view, next);
    this.#drawNotices(view);
    this.#placeCaption(display);
    this.#drawer.show(display?.story ?? null);
    this.#menu.show(display);
    if (display && view?.result && this.#stored.terms.result) this.#ending.show(view, display.seat, presence);
  }

  /** Acts on the moments when the match ends and when the go comes here. @param {Json} latest @param {Json} shown */
  #markChanges(latest, shown) {
    const { places } = this.#stored;
    const before = this.#before;
    this.#before = { latest, shown };
    if (!before.latest || !before.shown) return;
    // Before the board shows the end, since it may open a dialog of its own then.
    if (latest.result && !before.latest.result) clearOverlays();
    if (shown.result && !before.shown.result) playSounds([toneOf(shown.result, this.#stored)]);
    const isHere = (/** @type {Json} */ view) => places.some(({ seat }) => view.to_act.includes(seat));
    if (isHere(latest) && !isHere(before.latest)) playSounds(["go"]);
  }

  /** @param {Json | null} view @param {SeatDisplay | null} next */
  #drawStage(view, next) {
    const [stage, game, display] = [this.#stage, this.#game, this.#seats.current];
    const { terms } = this.#stored;
    /** @param {SeatDisplay} chosen */
    const revealing = (chosen) => () => {
      this.#seats.switchTo(chosen);
      this.#draw();
    };
    stage.element.classList.toggle("match-offline", this.#isOffline || Boolean(this.#hold));
    if (next) {
      // The card takes the focus and not its button, which the last player's Enter would press.
      if (
        stage.show(["hand over", next.seat, terms.seats], () => [
          handOver(game, terms, next.seat, revealing(next)),
        ])
      )
        stage.element.querySelector("section")?.focus();
    } else if (!view || (view.result && awaitsPlayers(view))) stage.show("nothing", () => []);
    else if (this.#awaitsFirstRounds) stage.show("first rounds", () => [firstRoundsWait(game, terms)]);
    else if (awaitsPlayers(view))
      stage.show(["waiting", view.absent], () => [waitingRoom(game, this.#stored, view.absent)]);
    else if (display) stage.show(["board", display.seat], () => [display.board.element]);
    else
      stage.show(["others", view.to_act, terms.seats], () => [
        sharedWait(
          game,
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
    const display = this.#seats.current;
    const seat = display?.seat;
    const forfeit = seat && !view?.result && lookUp(view?.forfeited, seat);
    const isTimed = Boolean(this.#anyDisplay.latest?.clock?.running);
    const [delay, hold] = [this.#delay, this.#hold];
    const { terms, places } = this.#stored;
    // A hold's notice has a button, so it stays as it is while the connection is retried.
    const trouble = hold ? ["held", seat] : connection && [connection.state, connection.error?.code, isTimed];
    this.#notices.show([trouble, forfeit, delay], () => [
      hold
        ? holdNotice(hold.message, places.length > 0 && display && receiptButton(terms, display.client))
        : connection && connectionNotice(connection, isTimed),
      delay > 0 && delayNotice(delay),
      forfeit && forfeitNotice(forfeit),
    ]);
  }

  /** @param {SeatDisplay | null} display */
  #placeCaption(display) {
    const [caption, place] = [display?.caption.element, display?.board.captionPlace];
    this.#caption.show([display?.seat, Boolean(place)], () => [!place && caption]);
    if (caption && place && !place.contains(caption)) place.append(caption);
  }

  #tick() {
    const { latest, client } = this.#anyDisplay;
    const { state, ms } = client.connection;
    if (!latest || state === "ended") return;
    if (!latest.result) this.#wereClocksLive = state === "live" && !this.#delay;
    // The referee doesn't charge for a turn that a concession or a ruling cuts short, so its last view has more time.
    this.#header.tick(latest, this.#delay ? 0 : ms, !(latest.result && this.#wereClocksLive));
  }
}
