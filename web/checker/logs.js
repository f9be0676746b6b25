// Gives one log its verdict: that of `tactics replay`, as far as it needs no rules.

/** @import { Verdict } from "web/checker/fault.js" */
/** @import { Entry } from "web/checker/reading.js" */
import { HashChain } from "web/checker/chain.js";
import { asFault, Fault, quoted } from "web/checker/fault.js";
import { FullLog } from "web/checker/full-log.js";
import { KNOWN } from "web/checker/schema.js";
import { SeasonLog } from "web/checker/season-log.js";
import { SeatLog } from "web/checker/seat-log.js";

/**
 * @typedef {object} LogCheck
 * @property {Verdict} verdict
 * @property {number} [at] The `n` of the first bad or missing line.
 * @property {string} [reason]
 * @property {string | null} [signer]
 * @property {FullLog | SeatLog | SeasonLog} [log] Only of an intact one.
 * @property {string} [match] The one that a bad full log's first line names.
 * @property {number} [lines]
 * @property {number[]} [erased]
 */

/** @param {Entry[]} entries @param {Set<string>} trusted @returns {Promise<LogCheck>} */
export async function checkLog(entries, trusted) {
  const chain = new HashChain(trusted);
  /** @type {LogCheck["log"]} */ let log;
  /** @type {LogCheck | undefined} */ let failed;
  let at = 0;
  try {
    for (const line of entries) {
      if (line instanceof Fault) throw line;
      log ??= logOpenedBy(line);
      await chain.add(line);
      // After a divergence the chain is still checked, since tampering is the more serious verdict.
      failed ??= await log.add(line).then(
        () => undefined,
        (error) => {
          if (error.verdict !== "diverged") throw error;
          return failure(error, at);
        },
      );
      at++;
    }
    if (!log) throw new Fault("unreadable", "The file is empty.");
    if (!chain.isSealed && !(log instanceof SeatLog))
      throw new Fault("incomplete", "The log stops here, before its seal.");
  } catch (error) {
    const fault = asFault(error);
    failed = (fault.verdict === "incomplete" && failed) || failure(fault, at);
  }
  if (failed) return { ...failed, match: log instanceof FullLog ? log.opened.match : undefined };
  return { verdict: "intact", log, signer: chain.signer, lines: at, erased: chain.erased };
}

/** @param {Fault} fault @param {number} at @returns {LogCheck} */
function failure({ verdict, message }, at) {
  return { verdict, at, reason: at || verdict === "tampered" ? `At n=${at}: ${message}` : message };
}

/** This comes before the chain is checked, since a later format may hash lines differently. @param {Json} first */
function logOpenedBy(first) {
  const hasLostItsStart = first.n && "hash" in first; // which the chain will report
  if (first.type !== "opened" && !hasLostItsStart)
    throw new Fault("unreadable", 'This is not a log: its first line is not of type "opened".');
  for (const [key, known] of Object.entries(KNOWN))
    if (typeof first[key] === typeof known[0] && !known.includes(first[key]))
      throw new Fault("unsupported", `The log has ${key} ${quoted(first[key])}. It needs a newer checker.`);
  if ("as" in first) return new SeatLog(first);
  return "season" in first ? new SeasonLog(first) : new FullLog(first);
}
