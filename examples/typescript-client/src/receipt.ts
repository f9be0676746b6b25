import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import jsonPatch from "fast-json-patch";
import { digest, isSigned, sha256 } from "./signatures.js";
import type { Fact, Schemas, SeatLine, View } from "./types.js";

/** What the player sent in joining, which the referee must sign for. */
export interface Join {
  seat: string;
  nonce: string;
  key: string;
  nameDigest: string;
}

export function checkTerms(terms: Schemas["Terms"], refereeKey: string): void {
  const { match, game, options, commitment, watchers, label, edited_data } = terms;
  const promised = digest({ match, game, options, commitment, watchers, label, edited_data });
  assert(
    isSigned(`tactics/1/terms/${promised}`, terms.signature, refereeKey),
    "The referee did not sign the terms.",
  );
}

/** The terms and the seat log, checked as they arrive and kept in files for `tactics audit`. */
export class Receipt {
  /** The last line that the referee has signed for, and the view that it left. */
  signed?: { line: SeatLine; view: View };
  #unsigned: SeatLine[] = [];
  #hasJoin = false;

  constructor(
    private readonly file: string,
    private readonly terms: Schemas["Terms"],
    private readonly join: Join,
    private readonly refereeKey: string,
  ) {
    writeFileSync(`${file}.terms`, JSON.stringify(terms), { flag: "wx" });
  }

  add(line: SeatLine): void {
    const previous = this.#unsigned.at(-1) ?? this.signed?.line ?? { n: -1, hash: "" };
    const { hash, signature, ...content } = line;
    assert(
      line.n === previous.n + 1 && hash === digest(content, previous.hash),
      `Line ${line.n} breaks the chain.`,
    );
    this.#unsigned.push(line);
    if (!signature) return;

    assert(
      isSigned(`tactics/1/seat/${hash}`, signature, this.refereeKey),
      `The referee did not sign line ${line.n}.`,
    );
    const lines = this.#unsigned.splice(0);
    // Stored before they are judged, since a signed line that is false is evidence.
    appendFileSync(this.file, lines.map((each) => `${JSON.stringify(each)}\n`).join(""));
    for (const each of lines) this.#accept(each);
  }

  #accept(line: SeatLine): void {
    let view = line.type === "opened" ? line.view : this.signed?.view;
    assert(view, "The log does not begin with its opening.");
    if (line.type === "saw" || line.type === "acted") {
      view = jsonPatch.applyPatch(view, line.patch, true, false).newDocument;
      for (const fact of line.facts) this.#checkJoin(fact);
    }
    const { match, game, options, commitment } = this.terms;
    const told = [view.match, view.game, view.options, view.dice.commitment];
    assert.deepEqual(told, [match, game, options, commitment], "The match is not on the signed terms.");
    assert(this.#hasJoin || !view.to_act.length, "The match began without this player's join.");
    if (line.type === "sealed") this.#checkDice(view.dice);
    this.signed = { line, view };
  }

  #checkJoin(fact: Fact): void {
    if (fact.fact !== "joined" || fact.seat !== this.join.seat) return;
    const taken = { seat: fact.seat, nonce: fact.nonce, key: fact.key, nameDigest: fact.name_digest };
    assert.deepEqual(taken, this.join, "The referee did not take the name, nonce and key that were sent.");
    this.#hasJoin = true;
  }

  #checkDice({ secret, nonces }: View["dice"]): void {
    assert(
      sha256(Buffer.from(secret ?? "", "hex")) === this.terms.commitment,
      "The secret is not the one promised.",
    );
    assert(nonces?.includes(this.join.nonce), "The dice were rolled without this player's nonce.");
  }
}
