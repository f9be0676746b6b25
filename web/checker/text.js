// Turns a file's bytes into text, in the encodings that application/logs/archives.py takes.

/** What JSON lacks, so that a byte which can't be decoded spoils only its own line. */
const SPOILED = "\\x";

/** @param {Uint8Array} content */
export function decode(content) {
  const encoding = encodingOf(content);
  const text = encoding.startsWith("utf-32") ? fromUtf32(content, encoding) : fromOther(content, encoding);
  return text.replace(/\r\n?/g, "\n");
}

/** By its byte-order mark, or else by where its first two ASCII characters have zeros. @param {Uint8Array} content */
function encodingOf([a, b, c, d]) {
  if (a === 0 && b === 0) return "utf-32be";
  if (a === 0 || (a === 0xfe && b === 0xff)) return "utf-16be";
  if (b === 0 || (a === 0xff && b === 0xfe)) return c === 0 && d === 0 ? "utf-32le" : "utf-16le";
  return "utf-8";
}

/** @param {Uint8Array} content @param {string} encoding */
function fromOther(content, encoding) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(content);
  } catch {
    return new TextDecoder(encoding).decode(content).replaceAll("\ufffd", SPOILED);
  }
}

/** Browsers have no decoder for it. @param {Uint8Array} content @param {string} encoding */
function fromUtf32({ buffer, byteOffset, length }, encoding) {
  const units = new DataView(buffer, byteOffset, length);
  let text = "";
  for (let at = 0; at < length; at += 4) {
    const point = at + 4 <= length ? units.getUint32(at, encoding === "utf-32le") : Infinity;
    text += point > 0x10ffff || (point >= 0xd800 && point < 0xe000) ? SPOILED : String.fromCodePoint(point);
  }
  return text;
}
