/**
 * @typedef {object} Choice
 * @property {Json} action
 * @property {Json[]} facts What an attack or a cast would give.
 */

/**
 * @typedef {object} Offer What the server says can be done now.
 * @property {Choice[]} choices
 * @property {Record<string, string>} barred Why a card can't be played, or a hero picked.
 */

/** @typedef {"draft" | "activate" | "turn" | "aim" | "step" | "wait" | "over"} Phase */

/**
 * @typedef {object} Scene Everything that is drawn.
 * @property {Json} view
 * @property {Json} position
 * @property {string} seat
 * @property {Record<string, string>} names The players', by side.
 * @property {Phase} phase
 * @property {Json | null} reference The answer to `cards`, which the viewer may not have.
 * @property {Offer} offer
 * @property {string | null} active The unit whose turn it is, or that is being tried out for it.
 * @property {string | null} card The one being aimed.
 */

/**
 * @typedef {object} Intents What the person can ask of the board.
 * @property {(action: Json, where?: Element | null) => void} play
 * @property {(card: string | null) => void} aim
 * @property {(tile: Tile | null) => void} point Shows what is on a tile, and what choosing it would do.
 * @property {() => boolean} isByTouch Whether the last press was a finger's or a pen's, which can't hover first.
 */

export {};
