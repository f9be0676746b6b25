// A seat's legal actions as controls. Whatever is chosen, only a listed action can be sent.

import { inWords, keysOf } from "web/generic-board/values.js";
import { button, dimParagraph, div, fill, h, humanize, row } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";

const MOST_BUTTONS = 12;

export class ActionControls {
  element = h("section", {
    class: "generic-actions panel stack",
    "aria-label": "Your actions",
    tabindex: -1,
  });
  /** The value last chosen for each field. It outlasts other seats' actions. @type {Map<string, string>} */
  #chosen = new Map();
  #listed = "";
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.element.hidden = !host.live || !host.seats.includes(host.seat);
  }

  /** Controls are left alone while the list is the same, so that an open select stays open. @param {Json[] | null} actions */
  show(actions) {
    const listed = JSON.stringify(actions);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const offered = actions?.filter((action) => action.do !== "concede") ?? []; // the screen has that button
    const hadFocus = this.element.contains(document.activeElement);
    if (!actions) this.#chosen.clear();
    this.element.classList.toggle("generic-idle", !offered.length);
    fill(
      this.element,
      offered.length ? this.#controls(offered) : dimParagraph("You have nothing to choose."),
    );
    // Tab then leads to the next turn's first control, and not to the top of the page.
    if (hadFocus && !this.element.contains(document.activeElement))
      this.element.focus({ preventScroll: true });
  }

  /** @param {Json[]} actions */
  #controls(actions) {
    const buttonsFor = (/** @type {Json[]} */ some) => some.map((action) => this.#button(action));
    if (actions.length <= MOST_BUTTONS) return row(buttonsFor(actions));
    const kinds = [...groupBy(actions, "do").values()];
    const single = kinds.filter((kind) => kind.length === 1).flat();
    if (single.length > MOST_BUTTONS) return this.#picker(actions);
    return row(this.#picker(kinds.filter((kind) => kind.length > 1).flat()), buttonsFor(single));
  }

  /** @param {Json} action @param {Json} [attributes] */
  #button(action, attributes) {
    return button(describe(action), (pressed) => this.#host.act(action, pressed), attributes);
  }

  /**
   * A select for the first field that is not yet chosen, then the same for the actions that this leaves.
   * @param {Json[]} actions
   * @param {string[]} [chosenFields]
   * @returns {HTMLElement}
   */
  #picker(actions, chosenFields = []) {
    const field = ["do", ...keysOf(actions)].find((key) => !chosenFields.includes(key));
    if (field === undefined) return this.#button(actions[0], { class: "primary", "data-key": "send" });
    const groups = groupBy(actions, field);
    const rest = div("generic-picker");
    const showRest = (/** @type {string} */ value) =>
      fill(rest, this.#picker(groups.get(value) ?? [], [...chosenFields, field]));
    const values = [...groups.keys()];
    if (field === "do" && values.length === 1) return this.#picker(actions, [field]);
    if (values.every((value) => /^-?\d+$/.test(value))) values.sort((a, b) => Number(a) - Number(b));
    const options = values.map((value) => {
      const words = inWords(lookUp(groups.get(value)?.[0], field));
      const selected = value === this.#chosen.get(field);
      return h("option", { value, selected }, field === "do" ? humanize(words) : words);
    });
    const select = h("select", { "data-key": `field ${field}` }, options);
    select.addEventListener("change", () => {
      this.#chosen.set(field, select.value);
      showRest(select.value);
    });
    showRest(select.value);
    const label = h("label", { class: "field" }, field === "do" ? "Action" : humanize(field), select);
    return div("generic-picker", label, rest);
  }
}

/** By the JSON of a field's value, which is empty for an action that lacks it. @param {Json[]} actions @param {string} field */
function groupBy(actions, field) {
  return Map.groupBy(actions, (action) => JSON.stringify(lookUp(action, field)) ?? "");
}

/** "Pass", "Take 2" or "Bid: count 2, face 5". @param {Json} action */
function describe({ do: kind, ...details }) {
  const values = Object.values(details);
  if (!values.length) return humanize(kind);
  const isPlain = values.length === 1 && values[0] !== null && typeof values[0] !== "boolean";
  return isPlain ? `${humanize(kind)} ${inWords(values[0])}` : `${humanize(kind)}: ${inWords(details)}`;
}
