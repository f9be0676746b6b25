/** @import { Step } from "../online/receipt.js" */
/** @import { Place } from "../online/shelf.js" */
/** @import { Host, Json, MakeBoard } from "../shared/types.js" */
import { Player } from "../online/player.js";
import { isStill, setPace, skipAnimations } from "../shared/dom.js";
import { attempt } from "../shared/refusal.js";
import { download } from "./download.js";
import { Story } from "./story.js";

/** Each this many waiting lines add the usual speed to the animations. */
const LINES_A_PACE = 5;
/** With more waiting than this, the board jumps to the latest. With no animations, it always does. */
const LONGEST_BACKLOG = 80;

/** One seat's side of the table: its board and its story, which show its lines one after another. */
export class Chair {
  story = new Story();
  /** The step that the board has finished showing. @type {Step | null} */ shown = null;
  /** The step that it has begun to. @type {Step | null} */ #showing = null;
  /** @type {Step | null} */ #actedOn = null;
  /** @type {Step[]} */ #backlog = [];
  /** @type {Promise<void> | null} */ #playing = null;
  /** Which views those who are looking may see. @type {(view: Json) => boolean} */
  #mayShow = () => false;
  #arrived = false;
  #drawn = false;
  #skipping = false;
  #changed;

  /** @param {Json} terms @param {Place | null} place @param {MakeBoard} makeBoard @param {() => void} changed */
  constructor(terms, place, makeBoard, changed) {
    this.#changed = changed;
    this.player = new Player(terms, place, {
      steps: (steps) => this.#queue(this.#arrived ? steps : []),
      story: (lines) => this.story.hear(lines),
      changed: () => this.#linkChanged(),
    });
    this.seat = this.player.seat;
    /** @type {Host} */
    const host = {
      seat: this.seat,
      live: true,
      ask: (question) => this.player.ask(question),
      actions: () => this.player.actions(),
      act: (action, where) => this.#act(action, where),
      save: async () => void (await attempt(() => download(terms, ".save", this.player.fetch("save")))),
    };
    this.board = makeBoard(host);
  }

  /** The newest view, which the board may not have reached. Null until it has come. */
  get latest() {
    return this.#arrived && this.player.receipt.lines.length ? this.player.receipt.last.view : null;
  }

  get isBusy() {
    return this.#playing !== null;
  }

  /** Whether the seat has the go, while its board still acts out the other side's turn. */
  get isBehind() {
    if (!this.isBusy || this.#skipping || isStill() || !this.latest?.to_act.includes(this.seat)) return false;
    const steps = this.#showing && this.#showing !== this.shown ? [this.#showing] : [];
    return [...steps, ...this.#backlog].some(({ line }) => showsOtherSide(line));
  }

  /** Goes straight to the newest line. */
  skip() {
    if (!this.isBehind) return;
    this.#skipping = true;
    skipAnimations();
    this.#changed();
  }

  /** Lines wait from the first view that may not be shown. @param {(view: Json) => boolean} mayShow */
  attend(mayShow) {
    this.#mayShow = mayShow;
    this.#play();
  }

  /** It begins at the newest line, and shows that again without its buttons if the link ends. */
  #linkChanged() {
    const { link, receipt } = this.player;
    if (link.state === "ended" || (link.state === "live" && !this.#arrived)) {
      this.#arrived = true;
      const { line, view } = receipt.last;
      if (receipt.lines.length) this.#queue([{ line: { ...line, type: "saw", facts: [] }, view }]);
    }
    this.#changed();
  }

  /** @param {Step[]} steps */
  #queue(steps) {
    if (!steps.length) return;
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

  get #jumps() {
    return !this.#drawn || this.#backlog.length > (isStill() ? 1 : LONGEST_BACKLOG);
  }

  #play() {
    if (this.#playing || !this.#hasNext) return;
    // Not at once, so that the table has put the board on the page, and knows that it is busy.
    this.#playing = Promise.resolve().then(async () => {
      while (this.#hasNext) await this.#showNext();
      this.#playing = null;
      this.#skipping = false;
      setPace(1);
      this.#changed();
    });
  }

  async #showNext() {
    const jumps = this.#jumps;
    if (jumps) this.#backlog.splice(0, this.#backlog.length - 1);
    const [step] = this.#backlog.splice(0, 1);
    const { line, view } = step;
    const isLatest = !this.#backlog.length && this.player.link.state !== "ended";
    this.#showing = step;
    this.story.tellUpTo(line.n);
    if (!awaitsPlayers(view)) {
      if (!this.#drawn) {
        this.shown = step;
        this.#changed();
      }
      this.#drawn = true;
      if (!this.#skipping) setPace(1 + this.#backlog.length / LINES_A_PACE);
      const playable = isLatest && view.to_act.includes(this.seat);
      await this.board.show({ view, facts: jumps ? [] : line.facts, playable }).catch(reportError);
    }
    this.shown = step;
    this.#changed();
  }

  /** @type {Host["act"]} */
  async #act(action, where) {
    const seen = this.#showing;
    if (!seen || !this.#mayShow(seen.view)) return false;
    // A second click on what is being played already is no second action.
    if (this.#actedOn && this.#actedOn === this.shown) return false;
    const actedOn = this.shown;
    this.#actedOn = actedOn;
    try {
      const accepted = await attempt(() => this.player.act(action, seen), where);
      await this.#playing;
      return accepted;
    } finally {
      if (this.#actedOn === actedOn) this.#actedOn = null;
    }
  }
}

/** Monsters move within the line that ends the player's turn. @param {Json} line */
function showsOtherSide({ type, facts }) {
  return facts.some((/** @type {Json} */ { fact }) => type !== "acted" || fact === "turn_ended");
}

/** Nothing is rolled until every seat is taken, so till then there is no board to draw. @param {Json} view */
export function awaitsPlayers(view) {
  return view.absent.length > 0;
}
