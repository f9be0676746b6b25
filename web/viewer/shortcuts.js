import { shortcutOf, swallow } from "web/shared/input-guard.js";
import { lookUp } from "web/shared/lookup.js";

/**
 * Letters work wherever the focus is. So do the other keys, except on the board, which moves its cursor by them.
 * @param {Record<string, () => void>} shortcuts By `shortcutOf`.
 */
export function listenForShortcuts(shortcuts) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const key = shortcutOf(event) ?? "";
    const run = lookUp(shortcuts, key);
    const isForTheBoard = key.length > 1 && document.activeElement?.matches(".stage *");
    if (!run || isForTheBoard || document.querySelector("dialog[open]")) return;
    swallow(event);
    run();
  };
  addEventListener("keydown", onKey, { capture: true });
}
