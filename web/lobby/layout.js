// Layout and form helpers for the screens before a match.

/** @import { Child } from "web/shared/dom.js" */
import { button, dimParagraph, h, row } from "web/shared/dom.js";
import { attempt, Refusal } from "web/shared/refusal.js";

const NAME = "tactics.name";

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
 * A form with one button, which is disabled during the request. A refusal is shown beside it.
 * @param {string} label
 * @param {() => Promise<unknown>} submit
 * @param {Child[]} children
 */
export function form(label, submit, ...children) {
  const submitButton = h("button", { class: "primary lobby-submit" }, label);
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    submitButton.disabled = true;
    await attempt(submit, submitButton);
    submitButton.disabled = false;
  };
  // A field inside a closed <details> can't show its validation message.
  const element = h("form", { class: "lobby-form stack", onsubmit }, ...children, submitButton);
  element.addEventListener("invalid", openDetails, { capture: true });
  return element;
}

/** The name that was last played under. */
export function lastUsedName() {
  return localStorage.getItem(NAME) ?? "Player";
}

/** @param {number} [longest] */
export function nameInput(longest) {
  const input = h("input", {
    value: lastUsedName(),
    required: true,
    maxlength: longest,
    autocomplete: "nickname",
  });
  input.addEventListener("input", () => input.value.trim() && localStorage.setItem(NAME, input.value));
  return input;
}

/** @param {string} label @param {HTMLElement} input */
export function field(label, input) {
  return h("label", { class: "field" }, label, input);
}

/** @param {[string | number, string][] | string[][]} choices Values and their texts. @param {unknown} [chosen] */
export function select(choices, chosen) {
  const options = choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("select", {}, options);
}

/** @param {Event} event */
function openDetails({ target }) {
  if (target instanceof Element) target.closest("details")?.setAttribute("open", "");
}
