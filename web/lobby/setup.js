// The form for a new match.

/** @import { Json } from "../shared/types.js" */
import { openMatch } from "../online/opening.js";
import { h } from "../shared/dom.js";
import { optionFields } from "./options.js";
import { field, form, nameInput } from "./screen.js";
import { sideOf } from "./terms.js";

const OPPONENTS = [
  ["bot", "A bot", "Begin at once"],
  ["screen", "A friend here", "Take turns at this screen"],
  ["guest", "A friend by link", "Send them an invite"],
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

/** @param {string} game @param {Json} house What `GET /api/games` gives. */
export function setupForm(game, { games, name_length }) {
  /** @type {string[]} */
  const seats = games[game].seats;
  const name = nameInput(name_length);
  const friend = h("input", { value: "Friend", maxlength: name_length });
  const bot = h(
    "select",
    {},
    h("option", { value: "greedy" }, "Greedy (keen)"),
    h("option", { value: "random" }, "Random (easy)"),
  );
  const side = h(
    "select",
    {},
    seats.map((seat) => h("option", { value: seat }, sideOf(seat))),
  );
  const watchers = h("input", { type: "checkbox" });
  const options = optionFields(games[game].options);
  const setupClock = h(
    "select",
    {},
    SETUP_CLOCKS.map(([value, text]) => h("option", { value }, text)),
  );
  const only = {
    bot: field("The bot", bot),
    screen: field("Your friend's name", friend),
    guest: field("Time to choose a team", setupClock),
  };

  let opponent = "";
  /** @param {string} chosen */
  const choose = (chosen) => {
    opponent = chosen;
    for (const [kind, element] of Object.entries(only)) element.hidden = kind !== opponent;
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
    return openMatch({ game, options: chosen, bots, watchers: watchers.checked }, names);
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
    h(
      "div",
      { class: "lobby-fields" },
      field("Your name", name),
      isDuel && field("Your side", side),
      only.bot,
      only.screen,
      only.guest,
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
