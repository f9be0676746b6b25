import { iconButton } from "web/match/icons.js";
import { div, h } from "web/shared/dom.js";

/** The bar's menu. As a popover, it is closed by Escape or a press elsewhere. */
export class Menu {
  items = div("match-menu-items");
  #popover = h("div", { id: "match-menu", class: "match-menu panel", popover: "auto" }, this.items);
  element = h("div", {}, iconButton("menu", "Menu", { popovertarget: "match-menu" }), this.#popover);

  constructor() {
    // First, so that a dialog which the item opens gives the focus back to the menu's button.
    this.items.addEventListener("click", () => this.#popover.hidePopover(), { capture: true });
  }
}
