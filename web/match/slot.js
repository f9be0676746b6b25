/** @import { Child } from "web/shared/dom.js" */
import { fill } from "web/shared/dom.js";

/** An element that is filled only when what it shows has changed, so that no click or focus is lost. */
export class Slot {
  /** @type {string | undefined} */ #key;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /** Returns whether it was filled. @param {unknown} about Compared as JSON. @param {() => Child[]} make */
  show(about, make) {
    const key = JSON.stringify(about ?? null);
    if (key === this.#key) return false;
    this.#key = key;
    fill(this.element, ...make());
    return true;
  }
}
