/** @import { Board, Host } from "../shared/types.js" */
import { battleField } from "../battle/field.js";

/** @param {Host} host @returns {Board} */
export function versusBoard(host) {
  const field = battleField(host);
  return {
    element: field.element,
    async show({ view, facts, playable }) {
      const { battle } = view.position;
      if (battle) await field.show({ battle, facts, playable });
    },
  };
}
