import { h } from "web/shared/dom.js";

const MOST_LINES = 400;
const NEAR_THE_END = 40;

/** One seat's story so far. A sentence is held back until the board has shown its line. */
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

  constructor() {
    // The result notice shrinks it, which would push the last lines out of sight.
    new ResizeObserver(() => this.scrollToEnd()).observe(this.element);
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
    this.#list.append(...due.slice(-MOST_LINES).map(({ sentences }) => h("li", {}, sentences.join("\n"))));
    while (this.#list.children.length > MOST_LINES) this.#list.firstChild?.remove();
    if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END) this.scrollToEnd();
  }

  scrollToEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }
}
