// The board of a game that has none of its own: its drawing or its position, and its legal actions.

import { ActionControls } from "web/generic-board/actions.js";
import { drawingElement } from "web/generic-board/drawing.js";
import { positionElement } from "web/generic-board/position.js";
import { div, fill, h } from "web/shared/dom.js";
import { Refusal } from "web/shared/refusal.js";

/** @param {Host} host @returns {Board} */
export function createBoard(host) {
  const picture = h("section", { class: "generic-picture", "aria-label": "The board", hidden: true });
  const position = h("section", { "aria-label": "The position" });
  const summary = h("summary", { hidden: true }, "The position in detail");
  const details = h("details", { class: "generic-details", open: true }, summary, position);
  const table = h("div", { class: "generic-table", tabindex: 0 }, picture, details);
  const controls = new ActionControls(host);
  return {
    element: div("generic", div("generic-layout", table, controls.element)),
    async show({ view, playable }) {
      if (!playable) controls.show(null);
      const [drawing, actions] = await Promise.all([
        host.drawing().catch(ignoreRefusal),
        playable ? host.actions().catch(ignoreRefusal) : null,
      ]);
      if (picture.hidden === Boolean(drawing)) details.open = !drawing; // otherwise it is the player's choice
      picture.hidden = !drawing;
      summary.hidden = !drawing;
      fill(picture, drawing && drawingElement(drawing));
      fill(position, positionElement(view.position, host));
      controls.show(actions);
    },
  };
}

/** The position can be shown without a drawing, and the screen tells of a connection that has ended. @param {unknown} error */
function ignoreRefusal(error) {
  if (error instanceof Refusal) return null;
  throw error;
}
