// The part of the form for a new match that says who plays each seat.

import { botLabel, defaultBot, inOrderOfStrength } from "web/lobby/bots.js";
import { field, select } from "web/lobby/layout.js";
import { div, fill, h, svg } from "web/shared/dom.js";
import { sideAmong, sideOf } from "web/shared/seats.js";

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
  ["bot", "A bot", "Begin at once", "M5 9h14v10H5zM12 9V5m-1 0h2M9 13v1m6-1v1M2 13v3m20-3v3"],
  [
    "screen",
    "A friend here",
    "Take turns at this screen",
    "M8 5a3 3 0 1 0 .1 0zM2 20a6 6 0 0 1 12 0M16 5a3 3 0 0 1 0 6m1 3a6 6 0 0 1 5 6",
  ],
  ["guest", "A friend by link", "Send them an invite", "M3 6h18v13H3zM3 7l9 7 9-7"],
];

/** For a game that always has two seats. @param {string[]} seats @param {SeatingParts} parts @returns {Seating} */
export function duelSeating(seats, { name, bots, guestField }) {
  const side = select(seats.map((seat) => [seat, sideAmong(seats, seat)]));
  const friend = friendInput("Friend", name);
  const level = levelChoice(bots);
  const fields = {
    bot: level.element,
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
  const choices = OPPONENTS.map(([kind, title, about, icon]) =>
    h(
      "label",
      { class: "lobby-choice" },
      h("input", {
        type: "radio",
        name: "opponent",
        checked: kind === opponent,
        onchange: () => choose(kind),
      }),
      svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: icon })),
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
        bots: opponent === "bot" ? { [other]: level.read() } : {},
        names: { [side.value]: name.value, ...(opponent === "screen" && { [other]: friendName(friend) }) },
        hasGuests: opponent === "guest",
      };
    },
  };
}

/** Which bot to play. @param {string[]} bots */
function levelChoice(bots) {
  const ordered = inOrderOfStrength(bots);
  const radios = ordered.map((bot) =>
    h("input", { type: "radio", name: "bot", value: bot, checked: bot === defaultBot(bots) }),
  );
  const labels = radios.map((radio) => h("label", { class: "lobby-level" }, radio, botLabel(radio.value)));
  return {
    element: h("fieldset", { class: "lobby-levels" }, h("legend", {}, "Difficulty"), h("div", {}, labels)),
    read: () => ordered[radios.findIndex(({ checked }) => checked)],
  };
}

/** For any number of seats. What was chosen for a seat is kept when their number changes. @implements {Seating} */
export class GroupSeating {
  /** @type {string[]} */ #seats = [];
  /** @type {Map<string, ReturnType<typeof otherSeat>>} */ #others = new Map();
  #side = h("select", { onchange: () => this.#draw() });
  #sideField = field("Your side", this.#side);
  #list = div("lobby-fields");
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
  const levels = inOrderOfStrength(bots).map((bot) => [bot, `${botLabel(bot)} bot`]);
  const player = select([...levels, ...people], defaultBot(bots));
  const friend = friendInput(defaultName, name);
  friend.ariaLabel = `The name of the friend at ${seat}`;
  friend.hidden = true;
  player.addEventListener("change", () => {
    friend.hidden = player.value !== "screen";
  });
  return { seat, player, friend, element: field(sideOf(seat), player, friend) };
}

/** @param {string} value @param {HTMLInputElement} own */
function friendInput(value, own) {
  return h("input", { value, maxlength: own.getAttribute("maxlength"), "data-name": "friend" });
}

/** @param {HTMLInputElement} input */
function friendName(input) {
  return input.value.trim() || input.defaultValue;
}
