/** @import { Json } from "../shared/types.js" */
import { patched } from "../shared/patch.js";
import { Refusal } from "../shared/refusal.js";
import { randomHex } from "./api.js";

/** One seat's socket. It connects again by itself, and repeats whatever was not answered. */
export class Link {
  /** @type {Json} */ last = { n: -1 };
  /** @type {Json} */ view = {};
  /** @type {Map<string, {message: Json, resolve: (reply: Json) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  /** @type {WebSocket | undefined} */ #socket;

  /**
   * @param {string} match
   * @param {string | null} token
   * @param {(message: Json) => void} hear
   */
  constructor(match, token, hear) {
    this.match = match;
    this.token = token;
    this.hear = hear;
    this.#connect();
  }

  /** @param {Json} message @returns {Promise<Json>} */
  send(message) {
    const request = randomHex(12);
    return new Promise((resolve, reject) => {
      this.#waiting.set(request, { message: { request, ...message }, resolve, reject });
      if (this.#socket?.readyState === WebSocket.OPEN)
        this.#socket.send(JSON.stringify({ request, ...message }));
    });
  }

  #connect() {
    const socket = new WebSocket(
      new URL(`api/matches/${this.match}/live`, location.href.replace("http", "ws")),
    );
    this.#socket = socket;
    socket.onopen = () => {
      socket.send(JSON.stringify({ protocol: 1, token: this.token, after: this.last.n, story: true }));
      for (const { message } of this.#waiting.values()) socket.send(JSON.stringify(message));
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => setTimeout(() => this.#connect(), 1000);
  }

  /** @param {Json} message */
  #receive(message) {
    if ("hash" in message) {
      this.last = message;
      this.view = message.view ?? patched(this.view, message.patch ?? []);
    } else if (this.#waiting.has(message.request)) {
      const waiter = this.#waiting.get(message.request);
      this.#waiting.delete(message.request);
      if (message.type === "error")
        waiter?.reject(new Refusal({ code: message.code, message: message.message }));
      else waiter?.resolve(message);
    }
    this.hear(message);
  }
}
