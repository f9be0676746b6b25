// The form for a new match.

import { openMatch } from "web/client/new-match.js";
import { field, form, nameInput, select } from "web/lobby/layout.js";
import { sideOf } from "web/lobby/match-text.js";
import { optionFields } from "web/lobby/options.js";
import { div, h } from "web/shared/dom.js";

const OPPONENTS = [
  ["bot", "A bot", "Begin at once"],
  ["screen", "A friend here", "Take turns at this screen"],
  ["guest", "A friend by link", "Send them an invite"],
];

const BOTS = [
  ["greedy", "Greedy (keen)"],
  ["random", "Random (easy)"],
];

/** With no value, the server decides. */
const SETUP_CLOCKS = [
  ["", "3 min, if timed"],
  ["60", "1 minute"],
  ["180", "3 minutes"],
  ["300", "5 minutes"],
  ["600", "10 minutes"],
  ["off", "No limit"],
];

/** @param {string} gameName @param {Game} game @param {Json} catalog The answer of `GET /api/games`. */
export function newMatchForm(gameName, game, { games, name_length }) {
  /** @type {string[]} */
  const seats = games[gameName].seats;
  const name = nameInput(name_length);
  const friend = h("input", { value: "Friend", maxlength: name_length });
  const bot = select(BOTS);
  const side = select(seats.map((seat) => [seat, sideOf(seat)]));
  const watchers = h("input", { type: "checkbox" });
  const options = optionFields(game, games[gameName].options);
  const setupClock = select(SETUP_CLOCKS);
  const opponentFields = {
    bot: field("The bot", bot),
    screen: field("Your friend's name", friend),
    guest: field("Time to choose a team", setupClock),
  };

  let opponent = "";
  /** @param {string} chosen */
  const choose = (chosen) => {
    opponent = chosen;
    for (const [kind, element] of Object.entries(opponentFields)) element.hidden = kind !== opponent;
  };
  const isDuel = seats.length > 1;
  choose(isDuel ? "bot" : "nobody");

  const play = () => {
    const other = seats.find((seat) => seat !== side.value) ?? "";
    const bots = opponent === "bot" ? { [other]: bot.value } : {};
    const names = {
      [side.value]: name.value,
      ...(opponent === "screen" && { [other]: friend.value.trim() || "Friend" }),
    };
    // At one screen, one player's setup clock would run while the other chooses.
    const limit = opponent === "guest" ? setupClock.value : "off";
    const chosen = { ...options.read(), ...(limit && { setup_clock: Number(limit) || limit }) };
    return openMatch({ game: gameName, options: chosen, bots, watchers: watchers.checked }, names);
  };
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
  return form(
    "Play",
    play,
    isDuel && h("fieldset", { class: "lobby-choices" }, h("legend", {}, "Against"), choices),
    div(
      "lobby-fields",
      field("Your name", name),
      isDuel && field("Your side", side),
      Object.values(opponentFields),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Options"),
      options.element,
      h("label", { class: "row" }, watchers, "Let anybody with the link watch"),
    ),
  );
}
