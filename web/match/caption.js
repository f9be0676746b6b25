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

  /** @param {Json[]} paragraphs The story's, as they appear, each with the `n` of its line. */
  show(paragraphs) {
    const news = paragraphs.filter(({ n }) => this.#awaited.has(n));
    for (const { n } of news) this.#awaited.delete(n);
    // There is little room, and what units did matters more than whose turn it is.
    const ofUnits = news.filter(({ units }) => units.length);
    /** @type {string[]} */
    const sentences = (ofUnits.length ? ofUnits : news).flatMap((each) => each.sentences);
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
