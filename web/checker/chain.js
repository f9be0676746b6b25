// Checks that a file's lines are the ones that were written, as projections/hash_chain.py does.

import { Fault, quoted } from "web/checker/fault.js";
import { checkModel, WITH_A_REASON } from "web/checker/schema.js";
import { digest, follows, isSigned, lineText } from "web/shared/signed-texts.js";

const ERASURE_MARK = /\[erased]|█/;

/** @param {string} reason */
const tampered = (reason) => new Fault("tampered", reason);

export class HashChain {
  length = 0;
  isSealed = false;
  /** The key that signed the latest line, and so every line. @type {string | null} */ signer = null;
  /** The `n` of each erased line. @type {number[]} */ erased = [];
  /** The first erased line that each key signed, leaving out trusted keys. @type {Map<string | null, number>} */
  #erasedBy = new Map();
  #head = "";
  /** @type {"log" | "seat"} */ #kind = "log";
  #trusted;

  /** @param {Set<string>} trusted These keys may sign an erased line for another. */
  constructor(trusted) {
    this.#trusted = trusted;
  }

  /** @param {Json} line */
  async add(line) {
    this.signer = null;
    if (this.isSealed) throw tampered("It follows the seal, which is always last.");
    if (line.n !== this.length)
      throw tampered(`The line here has n=${quoted(line.n)}: one was dropped, added or moved.`);
    if (!(await follows(this.#head, line)))
      throw tampered("Its hash doesn't match its content and the line before it.");
    if (!this.length && "as" in line) this.#kind = "seat";
    if ("private" in line) await checkPrivatePart(line);
    if ("erased" in line || "seat_hashes" in line) checkErasable(line);
    const signer = "signature" in line ? await this.#signerOf(line) : null;
    if ("erased" in line) this.#noteErasure(signer);
    if (signer) this.#checkErasuresSigned(signer);
    [this.signer, this.isSealed, this.#head] = [signer, line.type === "sealed", line.hash];
    this.length++;
  }

  /** @param {Json} line @returns {Promise<string>} */
  async #signerOf(line) {
    checkModel("Signature", line.signature, "tampered");
    if (await isSigned(lineText(line, this.#kind), line.signature)) return line.signature.key;
    throw tampered("Its signature is not that key's signature of this log.");
  }

  /** @param {string | null} signer */
  #noteErasure(signer) {
    this.erased.push(this.length);
    if (!(signer && this.#trusted.has(signer)) && !this.#erasedBy.has(signer))
      this.#erasedBy.set(signer, this.length);
  }

  /** An erased line's hash no longer covers it, so no later signature does. @param {string} signer */
  #checkErasuresSigned(signer) {
    for (const [key, n] of this.#erasedBy)
      if (key !== signer) throw tampered(`Its signer did not sign line ${n}, which is marked as erased.`);
  }
}

/** @param {Json} line */
async function checkPrivatePart({ type, private: part, name_digest, reason_digest }) {
  if (!["joined", "entered", "ruled"].includes(type))
    throw tampered("This line may not have a private part.");
  const isRuling = type === "ruled";
  checkModel(isRuling ? "RulingReason" : "Player", part, "tampered");
  if ((await digest([part.salt, part.reason ?? part.name])) !== (isRuling ? reason_digest : name_digest))
    throw tampered(`The ${isRuling ? "ruling's reason" : "player's name"} doesn't match its digest.`);
}

/** @param {Json} line */
function checkErasable(line) {
  const text = erasableText(line);
  if (
    !(
      "erased" in line &&
      typeof line.hash === "string" &&
      typeof text === "string" &&
      ERASURE_MARK.test(text)
    )
  )
    throw tampered("It is marked as erased, but has no reason or label from which words were taken.");
}

/** @param {Json} line @returns {unknown} */
function erasableText({ type, hosting, facts, reason }) {
  if (type === "opened") return hosting?.label;
  if (type === "saw") return WITH_A_REASON.includes(facts?.[0]?.fact) && facts[0].reason;
  return WITH_A_REASON.includes(type) && reason;
}
