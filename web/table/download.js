/** @import { Json } from "../shared/types.js" */
import { h } from "../shared/dom.js";

const KEPT_FOR = 60_000;

/**
 * Saves a file that is named after its match.
 * @param {Json} terms
 * @param {string} ending
 * @param {Promise<Blob> | Json[]} content A file on its way, or lines of JSON.
 */
export async function download({ game, match }, ending, content) {
  const parts = Array.isArray(content) ? content.map((line) => `${JSON.stringify(line)}\n`) : [await content];
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  h("a", { href, download: `${game}-${match.slice(0, 8)}${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}
