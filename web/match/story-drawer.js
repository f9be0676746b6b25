/** @import { Story } from "web/match/story.js" */
import { prefers, setPreference } from "web/client/preferences.js";
import { closeButton, toolButton } from "web/match/icons.js";
import { div, fill, h } from "web/shared/dom.js";

/** Holds the story of the seat that is on the screen. */
export class StoryDrawer {
  toggle = toolButton("story", "Story", { onclick: () => this.#choose(Boolean(this.element.hidden)) });
  #body = div("match-drawer-body");
  element = h(
    "aside",
    { class: "match-drawer" },
    h(
      "header",
      {},
      h("h2", {}, "The story"),
      closeButton("Close the story", () => this.#choose(false)),
    ),
    this.#body,
  );
  /** @type {Story | null} */ #story = null;

  constructor() {
    this.#setOpen(prefers("story"));
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation(); // or the board would go back a step too
      this.#choose(false);
    });
  }

  /** @param {Story | null} story */
  show(story) {
    if (story === this.#story) return;
    this.#story = story;
    fill(this.#body, story?.element);
  }

  /** @param {boolean} isOpen */
  #choose(isOpen) {
    setPreference("story", isOpen);
    this.#setOpen(isOpen);
    (isOpen ? this.#story?.element : this.toggle)?.focus();
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.element.hidden = !isOpen;
    this.toggle.ariaExpanded = String(isOpen);
  }
}
