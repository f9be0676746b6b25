import { callJson, matchRoute } from "web/client/api.js";
import { storeMatch } from "web/client/storage.js";
import { awaitsPlayers } from "web/match/seat-playback.js";
import { optionally } from "web/shared/games.js";

/** Keeps the stored match's result, progress and names up to date, for the screen and the lobby's list. */
export class RecordKeeper {
  #kept = "";
  /** The latest request for names. It never rejects. @type {Promise<unknown>} */
  #naming = Promise.resolve();
  #stored;
  #game;
  #namesChanged;

  /** @param {StoredMatch} stored @param {Game} game @param {() => void} namesChanged */
  constructor(stored, game, namesChanged) {
    this.#stored = stored;
    this.#game = game;
    this.#namesChanged = namesChanged;
  }

  /** @param {Json} view The newest, so that leaving during an animation loses no result. */
  async update(view) {
    const { absent, result } = view;
    const { terms, places } = this.#stored;
    const progress = awaitsPlayers(view) ? undefined : optionally(() => this.#game.progress?.(view));
    const news = JSON.stringify([absent, result, progress]);
    if (news === this.#kept) return;
    this.#kept = news;
    terms.result = result;
    this.#stored.progress = progress;
    try {
      // Views hold no names, so those are fetched.
      if (Object.keys(terms.seats).some((seat) => !terms.seats[seat].joined && !absent.includes(seat))) {
        const naming = this.#fetchNames(news);
        this.#naming = naming.catch(() => {});
        await naming;
      }
      if (places.length) await storeMatch(this.#stored);
    } catch {
      this.#kept = ""; // the next update tries again
    }
  }

  /** Settles once the names of all who have joined are known, or can't be fetched. */
  async namesFetched() {
    const naming = this.#naming;
    await naming;
    if (naming !== this.#naming) await this.namesFetched();
  }

  /** @param {string} news What they are fetched for. */
  async #fetchNames(news) {
    const { terms } = this.#stored;
    const { seats } = await callJson(matchRoute(terms.match));
    if (news !== this.#kept) return; // another has joined since, and this answer may lack them
    terms.seats = seats;
    this.#namesChanged();
  }
}
