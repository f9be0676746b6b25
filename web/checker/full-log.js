// What a match's full log must hold, whatever its game's rules are.

import { Fault } from "web/checker/fault.js";
import { checkLine } from "web/checker/schema.js";
import { actionText, bytes, canonical, isSigned, sha256 } from "web/shared/signed-texts.js";

export class FullLog {
  /** By seat, its `joined` line. @type {Map<string, Json>} */ joined = new Map();
  /** Every key that a player gave, with their seat. @type {Map<string, string>} */ playerKeys = new Map();
  /** How many actions their players signed. */ proofs = 0;
  /** @type {Json | null} */ result = null;
  /** The hash of the last event. */ head = "";
  /** Of the dice's secret. */ commitment = "";
  /** @type {Map<string, string | null>} */ #keys = new Map();
  /** By seat, the line that its last proof named. @type {Map<string, number>} */ #proved = new Map();

  /** @param {Json} opened */
  constructor(opened) {
    this.opened = opened;
  }

  /** How it departs from an ordinary match, in words. @returns {string[]} */
  get departures() {
    const { edits, seeded, setup } = this.opened;
    const isStaged = setup.position || setup.rolls || setup.world;
    return [
      edits?.length && "edited game data",
      seeded && "dice from a seed",
      isStaged && "a scenario or a save",
    ].filter(Boolean);
  }

  /** @param {Json} line Each in turn, from the first. */
  async add(line) {
    checkLine("full", line);
    if (line.type === "sealed") return checkResult(line, this.result);
    if (line.type === "opened" && line.n) throw new Fault("diverged", "The match is open already.");
    if (this.result) throw new Fault("diverged", "The match was already over.");
    if (line.type === "opened") this.commitment = await sha256(bytes(line.secret));
    else if (line.type === "acted") await this.#checkProof(line);
    else if (line.type === "joined" || line.type === "rejoined") this.#seat(line);
    const { fact, ...result } = line.facts?.at(-1) ?? {};
    if (fact === "ended") this.result = result;
    this.head = line.hash;
  }

  /** @param {Json} line */
  #seat(line) {
    const { type, seat, key = null, name_digest } = line;
    if (type === "joined") {
      if (this.joined.has(seat)) throw new Fault("diverged", `Seat ${seat} is taken.`);
      const fixed = new Map(Object.entries(this.opened.hosting?.names ?? {}));
      if ((fixed.get(seat) ?? name_digest) !== name_digest)
        throw new Fault("diverged", `The operator fixed another name for seat ${seat}.`);
      this.joined.set(seat, line);
    }
    this.#keys.set(seat, key);
    if (key) this.playerKeys.set(key, seat);
  }

  /** @param {Json} acted */
  async #checkProof(acted) {
    const { seat, proof } = acted;
    const key = this.#keys.get(seat);
    if (!key && !proof) return;
    if (!key)
      throw new Fault("tampered", `The action has a proof, but seat ${seat} gave no key to check it by.`);
    if (!proof) throw new Fault("tampered", `Seat ${seat} joined with a key, and this action has no proof.`);
    if (!(await isSigned(await actionText(this.opened.match, acted, proof), { key, value: proof.value })))
      throw new Fault("tampered", `The proof is not seat ${seat}'s signature of this action.`);
    if (proof.n <= (this.#proved.get(seat) ?? -1))
      throw new Fault("tampered", `The proof names no later line than that of seat ${seat}'s last action.`);
    this.#proved.set(seat, proof.n);
    this.proofs++;
  }
}

/** @param {Json} seal @param {Json | null} result What the lines before it say. */
export function checkResult(seal, result) {
  if (canonical(seal.result) !== canonical(result))
    throw new Fault("diverged", "The seal's result is not the one that the log ends with.");
}
