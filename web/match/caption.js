import { h } from "web/shared/dom.js";

/** Milliseconds that it stays: a moment to notice it, and more for each character. */
const [AT_LEAST, PER_CHARACTER, AT_MOST] = [2500, 40, 8000];

/** The story's newest sentences, which pass over the board while the drawer is closed. */
export class Caption {
  element = h("div", { class: "match-caption", role: "log", "aria-label": "What just happened" });
  /** @type {Set<number>} */ #awaited = new Set();
  #timer = 0;

  /** Only a line that is announced gets a caption, so the story so far has none. @param {number} n */
  announce(n) {
    this.#awaited.add(n);
  }

  /** @param {Json[]} lines The story's, as they appear. */
  show(lines) {
    /** @type {string[]} */
    const sentences = lines.filter(({ n }) => this.#awaited.delete(n)).flatMap((line) => line.sentences);
    if (!sentences.length) return;
    this.element.append(...sentences.map((sentence) => h("p", {}, sentence)));
    clearTimeout(this.#timer);
    const stay = Math.min(AT_MOST, AT_LEAST + PER_CHARACTER * sentences.join(" ").length);
    this.#timer = setTimeout(() => this.clear(), stay);
  }

  clear() {
    this.element.replaceChildren();
  }
}
