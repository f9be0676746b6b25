// Passes keys to the board that is on the screen, wherever the focus is.

import { shortcutOf } from "web/shared/input-guard.js";

/** @typedef {(key: string, event: KeyboardEvent) => boolean} KeyHandler Returns whether it used the key. */

/** One listener serves every board, so that none outlives its match. @type {WeakMap<Element, KeyHandler>} */
const handlers = new WeakMap();

document.addEventListener("keydown", (event) => {
  const key = shortcutOf(event);
  if (!key || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const shown = [...document.querySelectorAll("[data-takes-keys]")].find((each) => each.checkVisibility());
  // Escape also closes the page's menu, which is its default action.
  if (shown && handlers.get(shown)?.(key, event) && key !== "escape") event.preventDefault();
});

/** @param {Element} board @param {KeyHandler} handler It gets keys in lower case. */
export function onShortcut(board, handler) {
  board.toggleAttribute("data-takes-keys", true);
  handlers.set(board, handler);
}
