// Layout and form helpers for the screens before a match.

/** @import { Child } from "web/shared/dom.js" */
import { checkFields, clearFieldErrors, isAboutName, withFieldErrors } from "web/lobby/field-errors.js";
import { button, dimParagraph, div, h, row } from "web/shared/dom.js";
import { attempt, Refusal } from "web/shared/refusal.js";

const NAME = "tactics.name";

/** A name that has been typed and not yet sent. It lasts from screen to screen, but is not stored. */
let typedName = "";

/** @param {Child[]} children */
export function screen(...children) {
  const title = h("h1", {}, homeLink("tactics", { href: "#new" }));
  const tagline = dimParagraph("Turn-based games, and a referee whose every word can be checked.");
  return h("main", { class: "lobby" }, h("header", { class: "row" }, title, tagline), ...children);
}

/** @param {string} label @param {Json} attributes */
export function homeLink(label, attributes) {
  return h("a", { class: "home-link", ...attributes }, h("img", { src: "page/icon.svg", alt: "" }), label);
}

/** @param {Game} game @param {Child} heading @param {Child[]} children */
export function matchCard({ art }, heading, ...children) {
  return h("section", { class: "lobby-card panel", tabindex: -1 }, art(), h("h2", {}, heading), ...children);
}

/** @param {string} title @param {Child[]} children */
export function panel(title, ...children) {
  return h("section", { class: "panel stack" }, h("h2", {}, title), ...children);
}

/** A screen of one narrow panel. @type {typeof panel} */
export function narrowScreen(title, ...children) {
  const element = panel(title, ...children);
  element.classList.add("lobby-narrow");
  return screen(element);
}

/** @param {Error} error */
export function errorScreen(error) {
  if (!(error instanceof Refusal)) reportError(error);
  return narrowScreen(
    "That can't be opened",
    h("p", { role: "alert" }, error.message),
    row(button("Try again", reloadScreen), h("a", { href: "#new" }, "Go to the lobby")),
  );
}

/** Draws the current route again. */
export function reloadScreen() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * A form with one button, which is disabled during the request. A refusal is shown below the field that it is
 * about, or else beside the button. The player's name is stored only once the server has taken it.
 * @param {string} label
 * @param {() => Promise<unknown>} submit
 * @param {Child[]} children
 */
export function form(label, submit, ...children) {
  const submitButton = h("button", { class: "primary lobby-submit" }, label);
  const send = async () => {
    const name = element.querySelector("[data-name=own]");
    try {
      await submit();
      if (name instanceof HTMLInputElement) localStorage.setItem(NAME, name.value);
    } catch (error) {
      if (error instanceof Refusal && isAboutName(error)) typedName = "";
      throw error;
    }
  };
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    clearFieldErrors(element);
    if (!checkFields(element)) return;
    submitButton.disabled = true;
    await attempt(() => withFieldErrors(element, send), submitButton);
    submitButton.disabled = false;
  };
  const attributes = { class: "lobby-form stack", novalidate: true, onsubmit };
  const element = h("form", attributes, ...children, submitButton);
  element.addEventListener("input", () => clearFieldErrors(element), { capture: true });
  return element;
}

/** The name that was last typed or played under. */
export function lastUsedName() {
  return typedName || (localStorage.getItem(NAME) ?? "Player");
}

/** @param {number} [longest] */
export function nameInput(longest) {
  const input = h("input", {
    value: lastUsedName(),
    required: true,
    maxlength: longest,
    autocomplete: "nickname",
    "data-name": "own",
  });
  input.addEventListener("input", () => {
    typedName = input.value.trim() && input.value;
  });
  return input;
}

/** @param {string} label @param {HTMLElement} input @param {Child[]} notes */
export function field(label, input, ...notes) {
  // The wrapper has room for a hint or an error, which inside the label would join the field's name.
  return div("lobby-field", h("label", { class: "field" }, label, input), ...notes);
}

/** @param {[string | number, string][] | string[][]} choices Values and their texts. @param {unknown} [chosen] */
export function select(choices, chosen) {
  const options = choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("select", {}, options);
}
