// The battlefield's keys, which work wherever the focus is.

/** @import { Field } from "web/games/battle/battlefield.js" */
import { shortcutOf } from "web/shared/input-guard.js";

/** The keys that press a button, by its `data-do`. They do nothing while that is disabled. */
const BUTTONS = new Map([
  ["e", "end_turn"],
  ["u", "undo"],
  ["d", "danger"],
  ["t", "teams"],
  ["?", "guide"],
  ["+", "zoom_in"],
  ["=", "zoom_in"],
  ["-", "zoom_out"],
  ["0", "fit"],
]);

/** One listener serves every field, so that none outlives its match. @type {WeakMap<Element, (key: string) => boolean>} */
const handlers = new WeakMap();

document.addEventListener("keydown", (event) => {
  const key = shortcutOf(event);
  if (!key || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const shown = [...document.querySelectorAll(".battle")].find((each) => each.checkVisibility());
  // Escape also closes the page's menu, which is its default action.
  if (shown && handlers.get(shown)?.(key) && key !== "escape") event.preventDefault();
});

/**
 * @param {HTMLElement} element
 * @param {Field} field
 * @param {() => unknown} inspect Opens the unit under the cursor.
 */
export function listenForShortcuts(element, { controller, map }, inspect) {
  const commands = new Map([
    ["escape", () => controller.back()],
    ["n", () => controller.selectNext()],
    ["i", inspect],
  ]);

  /** @param {string} key */
  function buttonPress(key) {
    const selector = /^[1-9]$/.test(key)
      ? `[data-shortcut="${key}"]`
      : BUTTONS.has(key) && `[data-do=${BUTTONS.get(key)}]:not([hidden])`;
    const button = selector && element.querySelector(selector);
    return button instanceof HTMLElement ? () => button.click() : undefined;
  }

  handlers.set(element, (key) => {
    const command = commands.get(key) ?? buttonPress(key);
    if (!(command && element.hasChildNodes())) return false;
    if (key !== "escape") map.element.focus({ preventScroll: true }); // so that the arrows can aim
    command();
    return true;
  });
}
