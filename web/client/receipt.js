/** @import { Credentials } from "web/client/storage.js" */
import { showReceipt } from "web/client/lost-lines.js";
import { keptNotes } from "web/client/refusal-notes.js";
import { canSign, isLineSigned, isNoteSigned, signedTerms } from "web/client/signatures.js";
import { storedEarlierLines, storedLines, storedNotes, storeLines, updateNotes } from "web/client/storage.js";
import { patched } from "web/shared/patch.js";
import { Refusal } from "web/shared/refusal.js";
import { follows } from "web/shared/signed-texts.js";

/** @typedef {{line: Json, view: Json}} Step A line of a seat log, and the view that it leaves. */

/** A seat log as it arrives. Each line is verified and stored before it is shown. */
export class Receipt {
  /** @type {Json[]} */ lines = [];
  /** @type {Step} */ last = { line: { n: -1, hash: "" }, view: {} };
  /** @type {Json[]} */ #unsigned = [];
  /** @type {Json[]} */ #notes = [];
  /** @type {Json} */ #join = {};
  #terms;
  #credentials;

  /** @param {Json} terms @param {Credentials | null} credentials A watcher has none, and stores nothing. */
  constructor(terms, credentials) {
    this.#terms = terms;
    this.#credentials = credentials;
  }

  /** Loads the lines stored earlier. Two tabs may both have stored the same line. */
  async restore() {
    for (const line of this.#credentials ? await storedLines(this.#credentials) : [])
      if (line.n === this.lines.length) this.#accept(line);
  }

  /**
   * A line counts only once a signature covers it. Returns those that now do.
   * @param {Json} line
   * @returns {Promise<Step[]>}
   */
  async add(line) {
    this.#unsigned.push(line);
    if (!line.signature) return [];
    const lines = this.#unsigned.splice(0);
    if (await canSign()) await this.#check(lines);
    // A full disk is no reason to stop playing: the next visit fetches what is missing.
    if (this.#credentials) await storeLines(this.#credentials, lines).catch(console.warn);
    return lines.map((each) => this.#accept(each));
  }

  /** Keeps the referee's notes of refused actions. One that it didn't sign is no evidence. @param {Json[]} notes */
  async addNotes(notes) {
    /** @type {Json[]} */ const signed = [];
    for (const note of notes) if (!(await canSign()) || (await isNoteSigned(note))) signed.push(note);
    this.#notes = keptNotes(this.#notes, signed);
    if (this.#credentials)
      await updateNotes(this.#credentials, (stored) => keptNotes(stored, signed)).catch(console.warn);
  }

  /** The lines of the one file that a player hands in for a dispute. */
  async file() {
    const stored = this.#credentials ? await storedNotes(this.#credentials).catch(() => []) : [];
    const [terms, refusals] = [signedTerms(this.#terms), keptNotes(stored, this.#notes)];
    const earlier = this.#credentials ? await storedEarlierLines(this.#credentials).catch(() => []) : [];
    const cover = { receipt: "tactics", format: 1, key: terms.signature.key, terms, refusals };
    return [cover, ...this.lines, ...earlier];
  }

  /** To a server that may have lost some of it. Rejects unless it is worth connecting again. @param {Refusal} refusal */
  async show(refusal) {
    if (this.#credentials && this.lines.length)
      await showReceipt(this.#terms, this.#credentials, this.lines, refusal);
    else if (refusal.code !== "held") throw refusal;
  }

  dropUnsigned() {
    this.#unsigned = [];
  }

  /** Call it once up to date. A join after a new invite has no nonce to check. */
  checkCommitments() {
    const { view } = this.last;
    if (view.match !== this.#terms.match || view.dice.commitment !== this.#terms.commitment)
      throw tampered("The dice are not those that the referee promised before you joined.");
    if (!this.#credentials) return;
    const { fact, key = null, nonce, name_digest: named } = this.#join;
    if (
      key !== (this.#credentials.key?.public ?? null) ||
      (fact !== "rejoined" && nonce !== this.#credentials.nonce)
    )
      throw tampered("The referee did not take the nonce and the key that this browser sent.");
    if (named && named !== (this.#credentials.nameDigest ?? named))
      throw tampered("The referee seated you under another name.");
  }

  /** @param {Json[]} lines */
  async #check(lines) {
    let previous = this.last.line;
    for (const line of lines) {
      if (line.n !== previous.n + 1 || !(await follows(previous.hash, line)))
        throw tampered(`Line ${line.n} doesn't follow your receipt.`);
      // No later signature covers an erased line, so it needs its own.
      if ((line.signature || "erased" in line) && !(await isLineSigned(line)))
        throw tampered(`Line ${line.n} is not signed by the referee's key.`);
      previous = line;
    }
  }

  /** @param {Json} line */
  #accept(line) {
    for (const fact of line.facts ?? [])
      if (["joined", "rejoined"].includes(fact.fact) && fact.seat === this.#credentials?.seat)
        this.#join = fact;
    this.lines.push(line);
    this.last = { line, view: line.view ?? patched(this.last.view, line.patch ?? []) };
    return this.last;
  }
}

/** @param {string} how */
function tampered(how) {
  return new Refusal({ code: "tampered", message: `${how} Download your receipt: it is your evidence.` });
}
