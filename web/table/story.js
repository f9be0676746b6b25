/** @import { Json } from "../shared/types.js" */
import { h } from "../shared/dom.js";

const MOST_LINES = 400;
const NEAR_THE_END = 40;

/** One seat's running story. It never tells what the board has yet to show. */
export class Story {
  #list = h("ol", { class: "story" });
  element = h(
    "div",
    { class: "table-story", role: "log", "aria-label": "The story", tabindex: 0 },
    this.#list,
  );
  /** @type {Json[]} */ #untold = [];
  #heard = -1;
  #shown = -1;

  constructor() {
    // The result's notice takes some of its room, just as the last lines matter most.
    new ResizeObserver(() => this.scrollToEnd()).observe(this.element);
  }

  /** @param {Json[]} lines */
  hear(lines) {
    for (const line of lines.filter(({ n }) => n > this.#heard)) {
      this.#untold.push(line);
      this.#heard = line.n;
    }
    this.tellUpTo(this.#shown);
  }

  /** @param {number} shown */
  tellUpTo(shown) {
    this.#shown = shown;
    const due = this.#untold.filter(({ n }) => n <= shown);
    if (!due.length) return;
    this.#untold.splice(0, due.length);
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    this.#list.append(...due.slice(-MOST_LINES).map(({ sentences }) => h("li", {}, sentences.join("\n"))));
    while (this.#list.children.length > MOST_LINES) this.#list.firstChild?.remove();
    if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END) this.scrollToEnd();
  }

  scrollToEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }
}
