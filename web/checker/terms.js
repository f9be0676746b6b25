// Checks what a referee promised before anybody joined.

import { asFault, Fault } from "web/checker/fault.js";
import { checkModel } from "web/checker/schema.js";
import { isSigned, TERMS, termsText } from "web/shared/signed-texts.js";

/** @param {Json} object */
export function isTerms(object) {
  return "commitment" in object && "match" in object;
}

/** @param {Json} terms @returns {Promise<import("web/checker/logs.js").LogCheck & {terms?: Json}>} */
export async function checkTerms(terms) {
  try {
    checkModel("Signature", terms.signature, "tampered");
    if (!TERMS.every((key) => key in terms) || !(await isSigned(await termsText(terms), terms.signature)))
      throw new Fault("tampered", "The signature is not that key's signature of these terms.");
    return { verdict: "intact", signer: terms.signature.key, terms };
  } catch (error) {
    const { verdict, message } = asFault(error);
    return { verdict, reason: message };
  }
}
