/** @import { Json } from "../shared/types.js" */
/** @import { Place } from "./shelf.js" */
import { patched } from "../shared/patch.js";
import { Refusal } from "../shared/refusal.js";
import { keepLines, keptLines } from "./shelf.js";
import { canSign, follows, isLineSigned } from "./signatures.js";

/** @typedef {{line: Json, view: Json}} Step A line of a seat log, and the view that it leaves. */

/** A seat log as it arrives: checked, and kept in the browser before it is believed. */
export class Receipt {
  /** @type {Json[]} */ lines = [];
  /** @type {Step} */ last = { line: { n: -1, hash: "" }, view: {} };
  /** @type {Json[]} */ #unsigned = [];
  /** @type {Json} */ #join = {};
  #terms;
  #place;

  /** @param {Json} terms @param {Place | null} place A watcher has none, and keeps nothing. */
  constructor(terms, place) {
    this.#terms = terms;
    this.#place = place;
  }

  /** Goes on from what an earlier visit kept. Two tabs may both have kept a line. */
  async takeUp() {
    for (const line of this.#place ? await keptLines(this.#place) : [])
      if (line.n === this.lines.length) this.#believe(line);
  }

  /**
   * A line counts only once a signature covers it. Gives those that now do.
   * @param {Json} line
   * @returns {Promise<Step[]>}
   */
  async add(line) {
    this.#unsigned.push(line);
    if (!line.signature) return [];
    const lines = this.#unsigned.splice(0);
    if (await canSign()) await this.#check(lines);
    // A full disk is no reason to stop playing: the next visit fetches what is missing.
    if (this.#place) await keepLines(this.#place, lines).catch(console.warn);
    return lines.map((each) => this.#believe(each));
  }

  dropUnsigned() {
    this.#unsigned = [];
  }

  /** Once it is up to date. After a new invite, a join has no nonce. */
  checkPromises() {
    const { view } = this.last;
    if (view.match !== this.#terms.match || view.dice.commitment !== this.#terms.commitment)
      throw broken("The dice are not those that the referee promised before you joined.");
    if (!this.#place) return;
    const { fact, key = null, nonce, name_digest: named } = this.#join;
    if (key !== (this.#place.key?.public ?? null) || (fact !== "rejoined" && nonce !== this.#place.nonce))
      throw broken("The referee did not take the nonce and the key that this browser sent.");
    if (named && named !== (this.#place.nameDigest ?? named))
      throw broken("The referee seated you under another name.");
  }

  /** @param {Json[]} lines */
  async #check(lines) {
    let previous = this.last.line;
    for (const line of lines) {
      if (line.n !== previous.n + 1 || !(await follows(previous.hash, line)))
        throw broken(`Line ${line.n} doesn't follow your receipt.`);
      previous = line;
    }
    if (!(await isLineSigned(previous)))
      throw broken(`Line ${previous.n} is not signed by the referee's key.`);
  }

  /** @param {Json} line */
  #believe(line) {
    for (const fact of line.facts ?? [])
      if (["joined", "rejoined"].includes(fact.fact) && fact.seat === this.#place?.seat) this.#join = fact;
    this.lines.push(line);
    this.last = { line, view: line.view ?? patched(this.last.view, line.patch ?? []) };
    return this.last;
  }
}

/** @param {string} how */
function broken(how) {
  return new Refusal({ code: "tampered", message: `${how} Download your receipt: it is your evidence.` });
}
