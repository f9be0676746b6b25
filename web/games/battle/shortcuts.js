// The battlefield's keys, which work wherever the focus is.

/** @import { Field } from "web/games/battle/battlefield.js" */
import { onShortcut } from "web/shared/shortcuts.js";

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

/**
 * @param {HTMLElement} element
 * @param {Field} field
 * @param {() => unknown} inspect Opens the unit under the cursor.
 */
export function listenForShortcuts(element, { host, controller, map }, inspect) {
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

  onShortcut(element, (key, event) => {
    // The viewer steps with the arrows, and the story and the panels scroll with them.
    if (key.startsWith("arrow")) return host.live && isFreeOfArrows(event.target) && map.step(event.key);
    const command = commands.get(key) ?? buttonPress(key);
    if (!(command && element.hasChildNodes())) return false;
    if (key !== "escape") map.element.focus({ preventScroll: true }); // so that the arrows can aim
    command();
    return true;
  });
}

/** @param {EventTarget | null} focused */
function isFreeOfArrows(focused) {
  return focused instanceof Element && focused.matches("body, .stage, button:not([role=log] *)");
}
