// The interface between the page's core and a game. This file is not a module, so its types are global.

/** @typedef {Record<string, any>} Json */
/** @typedef {number[]} Tile */
/** @typedef {import("web/client/storage.js").StoredMatch} StoredMatch */

/**
 * @typedef {object} Game The default export of `games/NAME/game.js`. The viewer loads it too, so it may import
 *   `client/` and `lobby/` only lazily.
 * @property {string} title
 * @property {string} pitch One sentence for its lobby card.
 * @property {number} order Its position in the lobby, lowest first.
 * @property {() => SVGElement} art
 * @property {string[]} styles Its stylesheets, under `web/`, without `.css`, in cascade order.
 * @property {() => Promise<{createBoard: CreateBoard}>} board
 * @property {Record<string, OptionLabel>} [options]
 * @property {Record<string, string>} [endings] A sentence for each result reason, true for winner and loser.
 * @property {string} [turnEndFact] After this fact, the rest of a seat's own line can be skipped.
 * @property {(view: Json) => boolean} [hasNoSecrets] Whether two players at one screen may both see this view.
 * @property {(view: Json) => boolean} [isInSetup] Whether the setup clock is the one that runs.
 * @property {(catalog: Json) => Promise<HTMLElement[]>} [lobbyPanels] Shown below the form for a new match.
 * @property {Record<string, () => Promise<HTMLElement>>} [screens] Extra screens, each opened by `#KEY`.
 * @property {(stored: StoredMatch) => string | undefined} [describeMatch] A detail for the list of matches.
 * @property {(stored: StoredMatch) => HTMLElement | undefined} [afterMatch] Replaces the rematch button.
 */

/**
 * @typedef {object} OptionLabel How a match option is worded. Its default and its checks are the server's.
 * @property {string} label
 * @property {[string | number, string][]} [choices]
 * @property {string} [blank] What an empty field means.
 * @property {string} [hint]
 */

/**
 * @typedef {object} Host What a board can ask of the match screen or the viewer that holds it.
 * @property {string} seat Whose view is shown: a seat, or "watcher".
 * @property {boolean} live False in the viewer, which can answer at most the plug-in's `static_questions`.
 * @property {(question: Json) => Promise<Json>} ask Rejects with a `Refusal`.
 * @property {() => Promise<Json[]>} actions The seat's legal actions.
 * @property {(action: Json, where?: Element | null) => Promise<boolean>} act Resolves to whether it was
 *   accepted, once the board has shown what followed. A refusal is shown beside `where`.
 * @property {() => Promise<void>} save Downloads a save.
 */

/**
 * @typedef {object} BoardUpdate
 * @property {Json} view
 * @property {Json[]} facts What led from the last view shown to this one. Empty after a jump.
 * @property {boolean} playable Whether the player may act on it now.
 */

/**
 * @typedef {object} Board
 * @property {HTMLElement} element
 * @property {(update: BoardUpdate) => Promise<void>} show Animates the facts and draws the view. Calls never overlap.
 */

/** @typedef {(host: Host) => Board} CreateBoard */
