// The part of the form for a new match that says who plays each seat.

import { field, select } from "web/lobby/layout.js";
import { div, fill, h } from "web/shared/dom.js";
import { sideOf } from "web/shared/seats.js";

/**
 * @typedef {object} Seating
 * @property {HTMLElement} element
 * @property {() => {bots: Record<string, string>, names: Record<string, string>, hasGuests: boolean}} read
 *   `names` are those of the people at this screen.
 */

/**
 * @typedef {object} SeatingParts
 * @property {HTMLInputElement} name The field for the host's own name.
 * @property {string[]} bots The bots that can play this game.
 * @property {HTMLElement | null} guestField Shown only while a seat is for a guest.
 */

const OPPONENTS = [
  ["bot", "A bot", "Begin at once"],
  ["screen", "A friend here", "Take turns at this screen"],
  ["guest", "A friend by link", "Send them an invite"],
];

/** @type {Record<string, string>} */
const BOTS = { greedy: "Greedy (keen)", random: "Random (easy)" };

/** For a game that always has two seats. @param {string[]} seats @param {SeatingParts} parts @returns {Seating} */
export function duelSeating(seats, { name, bots, guestField }) {
  const side = select(seats.map((seat) => [seat, sideOf(seat)]));
  const friend = friendInput("Friend", name);
  const bot = select(bots.map((each) => [each, BOTS[each]]));
  const fields = {
    bot: field("The bot", bot),
    screen: field("Your friend's name", friend),
    guest: guestField,
  };
  let opponent = "";
  /** @param {string} chosen */
  const choose = (chosen) => {
    opponent = chosen;
    for (const [kind, element] of Object.entries(fields)) if (element) element.hidden = kind !== opponent;
  };
  choose("bot");
  const choices = OPPONENTS.map(([kind, title, about]) =>
    h(
      "label",
      { class: "lobby-choice" },
      h("input", {
        type: "radio",
        name: "opponent",
        checked: kind === opponent,
        onchange: () => choose(kind),
      }),
      h("strong", {}, title),
      h("small", { class: "dim" }, about),
    ),
  );
  return {
    element: div(
      "lobby-form stack",
      h("fieldset", { class: "lobby-choices" }, h("legend", {}, "Against"), choices),
      div("lobby-fields", field("Your name", name), field("Your side", side), Object.values(fields)),
    ),
    read() {
      const other = seats[1 - side.selectedIndex];
      return {
        bots: opponent === "bot" ? { [other]: bot.value } : {},
        names: { [side.value]: name.value, ...(opponent === "screen" && { [other]: friendName(friend) }) },
        hasGuests: opponent === "guest",
      };
    },
  };
}

/** For any number of seats. What was chosen for a seat is kept when their number changes. @implements {Seating} */
export class GroupSeating {
  /** @type {string[]} */ #seats = [];
  /** @type {Map<string, ReturnType<typeof otherSeat>>} */ #others = new Map();
  #side = h("select", { onchange: () => this.#draw() });
  #sideField = field("Your side", this.#side);
  #list = div("lobby-fields lobby-options");
  #fieldset = h("fieldset", {}, h("legend", {}, "The other seats"), this.#list);
  #parts;

  /** @param {string[]} seats @param {SeatingParts} parts */
  constructor(seats, parts) {
    this.#parts = parts;
    const own = div("lobby-fields", field("Your name", parts.name), this.#sideField, parts.guestField);
    this.element = div("lobby-form stack", own, this.#fieldset);
    this.#list.addEventListener("change", () => this.#showGuestField());
    this.setSeats(seats);
  }

  /** @param {string[]} seats */
  setSeats(seats) {
    if (seats.length && seats.join() === this.#seats.join()) return;
    const own = this.#side.value;
    this.#seats = seats;
    fill(
      this.#side,
      seats.map((seat) => h("option", { value: seat, selected: seat === own }, sideOf(seat))),
    );
    this.#draw();
  }

  read() {
    const others = this.#otherSeats();
    const bots = others.filter(({ player }) => this.#parts.bots.includes(player.value));
    const friends = others.filter(({ player }) => player.value === "screen");
    return {
      bots: Object.fromEntries(bots.map(({ seat, player }) => [seat, player.value])),
      names: Object.fromEntries([
        [this.#side.value, this.#parts.name.value],
        ...friends.map(({ seat, friend }) => [seat, friendName(friend)]),
      ]),
      hasGuests: others.some(({ player }) => player.value === "guest"),
    };
  }

  #otherSeats() {
    return this.#seats.flatMap((seat, index) => {
      const other = this.#others.get(seat) ?? otherSeat(seat, `Friend ${index + 1}`, this.#parts);
      this.#others.set(seat, other);
      return seat === this.#side.value ? [] : [other];
    });
  }

  #draw() {
    this.#sideField.hidden = this.#seats.length < 2;
    this.#fieldset.hidden = this.#seats.length < 2;
    fill(
      this.#list,
      this.#otherSeats().map(({ element }) => element),
    );
    this.#showGuestField();
  }

  #showGuestField() {
    if (this.#parts.guestField) this.#parts.guestField.hidden = !this.read().hasGuests;
  }
}

/** @param {string} seat @param {string} defaultName @param {SeatingParts} parts */
function otherSeat(seat, defaultName, { name, bots }) {
  const people = OPPONENTS.slice(1).map(([kind, title]) => [kind, title]);
  const player = select([...bots.map((bot) => [bot, `A ${bot} bot`]), ...people]);
  const friend = friendInput(defaultName, name);
  friend.ariaLabel = `The name of the friend at ${seat}`;
  friend.hidden = true;
  player.addEventListener("change", () => {
    friend.hidden = player.value !== "screen";
  });
  return { seat, player, friend, element: div("lobby-option", field(sideOf(seat), player), friend) };
}

/** @param {string} value @param {HTMLInputElement} own */
function friendInput(value, own) {
  return h("input", { value, maxlength: own.getAttribute("maxlength") });
}

/** @param {HTMLInputElement} input */
function friendName(input) {
  return input.value.trim() || input.defaultValue;
}
