// Says what is wrong with a field, below that field.

import { h } from "web/shared/dom.js";
import { Refusal } from "web/shared/refusal.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Input */

let errorCount = 0;

/** The error stays until the form is edited or sent again. @param {Input} input @param {string} message */
function showFieldError(input, message) {
  const error = h("p", { class: "lobby-error", role: "alert", id: `error-${++errorCount}` }, message);
  const label = input.closest("label");
  (label ?? input).after(error);
  input.ariaInvalid = "true";
  input.setAttribute("aria-errormessage", error.id);
  input.closest("details")?.setAttribute("open", "");
  input.focus();
  error.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLFormElement} form */
export function clearFieldErrors(form) {
  for (const error of form.querySelectorAll(".lobby-error")) error.remove();
  for (const input of form.querySelectorAll("[aria-invalid]"))
    for (const name of ["aria-invalid", "aria-errormessage"]) input.removeAttribute(name);
}

/** Shows the first thing that the browser finds wrong, and returns whether all is well. @param {HTMLFormElement} form */
export function checkFields(form) {
  const input = form.querySelector("input:invalid");
  if (input instanceof HTMLInputElement) showFieldError(input, faultOf(input));
  return !input;
}

/**
 * Runs `work`. A refusal that is about one of the form's fields is shown below it, and any other is thrown on.
 * @param {HTMLFormElement | null} form
 * @param {() => Promise<unknown>} work
 */
export async function withFieldErrors(form, work) {
  try {
    await work();
  } catch (error) {
    if (!(form && error instanceof Refusal && showRefusalAtField(form, error))) throw error;
  }
}

/** Returns whether the form has that field. @param {HTMLFormElement} form @param {Refusal} refusal */
function showRefusalAtField(form, refusal) {
  const [, option, fault] = /^Options: (\w+)\S*: (.+)$/s.exec(refusal.message) ?? [];
  const selector = option ? `[data-option="${option}"]` : isAboutName(refusal) && "[data-name]";
  const shown = [...(selector ? form.querySelectorAll(selector) : [])].filter(
    (it) => !it.closest("[hidden]"),
  );
  if (shown.length !== 1) return false; // of several names, the server doesn't say which it means
  clearFieldErrors(form);
  const message = fault ? fault.charAt(0).toUpperCase() + fault.slice(1) : refusal.message;
  showFieldError(/** @type {Input} */ (shown[0]), message);
  return true;
}

/** @param {{code: string}} refusal */
export function isAboutName({ code }) {
  return ["name_needed", "name_too_long", "bad_name", "name_taken"].includes(code);
}

/** @param {HTMLInputElement} input */
function faultOf({ validity, validationMessage, min, max, step }) {
  if (validity.customError) return validationMessage;
  if (validity.badInput) return "Type a number.";
  if (validity.valueMissing) return "Fill this in.";
  if (validity.rangeUnderflow) return `Choose ${Number(min).toLocaleString("en")} or more.`;
  if (validity.rangeOverflow) return `Choose ${Number(max).toLocaleString("en")} or less.`;
  if (validity.stepMismatch) return step === "1" ? "Choose a whole number." : `Choose a multiple of ${step}.`;
  return validationMessage;
}
