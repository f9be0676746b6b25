// The sheets behind the table's buttons: the evidence of a match, and a bug report.

import { linkToCopy, termsList } from "../lobby/terms.js";
/** @import { Player } from "../online/player.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Json } from "../shared/types.js" */
import { canSign, signedTerms } from "../online/signatures.js";
import { h, sheet } from "../shared/dom.js";
import { task } from "../shared/refusal.js";
import { download } from "./download.js";

/** @param {Json} terms @param {Player} player */
export function receiptButton(terms, { seat, receipt }) {
  return task("Download my receipt", () => download(terms, `-${seat}.jsonl`, receipt.lines));
}

/** @param {Json} terms @param {Player} player */
export function fullLogButton(terms, player) {
  return task("Download the full log", () => download(terms, ".jsonl", player.fetch("full-log")));
}

/** @param {Json} terms @param {Player} player */
export async function showPapers(terms, player) {
  const checking = (await canSign())
    ? "This browser checks the referee's signature on every line, and signs each of your actions."
    : "This browser can't check signatures here: that needs Ed25519, and HTTPS or localhost.";
  sheet(
    "Terms and evidence",
    termsList(terms),
    terms.watchers && linkToCopy("The link for watchers", `#watch/${terms.match}`),
    h("p", { class: "dim" }, checking, " In a dispute, ", command("audit"), " rules on these files."),
    paper(receiptButton(terms, player), "All that the referee has told you, signed."),
    paper(
      task("Download the signed terms", () => download(terms, "-terms.jsonl", [signedTerms(terms)])),
      "The options and the dice that it promised before you joined.",
    ),
    player.receipt.last.view.result
      ? paper(fullLogButton(terms, player), "Every action and secret. ", command("replay"), " verifies it.")
      : h("p", { class: "dim" }, "The full log holds every secret, so it waits for the match's end."),
  );
}

/** @param {Json} terms @param {Player} player */
export function showBugReport(terms, player) {
  const nameless = h("input", { type: "checkbox" });
  const fetchReport = () => player.fetch(`report?names=${!nameless.checked}`);
  sheet(
    "Report a bug",
    h(
      "p",
      {},
      "The report is one file: the log that is safe to share now, your latest refused actions and questions, ",
      "and the release. Nothing is sent anywhere. Attach it to a few words on what you expected to happen.",
    ),
    h("label", { class: "row" }, nameless, "Leave out the players' names"),
    h(
      "div",
      {},
      task("Download the report", () => download(terms, "-report.jsonl", fetchReport()), {
        class: "primary",
      }),
    ),
  );
}

/** @param {HTMLElement} button @param {Child[]} about */
function paper(button, ...about) {
  return h("div", { class: "table-paper" }, button, h("span", { class: "dim" }, ...about));
}

/** @param {string} name */
function command(name) {
  return h("code", {}, `tactics ${name}`);
}
