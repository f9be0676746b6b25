// Splits text into JSON objects and the lines of prose between them, as application/logs/json_scanner.py does.

/** @import { Fault } from "web/checker/fault.js" */
import { pastLimit } from "web/checker/fault.js";
import { objectAt } from "web/checker/strict-json.js";
import { utf8 } from "web/shared/signed-texts.js";

/** @typedef {{text: string, value?: Json | Fault}} Piece An object, or why it is broken. Prose has no value. */

export const LARGEST_LINE = 2 ** 21;
const LONGEST_BLANK = 2 ** 16;

const SPACE = String.raw` \t\n\r\f\v`;
/** A mail quotes with `>`, and joined files each bring a byte-order mark. */
const GAP = String.raw`[${SPACE}>\ufeff]`;
const BLANK = `${GAP}*(?!${GAP})`;
const LINE = String.raw`[^\n]*[^${SPACE}]`;
const MORE_JSON = String.raw`${BLANK}(?=[\][",}:\d-]|true|false|null)|(?<=[[,:])${BLANK}(?=\{(?![^\n]*"hash"))`;
/** A line, with any later lines that can continue its object. A broken object spoils only its own block. */
const BLOCK = RegExp(
  String.raw`(?!$)${BLANK}(?:(?=\{)${LINE}(?:(?:${MORE_JSON})${LINE})*|[^\n]*)${BLANK}`,
  "g",
);
const NEXT_PIECE = RegExp(String.raw`(?<blank>${GAP}+)|(?<object>\{[${SPACE}]*(?:["}]|$))|[^\n]+`, "y");

/** @param {string} text @returns {Generator<Piece>} */
export function* scan(text) {
  for (const [block] of `${text}\n`.matchAll(BLOCK)) yield* split(block.replace(/\n>[> ]*/g, "\n"));
}

/** In UTF-8. @param {string} text */
export function sizeOf(text) {
  return utf8.encode(text).length;
}

/** @param {string} block @returns {Generator<Piece>} */
function* split(block) {
  for (let at = 0; at < block.length; ) {
    NEXT_PIECE.lastIndex = at;
    const { 0: found, groups } = /** @type {RegExpExecArray} */ (NEXT_PIECE.exec(block));
    const { value, end } = groups?.object ? objectAt(block, at) : { end: at + found.length };
    const text = block.slice(at, end);
    at = end;
    if (value && text.length > LARGEST_LINE / 3 && sizeOf(text) > LARGEST_LINE)
      throw pastLimit("The line", LARGEST_LINE);
    if (!groups?.blank) yield { text, value };
    else if (text.length > LONGEST_BLANK) throw pastLimit("Blank space", LONGEST_BLANK);
  }
}
