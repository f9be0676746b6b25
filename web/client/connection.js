/** @import { Receipt, Step } from "web/client/receipt.js" */
import { isReachable, matchRoute } from "web/client/api.js";
import { SIGNS_OF_LOSS } from "web/client/lost-lines.js";
import { randomHex } from "web/client/signatures.js";
import { Refusal } from "web/shared/refusal.js";

/**
 * @typedef {object} Listener
 * @property {(steps: Step[]) => void} steps Lines that have been verified and stored.
 * @property {(lines: Json[]) => void} story Sentences by line. Each connection tells them from the start.
 * @property {() => void} changed Called when the connection's `state` changes.
 * @property {() => void} presenceChanged
 */

/** After these, the connection closes, reconnects and sends the same requests again. */
const TRANSIENT_ERRORS = /^(draining|store_unavailable|unreachable|too_slow|too_many_\w+)$/;
const [FIRST_PAUSE, LONGEST_PAUSE] = [250, 1000];
/** The pause after hitting a rate limit. */
const RATE_LIMIT_PAUSE = 5000;
/** With two heartbeats missed, the socket counts as dead. */
const SILENCE = 12_000;
/** With a request unanswered and nothing heard for this long, the player is told. */
const STALL = 2000;

export const NO_CONNECTION = {
  code: "unreachable",
  message: "There is no connection, so that did nothing. Choose again when it is back.",
};

/** One seat's WebSocket. It reconnects by itself, and resends unanswered requests. */
export class Connection {
  /** @type {"connecting" | "live" | "stalled" | "away" | "ended"} */ state = "connecting";
  /** Why it is away, has ended or is on hold, if the server said. @type {Refusal | null} */ error = null;
  /** Who is `connected`, and who wants a `rematch`. Null while that is unknown. @type {Json | null} */
  presence = null;
  /** @type {Map<string, {text: string, resolve: (reply: Json) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  /** @type {WebSocket | null} */ #socket = null;
  #inbox = Promise.resolve();
  #pause = FIRST_PAUSE;
  #timer = 0;
  #stallTimer = 0;
  #head = Infinity;
  /** @type {Refusal | null} */ #hold = null;
  #hasShownReceipt = false;
  #lastHeartbeat = { ms: 0, at: performance.now() };
  #url;
  #token;
  #receipt;
  #listener;

  /**
   * @param {string} match
   * @param {string | null} token
   * @param {Receipt} receipt
   * @param {Listener} listener
   */
  constructor(match, token, receipt, listener) {
    this.#url = new URL(`api/${matchRoute(match, "live")}`, location.href.replace("http", "ws"));
    this.#token = token;
    this.#receipt = receipt;
    this.#listener = listener;
  }

  /** The match's time, counted on from the last heartbeat. */
  get ms() {
    return this.#lastHeartbeat.ms + (this.#hold ? 0 : performance.now() - this.#lastHeartbeat.at);
  }

  get isInterrupted() {
    return this.state === "stalled" || this.state === "away";
  }

  connect() {
    if (this.state === "ended" || this.#socket) return;
    addEventListener("offline", this.#wentOffline);
    const socket = new WebSocket(this.#url);
    /** Verifying a line is asynchronous, so events are queued to keep their order. @param {() => unknown} task */
    const enqueue = (task) => {
      this.#inbox = this.#inbox
        .then(async () => void (socket === this.#socket && (await task())))
        .catch((error) => this.#fail(error));
    };
    this.#socket = socket;
    this.#head = Infinity;
    this.#after(SILENCE, () => this.#retry());
    socket.onopen = () =>
      enqueue(() => {
        this.#receipt.dropUnsigned();
        const { n: after, hash } = this.#receipt.last.line;
        socket.send(
          JSON.stringify({
            protocol: 1,
            token: this.#token,
            after,
            hash: hash || null,
            story: true,
            presence: true,
          }),
        );
      });
    socket.onmessage = ({ data }) => enqueue(() => this.#receive(JSON.parse(data)));
    socket.onclose = () => enqueue(() => this.#retry());
  }

  /**
   * Waits out any loss of the connection. The server plays a `request` once, however often it is sent.
   * @param {Json} message
   * @returns {Promise<Json>}
   */
  send({ request = randomHex(12), ...message }) {
    if (this.state === "ended") return this.error ? Promise.reject(this.error) : new Promise(() => {});
    return new Promise((resolve, reject) => {
      const text = JSON.stringify({ request, ...message });
      this.#waiting.set(request, { text, resolve, reject });
      if (this.state === "live" || this.state === "stalled") this.#write(text);
      if (this.#waiting.size === 1) this.#watchForStall();
    });
  }

  /** Pending requests never settle, since their screen is gone. */
  close() {
    this.#disconnect();
    this.state = "ended";
  }

  /** @param {Json} message */
  async #receive(message) {
    this.#after(SILENCE, () => this.#retry());
    if (message.refusal) await this.#receipt.addNotes([message.refusal]).catch(console.warn);
    if ("hash" in message) this.#listener.steps(await this.#receipt.add(message));
    else if (message.type === "story") this.#listener.story(message.lines);
    else if (message.type === "presence") {
      this.presence = message;
      this.#listener.presenceChanged();
    } else if (message.type === "welcome" || message.type === "heartbeat") {
      this.#lastHeartbeat = { ms: message.ms, at: performance.now() };
      this.#head = message.last ?? this.#head;
      this.#hold = message.held ? new Refusal({ code: "held", message: message.held }) : null;
      this.#hasShownReceipt = false;
    } else if (message.request === null && SIGNS_OF_LOSS.includes(message.code) && this.#head === Infinity)
      return this.#showReceipt(new Refusal({ code: message.code, message: message.message }));
    else this.#answer(message);
    if (this.state === "stalled" || (this.state === "live" && this.error?.code !== this.#hold?.code))
      this.#setState("live", this.#hold);
    if (this.#socket && this.state !== "live" && this.#receipt.last.line.n >= this.#head) this.#onCaughtUp();
    this.#watchForStall();
  }

  /** The hello was refused, perhaps because the server has lost lines of the receipt. @param {Refusal} refusal */
  async #showReceipt(refusal) {
    const isHeld = refusal.code === "held";
    this.#disconnect();
    if (!(isHeld && this.#hasShownReceipt)) await this.#receipt.show(refusal);
    if (this.state === "ended") return;
    this.#hasShownReceipt = true;
    this.#lastHeartbeat = { ms: this.ms, at: performance.now() };
    this.#hold = isHeld ? refusal : null;
    this.#retry(this.#hold ?? undefined);
  }

  /** The socket is kept, since a server that is only slow would be slower with everybody reconnecting. */
  #watchForStall() {
    clearTimeout(this.#stallTimer);
    if (this.state === "live" && this.#waiting.size)
      this.#stallTimer = setTimeout(() => this.#setState("stalled", null), STALL);
  }

  #wentOffline = () => this.#retry();

  /** @param {Json} reply */
  #answer(reply) {
    const refusal = reply.type === "error" && new Refusal({ code: reply.code, message: reply.message });
    // With no request, it is about the socket itself.
    if (refusal && (reply.request === null || TRANSIENT_ERRORS.test(refusal.code))) throw refusal;
    const waiter = this.#waiting.get(reply.request);
    this.#waiting.delete(reply.request);
    if (refusal) waiter?.reject(refusal);
    else waiter?.resolve(reply);
  }

  #onCaughtUp() {
    this.#receipt.checkCommitments();
    this.#pause = FIRST_PAUSE;
    for (const { text } of this.#waiting.values()) this.#write(text);
    this.#setState("live", this.#hold);
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.state === "ended") return;
    if (error instanceof Refusal && TRANSIENT_ERRORS.test(error.code)) return this.#retry(error);
    if (!(error instanceof Refusal)) reportError(error);
    const failed = { code: "failed", message: "The page failed. Reload it to go on." };
    const refusal = error instanceof Refusal ? error : new Refusal(failed);
    this.#disconnect();
    for (const { reject } of this.#waiting.values()) reject(refusal);
    this.#waiting.clear();
    this.#setState("ended", refusal);
  }

  /** @param {Refusal} [why] */
  #retry(why) {
    this.#disconnect();
    if (why?.code.startsWith("too_many_")) this.#pause = RATE_LIMIT_PAUSE;
    this.#pollServer();
    this.#setState("away", why ?? null);
  }

  /**
   * Over HTTP, because browsers delay a new socket by seconds once several have failed. The pause has jitter, so
   * that players don't all reconnect to a restarted server at once.
   */
  #pollServer() {
    this.#after(this.#pause * (0.75 + Math.random() / 2), async () => {
      this.#pollServer();
      if (await isReachable()) this.connect();
    });
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
  }

  /** @param {string} text */
  #write(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  #disconnect() {
    clearTimeout(this.#timer);
    clearTimeout(this.#stallTimer);
    removeEventListener("offline", this.#wentOffline);
    this.#socket?.close();
    this.#socket = null;
    this.presence = null;
  }

  /** @param {number} ms @param {() => void} task */
  #after(ms, task) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, ms);
  }

  /** @param {Connection["state"]} state @param {Refusal | null} error */
  #setState(state, error) {
    this.state = state;
    this.error = error;
    this.#listener.changed();
  }
}
