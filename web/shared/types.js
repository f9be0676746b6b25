// The interface between the page's core and a game. This file is not a module, so its types are global.

/** @typedef {Record<string, any>} Json */
/** @typedef {number[]} Tile */
/** @typedef {import("web/client/storage.js").StoredMatch} StoredMatch */

/**
 * @typedef {object} GameListing What the server, or the viewer's file, says of a game.
 * @property {string} name
 * @property {string} title
 * @property {string} pitch One sentence for its lobby card.
 * @property {string | null} [board] Its own board's module, under `web/`.
 * @property {boolean} [isPlugin] Whether it comes from another package.
 * @property {string | null} [fault] Why one of its files can't be used.
 */

/** @typedef {GameListing & GameExtras & Required<Pick<GameExtras, "order" | "art" | "styles" | "hasNoSecrets">>} Game */

/**
 * @typedef {object} GameExtras The default export of a game's `game.js`, if it has one. The viewer loads it too,
 *   so it may import `client/` and `lobby/` only lazily.
 * @property {number} [order] Its position in the lobby, lowest first.
 * @property {() => SVGElement} [art]
 * @property {string[]} [styles] Its stylesheets, under `web/`, without `.css`, in cascade order.
 * @property {string} [setupTask] What players do while the setup clock runs. It follows "Time to".
 * @property {Record<string, OptionLabel>} [options]
 * @property {Record<string, string>} [endings] A sentence for each result reason, true for winner and loser.
 * @property {string} [turnEndFact] After this fact, the rest of a seat's own line can be skipped.
 * @property {(view: Json) => boolean} [hasNoSecrets] Whether all the players at one screen may see this view.
 * @property {(view: Json) => boolean} [isInSetup] Whether the setup clock is the one that runs.
 * @property {(catalog: Json) => Promise<HTMLElement[]>} [lobbyPanels] Shown below the form for a new match.
 * @property {Record<string, () => Promise<HTMLElement>>} [screens] Extra screens, each opened by `#KEY`.
 * @property {(stored: StoredMatch) => string | undefined} [describeMatch] A detail for the list of matches.
 * @property {(stored: StoredMatch) => HTMLElement | undefined} [afterMatch] Replaces the rematch button.
 * @property {(view: Json, seat: string) => [string, string | number][]} [summary] Labels and values for the ending.
 * @property {(view: Json) => Json} [progress] A small object, kept as `stored.progress` for `describeMatch`.
 * @property {(view: Json) => string} [saveName] The stem of a save's file name.
 * @property {Record<string, Sound>} [sounds] What is heard for each kind of fact.
 */

/** @typedef {"hit" | "heal" | "fall" | "move" | "cast" | "reward"} Sound */

/**
 * @typedef {object} OptionLabel How a match option is worded. Its default and its checks are the server's.
 * @property {string} label
 * @property {[string | number, string][]} [choices]
 * @property {string} [blank] What an empty field means.
 * @property {string} [hint]
 * @property {(value: any) => string} [asText] For an option that the rules also take as typed text.
 */

/** @typedef {{text: string, style: string}[][]} Drawing The lines that the game's `draw` gives. */

/**
 * @typedef {object} Host What a board can ask of the match screen or the viewer that holds it.
 * @property {string} seat Whose view is shown: a seat, or "watcher".
 * @property {string[]} seats All the match's seats, in order.
 * @property {(seat: string) => string | null} nameOf The name of a seat's player, if it is known.
 * @property {boolean} live False in the viewer, which can answer at most the game's `static_questions`.
 * @property {() => Json[]} facts All that the seat was told, up to the view that is being shown.
 * @property {(question: Json) => Promise<Json>} ask Rejects with a `Refusal`.
 * @property {() => Promise<Json[]>} actions The seat's legal actions.
 * @property {() => Promise<Drawing | null>} drawing The game's drawing of the view.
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
 * @property {(update: BoardUpdate) => Promise<void> | void} show Draws the view. Calls never overlap.
 * @property {boolean} [animates] If set, it is shown every view in turn. Otherwise it is shown only the newest.
 * @property {HTMLElement} [captionPlace] Where the story's newest sentences go, rather than over the board's top.
 * @property {(units: any[]) => void} [highlight] Lights the `units` of the story's line that is pointed at. `[]` ends it.
 * @property {() => Map<string, () => void>} [storyLinks] Names that the story turns into buttons, and what each does.
 */

/** @typedef {(host: Host) => Board} CreateBoard */
