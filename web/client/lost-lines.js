// What the page does when the server lacks lines that it signed, as after a restore.

/** @import { Credentials } from "web/client/storage.js" */
import { callJson, matchRoute } from "web/client/api.js";
import { setLinesAside } from "web/client/storage.js";
import { Refusal } from "web/shared/refusal.js";

/** Such a server refuses a hello with one of these. */
export const SIGNS_OF_LOSS = ["held", "bad_cursor", "bad_token", "unknown_match"];

const EVIDENCE = "Download your receipt, and tell the operator.";
const NO_RECORD = `The server has no record of this match. It may have been restored from an older backup. ${EVIDENCE}`;
const ENDED = `The server ended this match without moves that it had signed for. ${EVIDENCE}`;

/**
 * Shows the server a receipt, which holds the match if the server lacks a line of it. Rejects unless it is worth
 * connecting again. After a declared restore the page starts afresh.
 * @param {Json} terms @param {Credentials} credentials @param {Json[]} lines
 * @param {Refusal} refusal The answer to the hello.
 */
export async function showReceipt(terms, credentials, lines, refusal) {
  const { code } = refusal;
  if (code === "unknown_match") throw new Refusal({ code, message: NO_RECORD });
  const body = new Blob(lines.map((line) => `${JSON.stringify(line)}\n`));
  const { standing } = await callJson(matchRoute(terms.match, "receipt"), { body });
  if (standing === "held") return;
  if (standing === "contradicts") throw new Refusal({ code, message: ENDED });
  if (code === "bad_token") await joinAgain(terms, credentials, refusal);
  if (standing === "superseded") {
    await setLinesAside(credentials, lines);
    location.reload();
    await new Promise(() => {});
  }
  if (code === "bad_cursor") throw refusal;
}

/**
 * The same join gives the same token, if a restore lost it.
 * @param {Json} terms @param {Credentials} credentials @param {Refusal} refusal
 */
async function joinAgain({ match, seats }, { invite, nonce, request, key, seat, token }, refusal) {
  const body = { invite, name: seats[seat].name, nonce, request, key: key?.public };
  const seated = await callJson(matchRoute(match, "join"), { body }).catch((error) => {
    throw error.code === "unreachable" ? error : refusal;
  });
  if (seated.token !== token) throw refusal;
}
