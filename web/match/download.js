import { h } from "web/shared/dom.js";

const KEPT_FOR = 60_000;

/**
 * Saves a file that is named after its match.
 * @param {Json} terms
 * @param {string} suffix
 * @param {Promise<Blob> | Json[]} content A file being fetched, or lines of JSON.
 */
export async function download({ game, match }, suffix, content) {
  const parts = Array.isArray(content) ? content.map((line) => `${JSON.stringify(line)}\n`) : [await content];
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  h("a", { href, download: `${game}-${match.slice(0, 8)}${suffix}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}
