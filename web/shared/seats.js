// How seats are worded and coloured.

import { humanize } from "web/shared/dom.js";

const COLOURS = ["#5aa9f0", "#f0765a", "#7fd08a", "#e8c547", "#c08cf0", "#5ad6d0", "#f08cc0", "#c9c2b4"];
const AND = new Intl.ListFormat("en-GB");

/** A seat's name, worded as in the story. @param {string} seat */
export function sideOf(seat) {
  return seat.length === 1 ? `Side ${seat}` : humanize(seat);
}

/** Two seats that are only letters go by their colours. @param {string[]} seats @param {string} seat */
export function sideAmong(seats, seat) {
  return seats.join() === "a,b" ? ["Blue", "Red"][seats.indexOf(seat)] : sideOf(seat);
}

/** The colour that a seat has in the header. @param {string[]} seats @param {string} seat */
export function seatColour(seats, seat) {
  return COLOURS[seats.indexOf(seat)] ?? "var(--dim)";
}

/** "A, B and C". @param {string[]} names */
export function listed(names) {
  return AND.format(names);
}

/** What comes before a player's name in a line of them all. @param {number} index @param {number} count */
export function separator(index, count) {
  return index > 0 && (count > 2 ? ", " : " v ");
}
