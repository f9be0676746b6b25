// Building elements. Text is only ever set as text, so no name can become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, any>} Attributes Also `on...` listeners, and `style` as an object. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} name
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(name, attributes = {}, ...children) {
  return configure(document.createElement(name), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} name
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(name, attributes = {}, ...children) {
  return configure(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/** @typedef {(className: string, ...children: Child[]) => HTMLElement} WithClass */
/** @typedef {(...children: Child[]) => HTMLElement} Styled */

/** @type {WithClass} */
export const div = (className, ...children) => h("div", { class: className }, ...children);
/** @type {WithClass} */
export const span = (className, ...children) => h("span", { class: className }, ...children);
/** @type {Styled} */
export const row = (...children) => div("row", ...children);
/** @type {Styled} */
export const dimParagraph = (...children) => h("p", { class: "dim" }, ...children);

/** A tag for each label that is set. @param {Leaf[]} labels */
export function tags(...labels) {
  return labels.filter(Boolean).map((label) => span("tag", label));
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
  const successor = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement || successor instanceof SVGElement)
    successor.focus({ preventScroll: true });
}

/**
 * @param {Child} label
 * @param {(button: HTMLButtonElement) => unknown} press
 * @param {Attributes} [attributes]
 */
export function button(label, press, attributes = {}) {
  const key = typeof label === "string" ? label : null;
  const element = h("button", { type: "button", "data-key": key, ...attributes }, label);
  element.addEventListener("click", () => press(element));
  return element;
}

/**
 * Opens a modal dialog, which is removed when it closes.
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  const dialog = h("dialog", { class: "dialog panel", "aria-label": title, onclose: () => dialog.remove() });
  const close = button("Close", () => dialog.close(), { class: "quiet" });
  fill(dialog, h("header", {}, h("h2", {}, title), close), ...children);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before doing something that can't be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {string} confirmLabel
 * @returns {Promise<boolean>}
 */
export function askToConfirm(question, consequence, confirmLabel) {
  const agree = button(confirmLabel, () => dialog.close("yes"), { class: "primary" });
  const cancel = button("Cancel", () => dialog.close());
  const dialog = openDialog(question, h("p", {}, consequence), row(agree, cancel));
  dialog.classList.add("brief");
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

/** Removes every dialog and refusal, as when the screen passes to another player. */
export function clearOverlays() {
  for (const overlay of document.querySelectorAll("body > dialog, .refusal")) {
    if (overlay instanceof HTMLDialogElement) overlay.close(); // so that whoever waits for its answer gets one
    overlay.remove();
  }
}

/** `snake_case` as words. @param {string} name */
export function humanize(name) {
  const spaced = name.replaceAll("_", " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function configure(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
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
