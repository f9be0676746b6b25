// Loads a game's part of the page, as the server or the viewer's file lists it.

import { defaultArt } from "web/shared/art.js";
import { h, humanize } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";

/** The result reasons that every game has. @type {Record<string, string>} */
const ENDINGS = {
  conceded: "The match was conceded.",
  time: "A clock ran out.",
  awarded: "The operator awarded the match.",
  voided: "The operator voided the match.",
  no_show: "The deadline for joining or setting up passed. Whoever missed it forfeits.",
  aborted: "A player missed the deadline for setting up, so the match was called off.",
};

/**
 * A game whose `game.js` fails does without it, and has a `fault`.
 * @param {string} name
 * @param {Json} [listing] Its `title`, `pitch` and `page`. A game that isn't installed has none.
 * @returns {Promise<Game>}
 */
export async function loadGame(name, { title = humanize(name), pitch = "", page = {} } = {}) {
  /** @type {Game} */
  const game = {
    name,
    title,
    pitch,
    board: page.board,
    isPlugin: page.plugin,
    fault: page.fault,
    order: Number.MAX_SAFE_INTEGER,
    art: () => defaultArt(title),
    styles: page.styles ?? [],
    hasNoSecrets: () => page.has_secrets === false,
  };
  if (!page.extras) return game;
  try {
    const extended = { ...game, ...(await import(`web/${page.extras}`)).default };
    extended.art(); // every game's is drawn in the lobby, where one that throws would stop them all
    return extended;
  } catch (error) {
    console.warn(error);
    return { ...game, fault: `The game.js of ${title} could not be loaded (${error}).` };
  }
}

/**
 * Boards are most of the page's code, so each is fetched only when it is needed.
 * @param {Game} game
 * @returns {Promise<CreateBoard>}
 */
export async function loadBoard(game) {
  const loadOwn = async () => {
    const [{ createBoard }] = await Promise.all([import(`web/${game.board}`), loadStyles(game.styles)]);
    return createBoard;
  };
  if (game.board && !game.isPlugin) {
    if (game.fault) throw new Error(`${game.fault} Reload the page.`);
    return loadOwn();
  }
  const [{ withFallback }] = await Promise.all([
    import("web/generic-board/fallback.js"),
    loadStyles(["generic-board/board"]),
  ]);
  return withFallback(game, loadOwn);
}

/** @param {string[]} paths Under `web/`, without `.css`, in cascade order. */
export function loadStyles(paths) {
  return Promise.all(paths.map(loadStylesheet));
}

/** @param {GameExtras} game @param {string} reason */
export function describeEnding({ endings }, reason) {
  return lookUp(endings, reason) ?? lookUp(ENDINGS, reason) ?? humanize(reason);
}

/**
 * Calls an optional part of a game. Play can go on without it, so one that throws gives nothing.
 * @template T
 * @param {() => T} part
 */
export function optionally(part) {
  try {
    return part();
  } catch (error) {
    console.warn(error);
    return undefined;
  }
}

/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/** In the viewer, the import map gives a data URL, which its policy allows by the nonce. @param {string} path */
function loadStylesheet(path) {
  const href = import.meta.resolve(`web/${path}.css`);
  const loading =
    stylesheets.get(path) ??
    new Promise((onload, reject) => {
      const onerror = () => {
        stylesheets.delete(path); // so that the next attempt fetches it again
        reject(new Error(`The stylesheet ${path} could not be loaded.`));
      };
      const { nonce } = document.scripts[0];
      document.head.append(h("link", { rel: "stylesheet", href, nonce, onload, onerror }));
    });
  stylesheets.set(path, loading);
  return loading;
}
