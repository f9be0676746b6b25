// What a game's board and whatever holds it, the live table or the replay viewer, know of each other.

/** @typedef {Record<string, any>} Json */

/**
 * @typedef {object} Host
 * @property {string} seat Whose eyes: a seat, or "watcher".
 * @property {boolean} live False in the viewer, which can answer only `cards` and `guide`, and may not those.
 * @property {(question: Json) => Promise<Json>} ask Rejects with a `Refusal`.
 * @property {() => Promise<Json[]>} actions The seat's legal actions.
 * @property {(action: Json, where?: Element | null) => Promise<boolean>} act Gives whether it was accepted,
 *   once the board has shown what followed. A refusal is shown beside `where`.
 * @property {() => Promise<void>} save Downloads a save.
 */

/**
 * @typedef {object} Moment
 * @property {Json} view
 * @property {Json[]} facts What led from the last view shown to this one. Empty after a jump.
 * @property {boolean} playable Whether the person may act on it now.
 */

/**
 * @typedef {object} Board
 * @property {HTMLElement} element
 * @property {(moment: Moment) => Promise<void>} show Animates the facts and draws the view. Calls never overlap.
 */

/** @typedef {(host: Host) => Board} MakeBoard */

export {};
