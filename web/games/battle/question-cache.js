import { Refusal } from "web/shared/refusal.js";

/** Caches the server's answers about one view. A refused question resolves to undefined. */
export class QuestionCache {
  #host;
  /** @type {Map<string, Promise<Json | undefined>>} */
  #answers = new Map();

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {string} ask @param {number} unit @param {Json} [more] */
  async ask(ask, unit, more) {
    if (!this.#host.live) return undefined;
    const question = { ask, unit, ...more };
    const key = JSON.stringify(question);
    if (!this.#answers.has(key))
      this.#answers.set(
        key,
        this.#host.ask(question).catch((error) => {
          this.#answers.delete(key);
          return unanswered(error);
        }),
      );
    return this.#answers.get(key);
  }

  async actions() {
    return (await this.#host.actions().catch(unanswered)) ?? [];
  }

  /** @param {string} ask @param {Json | undefined | false} unit @returns {Promise<Tile[]>} */
  async tiles(ask, unit) {
    return (unit && (await this.ask(ask, unit.id))?.tiles) || [];
  }
}

/** @param {unknown} error */
function unanswered(error) {
  if (!(error instanceof Refusal)) throw error;
  return undefined;
}
