/** @import { Board, Host } from "./types.js" */
import { climbBoard } from "../climb/board.js";
import { sigilBoard } from "../sigil/board.js";
import { versusBoard } from "../versus/board.js";

/** @type {Record<string, (host: Host) => Board>} */
export const BOARDS = { sigil: sigilBoard, versus: versusBoard, climb: climbBoard };
