// Reads one JSON value, and finds what two parsers might read differently. `JSON.parse` alone hides all that.

import { Fault, quoted } from "web/checker/fault.js";

/** A little under what `tactics replay` takes, which depends on where in a line the value is. */
export const DEEPEST = 250;

const SPACE = /[ \t\n\r]*/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in a string
const OPEN_STRING = /"(?:[^"\\\0-\x1f]+|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const WORD = /true|false|null/y;

/** The text stops being JSON. */
class Broken extends Error {}

/**
 * The object that begins at `start` or its fault, and where it ends. If it is not JSON, it ends with the text.
 * @param {string} text
 * @param {number} start
 * @returns {{value: Json | Fault, end: number}}
 */
export function objectAt(text, start) {
  const scanner = new Scanner(text, start);
  try {
    scanner.value(0);
  } catch (error) {
    if (error instanceof Fault) return { value: error, end: text.length };
    if (!(error instanceof Broken)) throw error;
    const value = text.includes("}", scanner.at)
      ? new Fault("unreadable", "The line is not valid JSON.")
      : new Fault("incomplete", "The log is cut short in the middle of this line.");
    return { value, end: text.length };
  }
  const { objection, at: end } = scanner;
  return { value: objection ? new Fault("unreadable", objection) : JSON.parse(text.slice(start, end)), end };
}

class Scanner {
  /** The first thing that is valid JSON, but that a log may not hold. */
  objection = "";
  #text;

  /** @param {string} text @param {number} at */
  constructor(text, at) {
    this.#text = text;
    this.at = at;
  }

  /** @param {number} depth */
  value(depth) {
    if (depth > DEEPEST) throw new Fault("unreadable", "The line is nested too deeply.");
    if (this.#takes("{")) this.#object(depth);
    else if (this.#takes("[")) this.#each("]", () => this.value(depth + 1));
    else if (this.#text[this.at] === '"') this.#string();
    else if (!this.#match(WORD)) this.#number();
  }

  /** @param {number} depth */
  #object(depth) {
    const keys = new Set();
    this.#each("}", () => {
      const key = this.#string();
      if (keys.has(key)) this.objection ||= `The key ${quoted(key)} is repeated.`;
      if (/\P{ASCII}/u.test(key)) this.objection ||= `The key ${quoted(key)} is not ASCII.`;
      keys.add(key);
      if (!this.#takes(":")) throw new Broken();
      this.value(depth + 1);
    });
  }

  /** @param {string} closing @param {() => void} entry */
  #each(closing, entry) {
    if (this.#takes(closing)) return;
    do entry();
    while (this.#takes(","));
    if (!this.#takes(closing)) throw new Broken();
  }

  #string() {
    this.#match(SPACE);
    const open = this.#match(OPEN_STRING);
    if (!open || this.#text[this.at] !== '"') throw new Broken();
    this.at++;
    const string = open.includes("\\") ? JSON.parse(`${open}"`) : open.slice(1);
    if (!string.isWellFormed()) this.objection ||= "The line is not valid JSON: it has half a character.";
    return string;
  }

  #number() {
    const digits = this.#match(NUMBER);
    if (!digits) throw new Broken();
    if (/[.eE]/.test(digits))
      this.objection ||= `The number ${digits.slice(0, 40)} is a float, and a log holds only whole numbers.`;
    else if (digits === "-0" || !Number.isSafeInteger(Number(digits)))
      this.objection ||= `The number ${digits.slice(0, 40)} is outside what a log may hold.`;
  }

  /** Passes any spaces, and then this mark if it comes next. @param {string} mark */
  #takes(mark) {
    if (this.#text[this.at] <= " ") this.#match(SPACE);
    const isNext = this.#text[this.at] === mark;
    if (isNext) this.at++;
    return isNext;
  }

  /** @param {RegExp} pattern */
  #match(pattern) {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.#text)?.[0] ?? "";
    this.at += found.length;
    return found;
  }
}
