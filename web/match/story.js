import { button, fill, h } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";

const MOST_LINES = 400;
const NEAR_THE_END = 40;
/** @type {Record<string, "previousElementSibling" | "nextElementSibling">} */
const STEPS = { ArrowUp: "previousElementSibling", ArrowDown: "nextElementSibling" };

/** One seat's story so far, with a paragraph to an action. Each is held back until the board has shown its line. */
export class Story {
  #list = h("ol", { class: "story" });
  element = h(
    "div",
    { class: "match-story", role: "log", "aria-label": "The story", tabindex: 0 },
    this.#list,
  );
  /** @type {Json[]} */ #pending = [];
  /** @type {Map<string, () => void>} */ #links = new Map();
  /** Finds the links' names in a text. @type {RegExp | null} */ #names = null;
  #lastAdded = -1;
  #shown = -1;
  #highlight;
  #told;

  /** @param {(units: any[]) => void} highlight @param {(lines: Json[]) => void} told Gets the lines as they appear. */
  constructor(highlight, told) {
    this.#highlight = highlight;
    this.#told = told;
    // This is also how it learns that its drawer has opened.
    new ResizeObserver(() => this.#scrollToEnd()).observe(this.element);
    this.element.addEventListener("keydown", (event) => this.#step(event));
  }

  /** @param {Json[]} lines */
  add(lines) {
    for (const line of lines.filter(({ n }) => n > this.#lastAdded)) {
      this.#pending.push(line);
      this.#lastAdded = line.n;
    }
    this.showUpTo(this.#shown);
  }

  /** @param {number} shown */
  showUpTo(shown) {
    this.#shown = shown;
    const due = this.#pending.filter(({ n }) => n <= shown);
    if (!due.length) return;
    this.#pending.splice(0, due.length);
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    this.#list.append(...due.slice(-MOST_LINES).map((line) => this.#paragraph(line)));
    while (this.#list.children.length > MOST_LINES) this.#list.firstChild?.remove();
    if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END) this.#scrollToEnd();
    this.#told(due);
  }

  /** Turns these names into buttons, wherever they stand as whole words. @param {Map<string, () => void>} links */
  setLinks(links) {
    const hasSameNames =
      links.size === this.#links.size && [...links.keys()].every((name) => this.#links.has(name));
    this.#links = links;
    if (hasSameNames) return;
    const longestFirst = [...links.keys()].filter(Boolean).sort((one, other) => other.length - one.length);
    const any = longestFirst.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
    this.#names = any ? new RegExp(`(?<![\\p{L}\\p{N}])(${any})(?![\\p{L}\\p{N}])`, "u") : null;
    for (const paragraph of this.#list.children) fill(paragraph, this.#linked(paragraph.textContent ?? ""));
  }

  /** @param {Json} line */
  #paragraph({ sentences, units = [] }) {
    const paragraph = h("li", { tabindex: -1 }, this.#linked(sentences.join(" ")));
    const [light, unlight] = [() => this.#highlight(units), () => this.#highlight([])];
    /** Tab stops only at the links of the paragraph that has the focus. @param {number} tabIndex */
    const offerLinks = (tabIndex) => {
      for (const link of paragraph.querySelectorAll("button")) link.tabIndex = tabIndex;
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
      button(name, () => this.#links.get(name)?.(), { class: "match-link", tabindex: -1 });
    return parts.map((part, index) => (index % 2 ? link(part) : part));
  }

  /** The arrows move from paragraph to paragraph, beginning with the last. @param {KeyboardEvent} event */
  #step(event) {
    const step = lookUp(STEPS, event.key);
    if (!step) return;
    event.preventDefault();
    event.stopPropagation(); // or the board's cursor would move too
    const from = /** @type {Element} */ (event.target).closest("li");
    const to = from ? from[step] : this.#list.lastElementChild;
    if (to instanceof HTMLElement) to.focus();
  }

  #scrollToEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }
}
