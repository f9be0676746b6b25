// The match screen's dialogs: the terms with the files for an audit, and the bug report.

/** @import { SeatClient } from "web/client/seat-client.js" */
/** @import { Child } from "web/shared/dom.js" */
import { canSign } from "web/client/signatures.js";
import { linkToCopy, termsList } from "web/lobby/match-text.js";
import { download, fileStem } from "web/match/download.js";
import { dimParagraph, div, h, openDialog, span } from "web/shared/dom.js";
import { asyncButton } from "web/shared/refusal.js";

/** @param {Json} terms @param {SeatClient} client */
export function receiptButton(terms, client) {
  const save = async () => download(`${fileStem(terms)}-${client.seat}.jsonl`, await client.receiptFile());
  return asyncButton("Download my receipt", save);
}

/** @param {Json} terms @param {SeatClient} client */
export function fullLogButton(terms, client) {
  return asyncButton("Download the full log", () =>
    download(`${fileStem(terms)}.jsonl`, client.fetch("full-log")),
  );
}

/** @param {Game} game @param {Json} terms @param {SeatClient} client */
export async function showTerms(game, terms, client) {
  const checking = (await canSign())
    ? "This browser checks the referee's signature on every line, and signs each of your actions."
    : "This browser can't check signatures here: that needs Ed25519, and HTTPS or localhost.";
  openDialog(
    "Terms and evidence",
    termsList(game, terms),
    terms.watchers && linkToCopy("The link for watchers", `#watch/${terms.match}`),
    dimParagraph(checking, " In a dispute, ", command("audit"), " rules on these files."),
    downloadRow(
      receiptButton(terms, client),
      "One file with all that the referee signed for you: the terms, what you were told, and each refusal.",
    ),
    client.receipt.last.view.result
      ? downloadRow(
          fullLogButton(terms, client),
          "Every action and secret. ",
          command("replay"),
          " verifies it.",
        )
      : dimParagraph("The full log holds every secret, so it waits for the match's end."),
  );
}

/** @param {Json} terms @param {SeatClient} client */
export function showBugReport(terms, client) {
  const nameless = h("input", { type: "checkbox" });
  const save = () =>
    download(`${fileStem(terms)}-report.jsonl`, client.fetch(`report?names=${!nameless.checked}`));
  openDialog(
    "Report a bug",
    h(
      "p",
      {},
      "The report is one file: the log that is safe to share now, your latest refused actions and questions, ",
      "and the release. Nothing is sent anywhere. Attach it to a few words on what you expected to happen.",
    ),
    h("label", { class: "row" }, nameless, "Leave out the players' names"),
    h("div", {}, asyncButton("Download the report", save, { class: "primary" })),
  );
}

/** @param {HTMLElement} button @param {Child[]} about */
function downloadRow(button, ...about) {
  return div("match-download row", button, span("dim", ...about));
}

/** @param {string} name */
function command(name) {
  return h("code", {}, `tactics ${name}`);
}
