// The form for a new match.

import { seatsFor } from "web/client/catalog.js";
import { openMatch } from "web/client/new-match.js";
import { withFieldErrors } from "web/lobby/field-errors.js";
import { field, form, nameInput, select } from "web/lobby/layout.js";
import { optionFields, setupTask } from "web/lobby/options.js";
import { duelSeating, GroupSeating } from "web/lobby/seating.js";
import { h } from "web/shared/dom.js";
import { attempt } from "web/shared/refusal.js";

/** With no value, the server decides. */
const SETUP_CLOCKS = [
  ["", "3 min, if timed"],
  ["60", "1 minute"],
  ["180", "3 minutes"],
  ["300", "5 minutes"],
  ["600", "10 minutes"],
  ["off", "No limit"],
];

/** @param {Game} game @param {Json} catalog The answer of `GET /api/games`. */
export function newMatchForm(game, { games, name_length }) {
  const listing = games[game.name];
  const watchers = h("input", { type: "checkbox" });
  const watching = h("label", { class: "lobby-watching row" }, watchers, "Let anybody with the link watch");
  const options = optionFields(game, listing);
  const setupClock = select(SETUP_CLOCKS);
  const parts = {
    name: nameInput(name_length),
    bots: listing.bots,
    guestField: listing.has_setup ? field(`Time to ${setupTask(game)}`, setupClock) : null,
  };
  const isDuel = listing.seats.length === 2 && !listing.seats_vary;
  const seating = isDuel ? duelSeating(listing.seats, parts) : new GroupSeating(listing.seats, parts);
  const updateSeats =
    seating instanceof GroupSeating && listing.seats_vary ? followOptions(game, options, seating) : null;

  if (updateSeats && !listing.seats.length) attempt(updateSeats); // a checkbox or a select needs no edit

  const play = async () => {
    await updateSeats?.();
    const { bots, names, hasGuests } = seating.read();
    // At one screen, one player's setup clock would run while another chooses.
    const limit =
      listing.has_setup && hasGuests && Object.keys(names).length === 1 ? setupClock.value : "off";
    const chosen = { ...options.read(), ...(limit && { setup_clock: Number(limit) || limit }) };
    return openMatch({ game: game.name, options: chosen, bots, watchers: watchers.checked }, names);
  };
  // Options that decide the seats, or that have no default, come first and are never folded away.
  if (updateSeats) return form("Play", play, options.element, seating.element, watching);
  const folded = h("details", {}, h("summary", {}, "Options"), options.element, watching);
  return form("Play", play, seating.element, folded);
}

/**
 * Only the rules know which seats the options give, so the server is asked whenever those change. Returns a
 * function that settles once the seating fits the options.
 * @param {Game} game
 * @param {ReturnType<typeof optionFields>} options
 * @param {GroupSeating} seating
 */
function followOptions(game, options, seating) {
  let seatedFor = "";
  const current = () => (options.areValid() ? JSON.stringify(options.readOwn()) : "");
  const update = async () => {
    const asked = current();
    if (!asked || asked === seatedFor) return;
    const seats = await seatsFor(game.name, JSON.parse(asked));
    if (asked !== current()) return; // a later question is on its way
    seatedFor = asked;
    seating.setSeats(seats);
  };
  /** @param {Event} event */
  const onEdit = ({ type, target }) => {
    // Text is judged once it is whole. Anything else is, as it changes.
    const isText = target instanceof HTMLInputElement && target.type === "text";
    if (!(target instanceof Element) || isText !== (type === "change")) return;
    attempt(() => withFieldErrors(target.closest("form"), update), target);
  };
  options.element.addEventListener("input", onEdit);
  options.element.addEventListener("change", onEdit);
  return update;
}
