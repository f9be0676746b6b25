/** @import { Json } from "../shared/types.js" */

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {string} pitch
 * @property {(view: Json) => boolean} [hasNoSecrets] Whether two at one screen may both look at this view.
 * @property {(view: Json) => boolean} [isInSetup] Whether teams are still being chosen.
 */

/** @type {Record<string, Game>} */
export const GAMES = {
  sigil: {
    title: "Sigil",
    pitch: "Draft five heroes, and duel with cards on a small board.",
    hasNoSecrets: ({ position }) => position.round === 0,
    isInSetup: ({ position }) => position.round === 0,
  },
  versus: {
    title: "Versus",
    pitch: "Eight against eight, under fog and the clock.",
    isInSetup: ({ position }) => !position.battle,
  },
  climb: { title: "The climb", pitch: "Lead your heroes up an endless tower, a battle a floor." },
};
