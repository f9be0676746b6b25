// Loads a game's part of the page, by the name that the server or a log gives.

import { h, humanize } from "web/shared/dom.js";

/** The result reasons that every game has. @type {Record<string, string>} */
const ENDINGS = {
  conceded: "The match was conceded.",
  time: "A clock ran out.",
  awarded: "The operator awarded the match.",
  voided: "The operator voided the match.",
  aborted: "A player missed the deadline for setting up, so the match was called off.",
};

/** @param {string} name @returns {Promise<Game>} */
export async function loadGame(name) {
  return (await import(`web/games/${name}/game.js`)).default;
}

/** Boards are most of the page's code, so each is fetched only when it is needed. @param {Game} game */
export async function loadBoard(game) {
  const [{ createBoard }] = await Promise.all([game.board(), loadStyles(game.styles)]);
  return createBoard;
}

/** @param {string[]} paths Under `web/`, without `.css`, in cascade order. */
export function loadStyles(paths) {
  return Promise.all(paths.map(loadStylesheet));
}

/** @param {Game} game @param {string} reason */
export function describeEnding({ endings }, reason) {
  return endings?.[reason] ?? ENDINGS[reason] ?? humanize(reason);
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
