// Finds the logs in a text, among any prose and other JSON, as application/logs/reading.py does.

/** @import { Piece } from "web/checker/scanner.js" */
import { asFault, Fault, pastLimit, quoted } from "web/checker/fault.js";
import { LARGEST_LINE, scan, sizeOf } from "web/checker/scanner.js";

/** @typedef {Json | Fault} Entry A line of a log, or the fault in its place. */

const MOST_PROSE_LINES = 50_000;
const MOST_LOGS = 10_000;
const DAMAGED_FIRST_LINE =
  /^\{\s*"(?:n"\s*:\s*0|report"\s*:|receipt"\s*:\s*"tactics"|dice"\s*:\s*")|"type"\s*:\s*"opened"/;
const DAMAGED_LINE = /^\{\s*"n"\s*:\s*\d|"hash"\s*:\s*"[0-9a-f]{64}/;
const PROSE = "The text that is no part of a log";

/**
 * Each log's lines, and the `cover` of a bug report or a receipt file. A text with no log gives its `prose`.
 * @param {string} text
 */
export function findLogs(text) {
  const finder = new LogFinder();
  try {
    for (const piece of scan(text)) finder.add(piece);
  } catch (error) {
    finder.fail(asFault(error));
  }
  const logs = finder.logs.map(splitCover);
  return { logs, prose: logs.length ? [] : finder.prose };
}

class LogFinder {
  /** @type {Entry[][]} */ logs = [];
  /** All that came after the last line of a log. @type {Piece[]} */ prose = [];
  #proseSize = 0;
  /** @type {Json} */ #last = {};

  /** @param {Piece} piece */
  add(piece) {
    const adjoinsLog = !this.prose.length && (this.logs.length ? piece.value : isCut(piece.value));
    if (adjoinsLog || isLogLine(piece)) this.#addLine(piece);
    else this.#addProse(piece);
  }

  /** @param {Fault} fault */
  fail(fault) {
    if (!this.logs.length) this.logs.push([]);
    this.logs.at(-1)?.push(fault);
  }

  /** @param {Piece} piece */
  #addProse(piece) {
    if (this.logs.length && piece.text.includes("\0"))
      throw new Fault("unreadable", "What follows is not text in the file's own encoding.");
    this.#proseSize += sizeOf(piece.text);
    if (this.#proseSize > LARGEST_LINE) throw pastLimit(PROSE, LARGEST_LINE);
    if (this.prose.push(piece) > MOST_PROSE_LINES) throw pastLimit(PROSE, MOST_PROSE_LINES, "lines");
  }

  /** @param {Piece} piece */
  #addLine(piece) {
    const { logs, prose } = this;
    if (prose.some(({ text }) => text.includes("\0")))
      throw new Fault("unreadable", "What comes first is not text in the file's own encoding.");
    if (!logs.length) logs.push(prose.every(({ value }) => value) ? prose.map(entryOf) : []);
    else if (isFirstLine(piece) && !isCover(this.#last)) logs.push([]);
    else if (prose.length && !isCover(this.#last) && this.#last.type !== "sealed")
      this.fail(new Fault("unreadable", `Expected a line of the log, found ${quoted(prose[0].text)}.`));
    if (logs.length > MOST_LOGS) throw pastLimit("The file", MOST_LOGS, "logs");
    logs.at(-1)?.push(entryOf(piece));
    [this.#last, this.prose, this.#proseSize] = [objectIn(piece) ?? {}, [], 0];
  }
}

/** @param {Entry[]} entries @returns {{cover?: Json, entries: Entry[]}} */
function splitCover(entries) {
  const neverClosed = () => new Fault("unreadable", "The line is not valid JSON: it is never closed.");
  const all = entries.map((entry, index) =>
    isCut(entry) && index < entries.length - 1 ? neverClosed() : entry,
  );
  return isCover(all[0]) ? { cover: all[0], entries: all.slice(1) } : { entries: all };
}

/** @param {Piece} piece */
function isLogLine(piece) {
  const line = objectIn(piece);
  if (line) return ["n", "type", "hash"].filter((key) => key in line).length > 1 || isFirstLine(piece);
  return DAMAGED_LINE.test(piece.text) || (isCut(piece.value) && isFirstLine(piece));
}

/** @param {Piece} piece */
function isFirstLine(piece) {
  const line = objectIn(piece);
  return line ? (line.type === "opened" && !line.n) || isCover(line) : DAMAGED_FIRST_LINE.test(piece.text);
}

/** @param {Json} line */
function isCover(line) {
  return [line.report, line.receipt].includes("tactics") && !("hash" in line);
}

/** @param {unknown} value */
function isCut(value) {
  return value instanceof Fault && value.verdict === "incomplete";
}

/** @param {Piece} piece */
function objectIn({ value }) {
  return value instanceof Fault ? undefined : value;
}

/** @param {Piece} piece @returns {Entry} */
function entryOf({ text, value }) {
  return value ?? new Fault("unreadable", `Expected a JSON object, found ${quoted(text)}.`);
}
