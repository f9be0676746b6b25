/** @import { Board, Host } from "../shared/types.js" */
import { battleField } from "../battle/field.js";

/** @param {Host} host @returns {Board} */
export function climbBoard(host) {
  const field = battleField(host);
  return {
    element: field.element,
    async show({ view, facts, playable }) {
      const { battle, chests, phase, start_tiles } = view.position;
      /** @type {import("../battle/field.js").Placing} */
      const placing = {
        tiles: () => start_tiles,
        place: (unit, to, where) => host.act({ do: "place", unit, to }, where),
      };
      if (battle)
        await field.show({
          battle,
          facts,
          playable,
          chests,
          placing: phase === "prepare" ? placing : undefined,
        });
    },
  };
}
