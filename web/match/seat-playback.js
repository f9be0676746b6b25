/** @import { Step } from "web/client/receipt.js" */
/** @import { Credentials } from "web/client/storage.js" */
import { SeatClient } from "web/client/seat-client.js";
import { nameOf } from "web/lobby/match-text.js";
import { Caption } from "web/match/caption.js";
import { download, fileStem } from "web/match/download.js";
import { playSounds } from "web/match/sound.js";
import { Story } from "web/match/story.js";
import { isMotionOff, setAnimationSpeed, skipAnimations } from "web/shared/animation.js";
import { optionally } from "web/shared/games.js";
import { lookUp } from "web/shared/lookup.js";
import { attempt } from "web/shared/refusal.js";

/** Animations gain their normal speed again for every this many lines that are waiting. */
const LINES_PER_SPEEDUP = 5;
/** With more waiting than this, the board jumps to the latest. With no animations, it always does. */
const LONGEST_BACKLOG = 80;

/** Feeds one seat's log lines to its board, its story and its sounds, in order. */
export class SeatDisplay {
  caption = new Caption();
  story = new Story(
    (units) => this.#drawn && optionally(() => this.board.highlight?.(units)),
    (lines) => this.caption.show(lines),
  );
  /** The step that the board has finished showing. @type {Step | null} */ shown = null;
  /** The step that it has started to show. @type {Step | null} */ #showing = null;
  /** @type {Step | null} */ #actedOn = null;
  /** @type {Step[]} */ #backlog = [];
  /** @type {Promise<void> | null} */ #playing = null;
  /** Which views the people at the screen may see. @type {(view: Json) => boolean} */
  #mayShow = () => false;
  #arrived = false;
  #drawn = false;
  #skipping = false;
  #terms;
  #game;
  #changed;
  #namesFetched;

  /**
   * @param {Json} terms @param {Credentials | null} credentials @param {Game} game @param {CreateBoard} createBoard
   * @param {{changed: () => void, namesFetched: () => Promise<void>}} screen
   */
  constructor(terms, credentials, game, createBoard, { changed, namesFetched }) {
    this.#terms = terms;
    this.#game = game;
    this.#changed = changed;
    this.#namesFetched = namesFetched;
    this.client = new SeatClient(terms, credentials, {
      steps: (steps) => this.#queue(this.#arrived ? steps : []),
      story: (lines) => this.story.add(lines),
      changed: () => this.#connectionChanged(),
      presenceChanged: changed,
    });
    this.seat = this.client.seat;
    const seats = () => this.seats;
    /** @type {Host} */
    const host = {
      seat: this.seat,
      get seats() {
        return seats();
      },
      nameOf: (seat) => (Object.hasOwn(terms.seats, seat) ? nameOf(terms, seat) : null),
      live: true,
      facts: () =>
        this.client.receipt.lines
          .slice(0, (this.#showing?.line.n ?? -1) + 1)
          .flatMap(({ facts }) => facts ?? []),
      ask: (question) => this.client.ask(question),
      actions: () => this.client.actions(),
      drawing: () => this.client.drawing(),
      act: (action, where) => this.#act(action, where),
      save: async () => void (await attempt(() => this.#save())),
    };
    this.board = createBoard(host);
  }

  /** In the game's order, which an object loses for names like "2". At first, all are absent. @returns {string[]} */
  get seats() {
    return this.client.receipt.lines[0]?.view.absent ?? Object.keys(this.#terms.seats);
  }

  /** The newest view, which the board may not have reached. Null until it has come. */
  get latest() {
    return this.#arrived && this.client.receipt.lines.length ? this.client.receipt.last.view : null;
  }

  get isBusy() {
    return this.#playing !== null;
  }

  /** Whether the seat must act while its board is still animating the others' turns. */
  get isBehind() {
    if (!this.isBusy || this.#skipping || !this.#isAnimated || !this.latest?.to_act.includes(this.seat))
      return false;
    const steps = this.#showing && this.#showing !== this.shown ? [this.#showing] : [];
    return [...steps, ...this.#backlog].some(({ line }) => showsOtherSide(this.#game, line));
  }

  /** Goes straight to the newest line. */
  skip() {
    if (!this.isBehind) return;
    this.#skipping = true;
    skipAnimations();
    this.#changed();
  }

  /** Lines wait from the first view that may not be shown. @param {(view: Json) => boolean} mayShow */
  setVisibleViews(mayShow) {
    this.#mayShow = mayShow;
    this.#play();
  }

  /** Shows the newest line on connecting, and again without its controls if the connection ends for good. */
  #connectionChanged() {
    const { connection } = this.client;
    if (connection.state === "ended" || (connection.state === "live" && !this.#arrived)) {
      this.#arrived = true;
      this.#queueLatest();
    }
    this.#changed();
  }

  #queueLatest() {
    const { lines, last } = this.client.receipt;
    if (lines.length) this.#queue([{ line: { ...last.line, type: "saw", facts: [] }, view: last.view }]);
  }

  /** @param {Step[]} steps */
  #queue(steps) {
    if (!steps.length) return;
    // A seat has just watched its own action, unless nothing is animated.
    for (const { line, view } of steps)
      if (!view.result && (!this.#isAnimated || showsOtherSide(this.#game, line)) && line.facts?.length)
        this.caption.announce(line.n);
    this.#backlog.push(...steps.filter(({ line }) => line.type !== "sealed"));
    this.#play();
    this.#changed();
  }

  get #hasNext() {
    return (
      this.#backlog.length > 0 &&
      this.#mayShow(this.#backlog[this.#jumps ? this.#backlog.length - 1 : 0].view)
    );
  }

  get #isAnimated() {
    return Boolean(this.board.animates) && !isMotionOff();
  }

  get #jumps() {
    return !this.#drawn || this.#backlog.length > (this.#isAnimated ? LONGEST_BACKLOG : 1);
  }

  #play() {
    if (this.#playing || !this.#hasNext) return;
    // Deferred, so that the screen has attached the board and seen `isBusy` first.
    this.#playing = Promise.resolve().then(async () => {
      while (this.#hasNext) {
        // Names come after the lines that seat the players. Drawing again for them would lose a first click.
        if (!this.#drawn) await this.#namesFetched();
        if (this.#hasNext) await this.#showNext();
      }
      this.#playing = null;
      this.#skipping = false;
      setAnimationSpeed(1);
      this.#changed();
    });
  }

  async #showNext() {
    const jumps = this.#jumps;
    const steps = this.#backlog.splice(0, jumps ? this.#backlog.length : 1);
    const step = steps[steps.length - 1];
    const { line, view } = step;
    const isLatest = !this.#backlog.length && this.client.connection.state !== "ended";
    this.#showing = step;
    if (line.type === "acted" || view.result) this.caption.clear();
    this.story.showUpTo(line.n);
    if (this.#drawn && !this.#skipping) playSounds(steps.flatMap((each) => soundsOf(this.#game, each.line)));
    if (!awaitsPlayers(view)) {
      if (!this.#drawn) {
        this.shown = step;
        this.#changed();
      }
      this.#drawn = true;
      if (!this.#skipping) setAnimationSpeed(1 + this.#backlog.length / LINES_PER_SPEEDUP);
      const playable = isLatest && view.to_act.includes(this.seat);
      try {
        await this.board.show({ view, playable, facts: jumps ? [] : (line.facts ?? []) });
      } catch (error) {
        reportError(error);
      }
      optionally(() => this.story.setLinks(this.board.storyLinks?.() ?? new Map()));
    }
    this.shown = step;
    this.#changed();
  }

  #save() {
    const stem =
      optionally(() => this.#game.saveName?.(this.client.receipt.last.view)) ?? fileStem(this.#terms);
    return download(`${stem}.save`, this.client.fetch("save"));
  }

  /** @type {Host["act"]} */
  async #act(action, where) {
    const seen = this.#showing;
    if (!seen || !this.#mayShow(seen.view)) return false;
    // Ignore a second click while the first one's action is in flight.
    if (this.#actedOn && this.#actedOn === this.shown) return false;
    const actedOn = this.shown;
    this.#actedOn = actedOn;
    try {
      const accepted = await attempt(() => this.client.act(action, seen), where);
      await this.#playing;
      return accepted;
    } finally {
      if (this.#actedOn === actedOn) this.#actedOn = null;
    }
  }
}

/** Opponents that the rules control move within the line that ends the turn. @param {Game} game @param {Json} line */
function showsOtherSide({ turnEndFact }, { type, facts }) {
  return facts.some((/** @type {Json} */ { fact }) => type !== "acted" || fact === turnEndFact);
}

/** @param {Game} game @param {Json} line @returns {Sound[]} */
function soundsOf({ sounds }, { facts = [] }) {
  return facts.flatMap((/** @type {Json} */ { fact }) => lookUp(sounds, fact) ?? []);
}

/** No dice are rolled until every seat is taken, so until then there is no board to draw. @param {Json} view */
export function awaitsPlayers(view) {
  return view.absent.length > 0;
}
