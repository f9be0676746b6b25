import { h } from "web/shared/dom.js";

const KEPT_FOR = 60_000;

/** What a match's files are named after. @param {Json} terms */
export function fileStem({ game, match }) {
  return `${game}-${match.slice(0, 8)}`;
}

/**
 * Saves a file.
 * @param {string} name
 * @param {Promise<Blob> | Json[]} content A file being fetched, or lines of JSON.
 */
export async function download(name, content) {
  const parts = Array.isArray(content) ? content.map((line) => `${JSON.stringify(line)}\n`) : [await content];
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}
