/** @import { MakeBoard } from "./types.js" */
import { climbBoard } from "../climb/board.js";
import { sigilBoard } from "../sigil/board.js";
import { versusBoard } from "../versus/board.js";

/** All at once, for the viewer, which can fetch nothing. @type {Record<string, MakeBoard>} */
export const BOARDS = { sigil: sigilBoard, versus: versusBoard, climb: climbBoard };
