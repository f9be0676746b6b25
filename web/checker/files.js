// Checks all that the reader has given: each file by itself, and then each season against the rest.

/** @import { PartCheck } from "web/checker/receipts.js" */
import { unpack } from "web/checker/archives.js";
import { LARGEST_FILE } from "web/checker/compression.js";
import { asFault, Fault, pastLimit } from "web/checker/fault.js";
import { checkLog } from "web/checker/logs.js";
import { findLogs } from "web/checker/reading.js";
import { checkCover, checkLooseParts } from "web/checker/receipts.js";
import { holdsStandings } from "web/checker/standings.js";
import { decode } from "web/checker/text.js";

/** @typedef {{path: string, file: Blob}} Given */
/** @typedef {PartCheck & {path: string}} Checked A log, terms or refusals, or a file that can't be read. */
/** @typedef {{path: string, text?: string}} Other A file with no log. Its text is kept if it may have standings. */

/** A file with such a name is never skipped: it may be a damaged log, or logs that we can't unpack. */
const NAMED_AS_A_LOG = /(^|\/)[^./][^/]*\.(jsonl|ndjson|gz|tgz|zip|tar|bz2|xz|zst|7z|rar)$/i;
const HIDDEN = /\/(\.|__MACOSX\/)/;
/** A replay quotes parts of a log, which must not be taken for a damaged one. */
const WEB_PAGE = /^<!doctype html>/i;

/**
 * @param {Given[]} given
 * @param {Set<string>} trusted
 * @returns {AsyncGenerator<Checked | Other>}
 */
export async function* checkFiles(given, trusted) {
  for (const { path, file } of given) {
    if (HIDDEN.test(path)) continue;
    for (const member of await membersOf(file)) {
      const inner = member.name ? `${path}/${member.name}` : path;
      try {
        const text = decode(await member.read());
        const found = inner.endsWith(".html") && WEB_PAGE.test(text) ? [] : await checkText(text, trusted);
        if (!found.length && NAMED_AS_A_LOG.test(inner)) throw new Fault("unreadable", "It holds no log.");
        if (!found.length) yield { path: inner, text: holdsStandings(inner) ? text : undefined };
        for (const each of found) yield { ...each, path: inner };
      } catch (error) {
        const { verdict, message } = asFault(error);
        yield { path: inner, verdict, at: 0, reason: message };
      }
    }
  }
}

/** If they can't be listed, the file itself is a member that can't be read. @param {Blob} file */
async function membersOf(file) {
  try {
    if (file.size > LARGEST_FILE) throw pastLimit("The file", LARGEST_FILE);
    return await unpack(new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    return [{ name: "", read: () => Promise.reject(error) }];
  }
}

/** @param {string} text @param {Set<string>} trusted */
async function checkText(text, trusted) {
  const { logs, prose } = findLogs(text);
  const found = await checkLooseParts(prose);
  for (const { cover, entries } of logs) {
    const log = await checkLog(entries, trusted);
    const parts = cover?.receipt ? await checkCover(cover, log.log?.opened) : [];
    // A sound receipt file gets one verdict. A part that is bad, or has another signer, gets its own.
    const isAsSound = (/** @type {PartCheck} */ part) => Boolean(part.signer) && part.signer === log.signer;
    const refusals = parts.filter(isAsSound).flatMap((part) => part.refusals ?? []);
    found.push({ ...log, refusals }, ...parts.filter((part) => !isAsSound(part)));
  }
  return found;
}
