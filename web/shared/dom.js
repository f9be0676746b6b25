// Building elements. Text is only ever set as text, so no name can become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, any>} Traits Attributes, `on...` listeners, and `style` as an object. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Traits} [traits]
 * @param {Child[]} children
 */
export function h(tag, traits = {}, ...children) {
  return dress(document.createElement(tag), traits, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Traits} [traits]
 * @param {Child[]} children
 */
export function svg(tag, traits = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), traits, children);
}

/**
 * Replaces an element's children. The keyboard's focus moves to the new one with the same `data-key`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = focused && parent.contains(focused) && focused.getAttribute("data-key");
  parent.replaceChildren(...nodes(children));
  const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement || heir instanceof SVGElement) heir.focus({ preventScroll: true });
}

/**
 * @param {Child} label
 * @param {(button: HTMLButtonElement) => unknown} press
 * @param {Traits} [traits]
 */
export function button(label, press, traits = {}) {
  const key = typeof label === "string" ? label : null;
  const element = h("button", { type: "button", "data-key": key, ...traits }, label);
  element.addEventListener("click", () => press(element));
  return element;
}

/**
 * A modal sheet, which leaves the page when it is closed.
 * @param {string} title
 * @param {Child[]} children
 */
export function sheet(title, ...children) {
  const dialog = h("dialog", { class: "sheet", "aria-label": title, onclose: () => dialog.remove() });
  const close = button("Close", () => dialog.close(), { class: "quiet" });
  fill(dialog, h("header", {}, h("h2", {}, title), close), ...children);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before a deed that can't be taken back.
 * @param {string} question
 * @param {string} consequence
 * @param {string} deed
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, deed) {
  const agree = button(deed, () => dialog.close("yes"), { class: "primary" });
  const cancel = button("Cancel", () => dialog.close());
  const dialog = sheet(question, h("p", {}, consequence), h("div", { class: "row" }, agree, cancel));
  dialog.classList.add("brief");
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

/** Takes away every sheet and refusal, as when the screen changes hands. */
export function clearOverlays() {
  for (const overlay of document.querySelectorAll("body > dialog, .refusal")) overlay.remove();
}

let pace = 1;
/** @type {Set<Animation>} */
const running = new Set();

/** @param {number} times How much faster than usual animations run from now on. */
export function setPace(times) {
  pace = times;
}

/** Ends the animations that are running, and plays no more until the pace is set again. */
export function skipAnimations() {
  pace = Infinity;
  for (const animation of running) animation.finish();
}

/** Nothing is animated for those who prefer less motion, in a hidden tab, or once it is skipped. */
export function isStill() {
  return pace === Infinity || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @param {Element | null | undefined} element
 * @param {Keyframe[]} frames
 * @param {number} duration
 */
export async function animate(element, frames, duration) {
  if (!element || isStill()) return;
  const animation = element.animate(frames, { duration: duration / pace, easing: "ease-in-out" });
  running.add(animation);
  await animation.finished.catch(() => {});
  running.delete(animation);
}

/** `snake_case` as words. @param {string} name */
export function words(name) {
  const spaced = name.replaceAll("_", " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Traits} traits
 * @param {Child[]} children
 */
function dress(element, traits, children) {
  for (const [name, value] of Object.entries(traits)) {
    if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const key in value) element.style.setProperty(key, value[key]);
    else if (Array.isArray(value)) element.setAttribute(name, value.filter(Boolean).join(" "));
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children.flat(2).flatMap((child) => {
    if (child === null || child === undefined || child === false) return [];
    return [child instanceof Node ? child : String(child)];
  });
}
