// The paragraphs of a story, in a live match and in the viewer.

import { button, fill, h } from "web/shared/dom.js";

/** Makes paragraphs that light their units on the board, and in which the names that the board knows are buttons. */
export class StoryText {
  /** @type {Map<string, () => void>} */ #links = new Map();
  /** Finds the links' names in a text. @type {RegExp | null} */ #names = null;
  #highlight;

  /** @param {(units: any[]) => void} highlight */
  constructor(highlight) {
    this.#highlight = highlight;
  }

  /**
   * Turns these names into buttons, wherever they stand as whole words.
   * @param {Map<string, () => void>} links
   * @param {Element} within What holds the paragraphs that have been made so far.
   */
  setLinks(links, within) {
    const hasSameNames =
      links.size === this.#links.size && [...links.keys()].every((name) => this.#links.has(name));
    this.#links = links;
    if (hasSameNames) return;
    const longestFirst = [...links.keys()].filter(Boolean).sort((one, other) => other.length - one.length);
    const any = longestFirst.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
    this.#names = any ? new RegExp(`(?<![\\p{L}\\p{N}])(${any})(?![\\p{L}\\p{N}])`, "u") : null;
    for (const text of within.querySelectorAll(".story-text"))
      fill(text, this.#linked(text.textContent ?? ""));
  }

  /** @param {string[]} sentences @param {any[]} [units] */
  paragraph(sentences, units = []) {
    const text = h("span", { class: "story-text" }, this.#linked(sentences.join(" ")));
    const paragraph = h("li", { tabindex: -1 }, text);
    const [light, unlight] = [() => this.#highlight(units), () => this.#highlight([])];
    /** Tab stops only at the links of the paragraph that has the focus. @param {number} tabIndex */
    const offerLinks = (tabIndex) => {
      for (const link of text.querySelectorAll("button")) link.tabIndex = tabIndex;
    };
    paragraph.addEventListener("mouseenter", light);
    paragraph.addEventListener("mouseleave", unlight);
    paragraph.addEventListener("focusin", () => {
      light();
      offerLinks(0);
    });
    paragraph.addEventListener("focusout", () => {
      unlight();
      offerLinks(-1);
    });
    return paragraph;
  }

  /** @param {string} text */
  #linked(text) {
    const parts = this.#names ? text.split(this.#names) : [text];
    const link = (/** @type {string} */ name) =>
      button(name, () => this.#links.get(name)?.(), { class: "story-link", tabindex: -1 });
    return parts.map((part, index) => (index % 2 ? link(part) : part));
  }
}
