// Drops accidental presses before they reach any control: the second of a double click or a double
// Enter, a held key's repeats, and a press on a control that has only just come under the pointer or the focus.

/** Milliseconds within which a second press is part of the first. It is the longest usual system setting. */
const DOUBLE_PRESS = 500;
/** Nobody reacts faster, so an earlier press was meant for what was there before. */
const REACTION = 250;
/** Pixels that a pointer can stray without having been aimed at something else. */
const [MOUSE_DRIFT, FINGER_DRIFT] = [12, 24];
const CONTROLS = "button, a, summary, [role=application]";
const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio], [type=range])";
const PRESS_KEYS = ["Enter", " "];
const NAVIGATION_KEYS = /^(Tab|Arrow\w+|Page\w+|Home|End)$/;

/** A control with `data-repeats`, such as zoom, takes presses as fast as they come. */
export function guardInput() {
  guardPointer();
  guardKeys();
}

/** Whether a key only moves the focus, a cursor or the page. @param {KeyboardEvent} event */
function isNavigation({ key, ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey || NAVIGATION_KEYS.test(key);
}

/**
 * The key in lower case, such as "e" or "escape". Null while the user types in a field, or holds Ctrl, Alt or Meta.
 * @param {KeyboardEvent} event
 */
export function shortcutOf({ key, target, ctrlKey, metaKey, altKey }) {
  const isTyping = target instanceof Element && target.matches(FIELDS);
  return isTyping || ctrlKey || metaKey || altKey ? null : key.toLowerCase();
}

/** @param {Event} event */
export function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A pointer that has been aimed somewhere else may press at once, so quick play never waits. */
function guardPointer() {
  let spot = { x: -1, y: -1 };
  /** @type {Element | undefined} */ let control;
  /** @type {string | undefined} */ let markup;
  let closedUntil = 0;
  let isDropped = false;

  /** Whether the control under the pointer, or its state, differs from the last call. */
  function hasControlChanged() {
    const [oldControl, oldMarkup] = [control, markup];
    control = document.elementFromPoint(spot.x, spot.y)?.closest(CONTROLS) ?? undefined;
    markup = /** @type {Element | undefined} */ (control?.cloneNode())?.outerHTML;
    return control !== oldControl || markup !== oldMarkup;
  }

  function pageChanged() {
    if (hasControlChanged()) closedUntil = Math.max(closedUntil, performance.now() + REACTION);
  }

  /** @param {PointerEvent} event */
  function trackPointer({ type, pointerType, clientX: x, clientY: y }) {
    const drift = pointerType === "mouse" ? MOUSE_DRIFT : FINGER_DRIFT;
    if (Math.hypot(x - spot.x, y - spot.y) > drift) closedUntil = 0;
    else if (type === "pointermove") return;
    spot = { x, y };
    hasControlChanged();
  }

  new MutationObserver(pageChanged).observe(document, { subtree: true, childList: true, attributes: true });
  listenFirst("scroll", pageChanged);
  listenFirst("pointermove", trackPointer);
  listenFirst("pointerdown", (event) => {
    trackPointer(event);
    isDropped = event.timeStamp < closedUntil;
  });
  listenFirst("pointerup", (event) => {
    trackPointer(event);
    if (!isDropped && !isRepeatable(event)) closedUntil = event.timeStamp + DOUBLE_PRESS;
  });
  // A click with no `detail` comes from the keyboard or a screen reader.
  listenFirst("click", (event) => isDropped && event.detail > 0 && swallow(event));
}

function guardKeys() {
  let closedUntil = 0;
  let isNavigating = false;

  listenFirst("focusin", () => {
    if (!isNavigating) closedUntil = Math.max(closedUntil, performance.now() + REACTION);
  });
  listenFirst("keyup", () => {
    isNavigating = false;
  });
  listenFirst("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement && event.key !== "Enter";
    isNavigating = isNavigation(event);
    if (isNavigating || isTyping) closedUntil = 0;
    else if (event.repeat) swallow(event);
    else if (!PRESS_KEYS.includes(event.key)) closedUntil = 0;
    else if (event.timeStamp < closedUntil) swallow(event);
    else if (!isRepeatable(event)) closedUntil = event.timeStamp + DOUBLE_PRESS;
  });
}

/** @param {Event} event */
function isRepeatable({ target }) {
  return target instanceof Element && target.closest("[data-repeats]") !== null;
}

/**
 * Listens before the rest of the page does.
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => unknown} listener
 */
function listenFirst(type, listener) {
  addEventListener(type, listener, { capture: true });
}
