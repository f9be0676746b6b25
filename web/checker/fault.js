/** @typedef {"intact" | "incomplete" | "diverged" | "tampered" | "unsupported" | "unreadable"} Verdict */

/** Why a file fails. The verdicts are those of `tactics replay`. */
export class Fault extends Error {
  /** @param {Verdict} verdict @param {string} reason */
  constructor(verdict, reason) {
    super(reason);
    this.verdict = verdict;
  }
}

/** @param {string} what @param {number} limit */
export function pastLimit(what, limit, unit = "bytes") {
  return new Fault("unreadable", `${what} is past the limit of ${limit.toLocaleString("en")} ${unit}.`);
}

/** Whatever else goes wrong with a stranger's file also counts against it. @param {unknown} error */
export function asFault(error) {
  return error instanceof Fault ? error : new Fault("unreadable", `It could not be read: ${error}`);
}

/** A value from a file, short enough for a sentence. @param {unknown} value */
export function quoted(value) {
  const text = JSON.stringify(value ?? null);
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}
