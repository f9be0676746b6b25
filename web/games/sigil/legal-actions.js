// What the server says can be done, and where on the board each choice belongs.

/** @import { Choice, Offer, Scene } from "web/games/sigil/types.js" */
import { sameTile } from "web/shared/tile.js";

/** @type {Offer} */
export const NO_OFFER = { choices: [], barred: {} };

/** The seat's legal actions, each with its forecast. @param {Host} host @returns {Promise<Offer>} */
export async function fetchOffer(host) {
  const [actions, forecast] = await Promise.all([host.actions(), host.ask({ ask: "forecast" })]);
  /** @type {Map<string, Json[]>} */
  const foreseen = new Map(
    forecast.choices.map((/** @type {Choice} */ each) => [key(each.action), each.facts]),
  );
  const choices = actions.map((action) => ({ action, facts: foreseen.get(key(action)) ?? [] }));
  return { choices, barred: forecast.barred };
}

/**
 * What a unit could do if it were activated, beside the other units that could be.
 * @param {Host} host
 * @param {Offer} offer
 * @param {string} unit
 * @returns {Promise<Offer>}
 */
export async function fetchOfferFor(host, offer, unit) {
  const { choices, barred } = await host.ask({ ask: "forecast", unit });
  const others = offer.choices.filter(({ action }) => action.do === "activate" && action.unit !== unit);
  return { choices: [...choices, ...others], barred };
}

/** What a click on a tile would choose. @param {Scene} scene @param {number[]} tile */
export function choiceAt(scene, tile) {
  const { units } = scene.position;
  return scene.offer.choices.find(({ action }) => {
    if ((action.card ?? null) !== scene.card) return false;
    const unit = action.target ?? action.unit ?? (action.card && scene.active);
    return sameTile(action.to ?? units[unit]?.tile, tile);
  });
}

/** The cast of the card being aimed, if it takes no target. @param {Scene} scene */
export function unaimedCast({ offer, card }) {
  return offer.choices.find(({ action }) => card && action.card === card && !action.target && !action.to);
}

/** The first choice of a kind, such as `undo`. @param {Scene} scene @param {string | undefined} kind */
export function choiceTo({ offer }, kind) {
  return offer.choices.find(({ action }) => action.do === kind);
}

/** @param {Json} action */
function key(action) {
  return JSON.stringify([action.do, action.card, action.target, action.to]);
}
