/** @import { Attributes } from "web/shared/dom.js" */
import { button, h } from "web/shared/dom.js";

export class Refusal extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

const SHOWN_FOR = 5000;
const MARGIN = 8;

/**
 * Shows a sentence beside the place that it is about, until the next click.
 * @param {string} message
 * @param {DOMRect} [place]
 */
export function showRefusal(message, place) {
  document.querySelector(".refusal")?.remove();
  const bubble = h("div", { class: "refusal", role: "alert", popover: "manual" }, message);
  (document.querySelector("dialog[open]") ?? document.body).append(bubble);
  bubble.showPopover();
  const { width, height } = bubble.getBoundingClientRect();
  const middle = place ? place.left + place.width / 2 : innerWidth / 2;
  const above = (place ? place.top : innerHeight / 3) - height - MARGIN;
  bubble.style.left = `${Math.max(MARGIN, Math.min(innerWidth - width - MARGIN, middle - width / 2))}px`;
  bubble.style.top = `${above > 0 ? above : (place?.bottom ?? 0) + MARGIN}px`;
  setTimeout(() => bubble.remove(), SHOWN_FOR);
  addEventListener("click", () => bubble.remove(), { once: true, capture: true });
}

/**
 * Runs `work`, and returns whether it succeeded. If it was refused, that is shown beside `where`.
 * @param {() => unknown} work
 * @param {Element | null} [where]
 */
export async function attempt(work, where) {
  const place = where?.getBoundingClientRect(); // now, since a redrawing may take the element away
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(error.message, place);
    return false;
  }
}

/**
 * A button that ignores clicks while its work runs, and shows a refusal beside itself.
 * @param {string} label
 * @param {(button: HTMLButtonElement) => unknown} work
 * @param {Attributes} [attributes]
 */
export function asyncButton(label, work, attributes) {
  const element = button(label, press, attributes);
  async function press() {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    await attempt(() => work(element), element).finally(() => element.removeAttribute("aria-busy"));
  }
  return element;
}
