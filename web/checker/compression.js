// Unpacks gzip and deflate data, within the limits of application/logs/archives.py.

import { Fault, pastLimit } from "web/checker/fault.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** A page holds a whole file in memory, so this is less than `tactics replay` takes. */
export const LARGEST_FILE = 2 ** 28;
const MOST_EXPANSION = 200;
const MOST_GZIP_MEMBERS = 100;
/** The most that is unpacked at a time is a thousand times this. */
const SLICE = 2 ** 14;
const GZIP = [0x1f, 0x8b, 8];

/** Unpacks the parts of one file, and counts all that they give against one limit. */
export class Unpacker {
  #size;
  #unpacked = 0;

  /** @param {number} size Of the file. */
  constructor(size) {
    this.#size = size;
  }

  /** What isn't gzipped comes back as it is. @param {Bytes} content */
  async gunzip(content) {
    if (!startsWith(content, GZIP)) return content;
    // A browser unpacks one member with nothing after it. A file may have several, or be padded with zeros.
    const whole = await this.inflate(content, "gzip");
    if (whole) return whole;
    const padding = content.findLastIndex(Boolean) + 1;
    const members = [];
    let start = 0;
    for (const end of possibleEnds(content, padding)) {
      const member = await this.inflate(content.subarray(start, end), "gzip");
      if (!member) continue;
      members.push(member);
      if (end >= padding) return joined(members);
      start = end;
    }
    throw new Fault("unreadable", "The compressed data is damaged or cut short.");
  }

  /** Null unless it is all well formed. @param {Bytes} content @param {CompressionFormat} format */
  async inflate(content, format) {
    const reader = slices(content).pipeThrough(new DecompressionStream(format)).getReader();
    const parts = [];
    let unpacked = this.#unpacked;
    for (;;) {
      const read = await reader.read().catch(() => null);
      if (!read) return null;
      if (read.done) {
        this.#unpacked = unpacked;
        return joined(parts);
      }
      unpacked += read.value.length;
      this.#checkSize(unpacked);
      parts.push(read.value);
    }
  }

  /** @param {number} unpacked */
  #checkSize(unpacked) {
    if (unpacked > LARGEST_FILE) throw pastLimit("Unpacked, the file", LARGEST_FILE);
    if (unpacked > Math.max(2 ** 20, MOST_EXPANSION * this.#size))
      throw pastLimit("Unpacked, the file", MOST_EXPANSION, "times its size");
  }
}

/** @param {Uint8Array} content @param {ArrayLike<number>} prefix */
export function startsWith(content, prefix, at = 0) {
  return Array.from(prefix).every((byte, index) => content[at + index] === byte);
}

/** Where another member may begin. The last ends in its size, with up to four zeros. @param {Bytes} content @param {number} padding */
function possibleEnds(content, padding) {
  const ends = [];
  for (let at = 1; at < padding && ends.length < MOST_GZIP_MEMBERS; at++)
    if (content[at] === GZIP[0] && startsWith(content, GZIP, at)) ends.push(at);
  return [...ends, ...[0, 1, 2, 3, 4].map((zeros) => padding + zeros)];
}

/** @param {Bytes} content @returns {ReadableStream<BufferSource>} */
function slices(content) {
  let at = 0;
  return new ReadableStream({
    pull(stream) {
      stream.enqueue(content.subarray(at, at + SLICE));
      at += SLICE;
      if (at >= content.length) stream.close();
    },
  });
}

/** @param {Bytes[]} parts */
function joined(parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
