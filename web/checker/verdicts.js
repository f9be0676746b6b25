// Weighs the checked files together: whose keys signed them, and whether each season is complete.

/** @import { Checked, Other } from "web/checker/files.js" */
/** @import { Problem } from "web/checker/season.js" */
import { isWeak, withRotatedKeys } from "web/checker/keys.js";
import { refereeKeys, seasonProblems } from "web/checker/season.js";
import { SeasonLog } from "web/checker/season-log.js";

/**
 * @typedef {object} Weighed
 * @property {string} label Its verdict, unless it is `untrusted`, or a season that is `faulty`.
 * @property {"given" | "handed over" | "other" | "unchecked" | "weak" | "none"} signedBy
 * @property {Problem[]} problems
 * @typedef {Checked & Weighed} Judged
 */

/**
 * @param {Checked[]} all
 * @param {Other[]} others
 * @param {{keys: string[], handovers: Json[]}} given
 * @returns {Promise<Judged[]>}
 */
export async function judge(all, others, { keys, handovers }) {
  let trusted = await withRotatedKeys(keys, handovers);
  for (const { log, signer } of all) {
    if (!(log instanceof SeasonLog && signer)) continue;
    trusted = await withRotatedKeys(trusted, log.handovers);
    if (trusted.has(signer)) trusted = await refereeKeys(log, signer, trusted);
  }

  /** @param {string | null | undefined} signer @returns {Weighed["signedBy"]} */
  function whose(signer) {
    if (!signer) return "none";
    if (isWeak(signer)) return "weak";
    if (!keys.length) return "unchecked";
    return keys.includes(signer) ? "given" : trusted.has(signer) ? "handed over" : "other";
  }

  return Promise.all(
    all.map(async (each) => {
      const problems = each.log instanceof SeasonLog ? await seasonProblems(each, all, others, trusted) : [];
      const signedBy = whose(each.signer);
      const isTrusted = keys.length ? ["given", "handed over"].includes(signedBy) : signedBy !== "weak";
      const fault = problems.length ? "faulty" : !isTrusted && "untrusted";
      return { ...each, problems, signedBy, label: (each.verdict === "intact" && fault) || each.verdict };
    }),
  );
}
