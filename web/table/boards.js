/** @import { MakeBoard } from "../shared/types.js" */

/** Each is fetched only for its own table, since the boards are most of the page. @type {Record<string, () => Promise<MakeBoard>>} */
export const LOAD_BOARD = {
  sigil: async () => (await import("../sigil/board.js")).sigilBoard,
  versus: async () => (await import("../versus/board.js")).versusBoard,
  climb: async () => (await import("../climb/board.js")).climbBoard,
};
