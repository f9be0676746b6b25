// Puts the generic board in the place of a plug-in's own, if that is missing or fails.

import { createBoard as createGenericBoard } from "web/generic-board/board.js";
import { div, fill, h } from "web/shared/dom.js";
import { Refusal } from "web/shared/refusal.js";

/** @param {Game} game @param {() => Promise<CreateBoard>} loadOwn @returns {Promise<CreateBoard>} */
export async function withFallback(game, loadOwn) {
  /** @param {unknown} error */
  const faultOf = (error) => {
    console.warn(error);
    return `The board of ${game.title} failed (${error}), so this is the generic one.`;
  };
  if (!game.board) return (host) => genericBoard(host, game.fault);
  try {
    const createOwn = await loadOwn();
    return (host) => guarded(host, createOwn, faultOf);
  } catch (error) {
    const fault = faultOf(error);
    return (host) => genericBoard(host, fault);
  }
}

/** @param {Host} host @param {CreateBoard} createOwn @param {(error: unknown) => string} faultOf @returns {Board} */
function guarded(host, createOwn, faultOf) {
  const element = div("generic-holder");
  /** @type {Board} */ let board;
  try {
    board = createOwn(host);
    element.append(board.element);
  } catch (error) {
    return genericBoard(host, faultOf(error));
  }
  return {
    element,
    get animates() {
      return board.animates;
    },
    get captionPlace() {
      return board.captionPlace;
    },
    highlight: (units) => board.highlight?.(units),
    storyLinks: () => board.storyLinks?.() ?? new Map(),
    async show(update) {
      try {
        await board.show(update);
      } catch (error) {
        if (error instanceof Refusal) return; // the connection has ended, which the screen says
        board = genericBoard(host, faultOf(error));
        fill(element, board.element);
        await board.show(update);
      }
    },
  };
}

/** @param {Host} host @param {string | null | undefined} fault */
function genericBoard(host, fault) {
  const board = createGenericBoard(host);
  if (fault) board.element.prepend(h("p", { class: "generic-fault panel", role: "alert" }, fault));
  return board;
}
