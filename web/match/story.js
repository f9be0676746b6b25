import { h } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";
import { StoryText } from "web/shared/story-text.js";

const MOST_PARAGRAPHS = 400;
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
  #lastAdded = -1;
  #shown = -1;
  #text;
  #told;

  /** @param {(units: any[]) => void} highlight @param {(paragraphs: Json[]) => void} told Gets them as they appear. */
  constructor(highlight, told) {
    this.#text = new StoryText(highlight);
    this.#told = told;
    // This is also how it learns that its drawer has opened.
    new ResizeObserver(() => this.#scrollToEnd()).observe(this.element);
    this.element.addEventListener("keydown", (event) => this.#step(event));
  }

  /** @param {Json[]} lines */
  add(lines) {
    for (const line of lines.filter(({ n }) => n > this.#lastAdded)) {
      this.#pending.push(
        ...(line.paragraphs ?? [line]).map((/** @type {Json} */ each) => ({ ...each, n: line.n })),
      );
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
    const latest = due.slice(-MOST_PARAGRAPHS);
    this.#list.append(...latest.map(({ sentences, units }) => this.#text.paragraph(sentences, units)));
    while (this.#list.children.length > MOST_PARAGRAPHS) this.#list.firstChild?.remove();
    if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END) this.#scrollToEnd();
    this.#told(due);
  }

  /** @param {Map<string, () => void>} links */
  setLinks(links) {
    this.#text.setLinks(links, this.#list);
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
