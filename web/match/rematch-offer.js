import { answerRematch } from "web/client/rematch.js";
import { nameOf } from "web/lobby/match-text.js";
import { Slot } from "web/match/slot.js";
import { div, h, row } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";
import { asyncButton, attempt } from "web/shared/refusal.js";
import { listed } from "web/shared/seats.js";

/** Offering, accepting and declining a rematch. The server keeps the answers, so they survive a reload. */
export class RematchOffer {
  #words = h("p", { role: "status" });
  #buttons = new Slot(row());
  element = div("match-rematch", this.#words, this.#buttons.element);
  /** @type {Json | null} */ #presence = null;
  /** This screen's answer, until the server's next news of the answers. @type {boolean | undefined} */ #sent;
  #hasSetOff = false;
  #stored;

  /** @param {StoredMatch} stored */
  constructor(stored) {
    this.#stored = stored;
  }

  /** Whether somebody else waits for this screen's answer. */
  get needsAnswer() {
    return this.#own === undefined && this.#othersWho(true).length > 0;
  }

  /** @param {Json | null} presence */
  show(presence) {
    const before = this.#answers;
    this.#presence = presence ?? this.#presence;
    if (this.#answers !== before) this.#sent = undefined;
    const [words, ...choices] = this.#state();
    if (this.#words.textContent !== words) this.#words.textContent = words;
    this.#buttons.show(choices, () =>
      choices.map(([label, wanted]) =>
        asyncButton(label, () => this.#answer(wanted), { class: wanted && "primary", "data-key": "answer" }),
      ),
    );
    // Whoever offered follows once, and can afterwards come back to look at this match.
    if (this.#isAgreed && !this.#stored.rematch && !this.#hasSetOff) {
      this.#hasSetOff = true;
      attempt(() => answerRematch(this.#stored, true), this.element);
    }
  }

  /** @returns {[words: string, ...choices: [label: string, wanted: boolean][]]} */
  #state() {
    const names = (/** @type {string[]} */ seats) =>
      listed(seats.map((seat) => nameOf(this.#stored.terms, seat)));
    const [keen, unwilling, silent] = [true, false, undefined].map((answer) => this.#othersWho(answer));
    if (this.#stored.rematch || this.#isAgreed) return ["", ["Go to the rematch", true]];
    if (this.#own) {
      const gone = silent.filter((seat) => this.#presence && !this.#presence.connected.includes(seat));
      const wait = gone.length
        ? `${names(gone)} ${gone.length > 1 ? "are" : "is"} away.`
        : `Waiting for ${names(silent)}…`;
      const words = unwilling.length
        ? `${names(unwilling)} declined a rematch.`
        : `You offered a rematch. ${wait}`;
      return [words, ["Withdraw the offer", false]];
    }
    if (!keen.length) return ["", ["Rematch", true]];
    const offer = `${names(keen)} ${keen.length > 1 ? "want" : "wants"} a rematch`;
    if (this.#own === false) return [`${offer}. You said no.`, ["Accept after all", true]];
    return [`${offer}.`, ["Accept", true], ["Decline", false]];
  }

  /** @param {boolean} wanted */
  async #answer(wanted) {
    this.#hasSetOff = true;
    const before = this.#answers;
    const hasJoined = await answerRematch(this.#stored, wanted);
    if (hasJoined) return;
    this.#hasSetOff = false;
    if (this.#answers === before) this.#sent = wanted; // or else the server's news has overtaken this reply
    this.show(null);
  }

  /** The server's last news of everybody's answers, in a form that can be compared. */
  get #answers() {
    return JSON.stringify(this.#presence?.rematch);
  }

  get #own() {
    return this.#sent ?? this.#answerOf(this.#stored.places[0].seat);
  }

  get #isAgreed() {
    return this.#own === true && !this.#othersWho(false).length && !this.#othersWho(undefined).length;
  }

  /** The people at other screens who have given this answer. @param {boolean | undefined} answer */
  #othersWho(answer) {
    const { terms, places } = this.#stored;
    return Object.keys(terms.seats).filter(
      (seat) =>
        !terms.seats[seat].bot && !places.some((own) => own.seat === seat) && this.#answerOf(seat) === answer,
    );
  }

  /** @param {string} seat @returns {boolean | undefined} */
  #answerOf(seat) {
    return lookUp(this.#presence?.rematch, seat);
  }
}
