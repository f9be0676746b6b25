// Checks what a referee signs for a player besides the seat log: the terms, and notes of refused actions.

/** @import { LogCheck } from "web/checker/logs.js" */
/** @import { Piece } from "web/checker/scanner.js" */
import { Fault } from "web/checker/fault.js";
import { fits, isObject } from "web/checker/schema.js";
import { isSigned, noteText, TERMS, termsText } from "web/shared/signed-texts.js";

/** @typedef {LogCheck & {part?: string, terms?: Json, refusals?: Json[]}} PartCheck */

/**
 * The terms and the notes on a receipt file's first line. Its `key` is only a claim, and is never used.
 * @param {Json} cover
 * @param {Json | undefined} opened The first line of its log, if that is intact.
 */
export async function checkCover({ terms, refusals }, opened) {
  const notes = [refusals ?? []].flat();
  const parts = [...(terms ? [await checkTerms(terms)] : []), ...(await checkNotes(notes))];
  return parts.map((each) => (opened && !isOf(opened, each) ? bad(each.part, "are of another match") : each));
}

/** The terms and the notes in a file that has no log. @param {Piece[]} pieces */
export async function checkLooseParts(pieces) {
  /** @type {PartCheck[]} */ const found = [];
  const notes = [];
  for (const { text, value } of pieces) {
    if (value instanceof Fault) {
      if (/"(commitment|action_digest)"/.test(text))
        found.push({ verdict: "unreadable", at: 0, reason: value.message });
    } else if (value && "action_digest" in value) notes.push(value);
    else if (value && "commitment" in value) found.push(await checkTerms(value));
  }
  return [...found, ...(await checkNotes(notes))];
}

/** @param {Json} terms @returns {Promise<PartCheck>} */
async function checkTerms(terms) {
  const signer = TERMS.every((key) => terms[key] !== undefined) && (await signerOf(terms, termsText));
  return signer
    ? { verdict: "intact", part: "terms", signer, terms }
    : bad("terms", "don't match their signature");
}

/** One check for each key that signed some, and one for any that are bad. @param {Json[]} notes @returns {Promise<PartCheck[]>} */
async function checkNotes(notes) {
  const signers = await Promise.all(notes.map((note) => signerOf(note, noteText)));
  return [...Map.groupBy(notes, (_, index) => signers[index])].map(([signer, refusals]) =>
    signer
      ? { verdict: "intact", part: "refusals", signer, refusals }
      : bad("refusals", `include ${refusals.length} whose signature doesn't match`),
  );
}

/** @param {unknown} signed @param {(signed: Json) => Promise<string>} textOf @returns {Promise<string | null>} */
async function signerOf(signed, textOf) {
  if (!(isObject(signed) && fits("Signature", signed.signature))) return null;
  return (await isSigned(await textOf(signed), signed.signature)) ? signed.signature.key : null;
}

/** @param {Json} opened @param {PartCheck} part */
function isOf({ match, view }, { terms, refusals = [] }) {
  if (terms) return terms.match === match && (!view || terms.commitment === view.dice.commitment);
  return refusals.every((note) => note.match === match);
}

/** @param {string | undefined} part @param {string} fault @returns {PartCheck} */
function bad(part, fault) {
  return { verdict: "tampered", part, reason: `The ${part} ${fault}.` };
}
