/** @import { Story } from "web/match/story.js" */
import { iconButton } from "web/match/icons.js";
import { div, fill, h } from "web/shared/dom.js";

/** Holds the story of the seat that is on the screen. */
export class StoryDrawer {
  toggle = iconButton("story", "Story", {
    "aria-expanded": false,
    onclick: () => this.#setOpen(Boolean(this.element.hidden)),
  });
  #body = div("match-drawer-body");
  element = h(
    "aside",
    { class: "match-drawer", hidden: true },
    h(
      "header",
      {},
      h("h2", {}, "The story"),
      iconButton("close", "Close the story", { onclick: () => this.#setOpen(false) }),
    ),
    this.#body,
  );
  /** @type {Story | null} */ #story = null;

  /** @param {Story | null} story */
  show(story) {
    if (story === this.#story) return;
    this.#story = story;
    fill(this.#body, story?.element);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.element.hidden = !isOpen;
    this.toggle.ariaExpanded = String(isOpen);
  }
}
