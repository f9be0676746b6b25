// What the screens before the table share.

/** @import { Child } from "../shared/dom.js" */
/** @import { Json } from "../shared/types.js" */
import { button, h } from "../shared/dom.js";
import { attempt, Refusal } from "../shared/refusal.js";
import { gameArt } from "./art.js";

const NAME = "tactics.name";

/** @param {Child[]} children */
export function screen(...children) {
  const crest = h("img", { src: "page/icon.svg", alt: "" });
  const title = h("h1", {}, h("a", { class: "lobby-title", href: "#new" }, crest, "tactics"));
  const motto = h("p", { class: "dim" }, "Three games, and a referee whose every word can be checked.");
  return h("main", { class: "lobby" }, h("header", {}, title, motto), ...children);
}

/** @param {Json} terms @param {Child} heading @param {Child[]} children */
export function card({ game }, heading, ...children) {
  return h(
    "section",
    { class: "lobby-card panel", tabindex: -1 },
    gameArt(game),
    h("h2", {}, heading),
    ...children,
  );
}

/** @param {Error} error */
export function troubleScreen(error) {
  if (!(error instanceof Refusal)) reportError(error);
  return screen(
    h(
      "section",
      { class: "lobby-narrow panel stack" },
      h("h2", {}, "That can't be opened"),
      h("p", { role: "alert" }, error.message),
      h("div", { class: "row" }, button("Try again", revisit), h("a", { href: "#new" }, "Go to the lobby")),
    ),
  );
}

/** Draws the present address afresh. */
export function revisit() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * A form with one button, which rests while its work is under way and has any refusal shown beside it.
 * @param {string} label
 * @param {() => Promise<unknown>} submit
 * @param {Child[]} children
 */
export function form(label, submit, ...children) {
  const go = h("button", { class: "primary lobby-go" }, label);
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    go.disabled = true;
    await attempt(submit, go);
    go.disabled = false;
  };
  // A field that is folded away can't show what is wrong with it.
  const element = h("form", { class: "lobby-form", onsubmit }, ...children, go);
  element.addEventListener("invalid", ({ target }) => unfold(target), { capture: true });
  return element;
}

/** The name that was last played under. */
export function usualName() {
  return localStorage.getItem(NAME) ?? "Player";
}

/** @param {number} [longest] */
export function nameInput(longest) {
  const input = h("input", {
    value: usualName(),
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

/** @param {EventTarget | null} input */
function unfold(input) {
  if (input instanceof Element) input.closest("details")?.setAttribute("open", "");
}
