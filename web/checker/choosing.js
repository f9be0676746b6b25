// The ways to give the page files: dropping them, or choosing files or a folder.

/** @import { Given } from "web/checker/files.js" */
import { button, h } from "web/shared/dom.js";

/** @typedef {Given & {file: File}} Chosen */

/**
 * @param {string} label
 * @param {(files: Chosen[]) => void} take
 * @param {{isFolder?: boolean, class?: string}} how
 */
export function chooser(label, take, { isFolder = false, ...attributes } = {}) {
  const input = h("input", { type: "file", hidden: true, multiple: true, webkitdirectory: isFolder });
  input.addEventListener("change", () => {
    take([...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
    input.value = ""; // or choosing the same file again would do nothing
  });
  return [button(label, () => input.click(), attributes), input];
}

/** The whole window takes drops, or a near miss would open the file in the page's place. @param {(files: Chosen[]) => void} take */
export function takeDrops(take) {
  /** @param {DragEvent} event @param {boolean} isOver */
  function claim(event, isOver) {
    const hasFiles = Boolean(event.dataTransfer?.types.includes("Files"));
    if (hasFiles) event.preventDefault();
    document.body.classList.toggle("checker-dragging", hasFiles && isOver);
    return hasFiles;
  }
  addEventListener("dragover", (event) => claim(event, true));
  addEventListener("dragleave", (event) => claim(event, false));
  addEventListener("drop", async (event) => {
    if (!claim(event, false)) return;
    take((await Promise.all([...(event.dataTransfer?.items ?? [])].map(filesOfItem))).flat());
  });
}

/** @param {DataTransferItem} item */
function filesOfItem(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (entry?.isDirectory) return filesUnder(entry);
  return file ? [{ path: file.name, file }] : [];
}

/** @param {FileSystemEntry} entry @returns {Promise<Chosen[]>} */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** A hundred at a time. @type {FileSystemEntry[]} */
    const entries = await new Promise((...ends) => reader.readEntries(...ends));
    if (!entries.length) return files;
    files.push(...(await Promise.all(entries.map(filesUnder))).flat());
  }
}
