// The first screen: the games, a new match of one, and the other ways to a table.

/** @import { Child } from "../shared/dom.js" */
import { callJson } from "../online/api.js";
import { openMatch, sitDown } from "../online/opening.js";
import { button, h, words } from "../shared/dom.js";
import { attempt, showRefusal, task } from "../shared/refusal.js";
import { gameArt } from "./art.js";
import { GAMES } from "./games.js";
import { matchList } from "./matches.js";
import { field, screen, usualName } from "./screen.js";
import { setupForm } from "./setup.js";

const CLOSED = "On this server only the operator opens matches. Follow the invite link that you were sent.";

/** @param {string} wanted */
export async function lobbyScreen(wanted) {
  const [house, matches] = await Promise.all([callJson("games"), matchList()]);
  const games = Object.keys(GAMES);
  const game = games.includes(wanted) ? wanted : games[0];
  const opening = house.public
    ? [
        panel(`${GAMES[game].title}: a new match`, setupForm(game, house)),
        game === "sigil" && campaignPanel(),
        game === "climb" && [practicePanel(house.practice), savePanel()],
      ]
    : [panel("By invitation", h("p", {}, CLOSED))];
  return screen(
    h(
      "nav",
      { class: "lobby-games", "aria-label": "Games" },
      games.map((each) => gameCard(each, each === game)),
    ),
    h(
      "div",
      { class: "lobby-columns" },
      h("div", {}, ...opening),
      h("div", {}, panel("Your matches", matches), watchPanel()),
    ),
  );
}

/** @param {string} game @param {boolean} isChosen */
function gameCard(game, isChosen) {
  const { title, pitch } = GAMES[game];
  const traits = { class: "lobby-game", href: `#new/${game}`, "aria-current": isChosen ? "page" : null };
  return h("a", traits, gameArt(game), h("strong", {}, title), h("span", { class: "dim" }, pitch));
}

function campaignPanel() {
  return panel(
    "The campaign",
    h(
      "div",
      { class: "lobby-line" },
      h(
        "p",
        { class: "dim" },
        "A road of missions against the AI. Each boss that you beat joins your heroes.",
      ),
      button("Open the campaign", () => location.assign("#campaign")),
    ),
  );
}

/** @param {string[]} fights */
function practicePanel(fights) {
  /** @param {string} scenario */
  const fight = (scenario) =>
    task(words(scenario.replace("-", " ")), () =>
      openMatch({ game: "climb", scenario }, { player: usualName() }),
    );
  const inOrder = fights.toSorted(new Intl.Collator("en", { numeric: true }).compare);
  const isFloor = (/** @type {string} */ name) => name.startsWith("floor");
  return panel(
    "Practice fights",
    h(
      "p",
      { class: "dim" },
      "One battle with a ready team: an ordinary floor, or a show of the later skills.",
    ),
    h(
      "div",
      { class: "row" },
      inOrder.filter(isFloor).map(fight),
      inOrder.filter((it) => !isFloor(it)).map(fight),
    ),
  );
}

function savePanel() {
  const file = h("input", { type: "file", hidden: true });
  const choose = button("Load a save", () => file.click());
  file.addEventListener("change", async () => {
    const body = file.files?.[0];
    if (body)
      await attempt(async () => sitDown(await callJson("saves", { body }), { player: usualName() }), choose);
    file.value = ""; // so that the same file can be chosen again
  });
  const about = h("p", { class: "dim" }, "Go on from a save file, made here or by the command line.");
  return panel("A saved climb", h("div", { class: "lobby-line" }, about, choose, file));
}

function watchPanel() {
  const link = h("input", { required: true });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const match = /[0-9a-f]{32}/.exec(link.value)?.[0];
    if (match) location.assign(`#watch/${match}`);
    else
      showRefusal("That holds no match's id, which is 32 letters and digits.", link.getBoundingClientRect());
  };
  return panel(
    "Watch a match",
    h("form", { class: "lobby-link", onsubmit }, field("Its link or id", link), h("button", {}, "Watch")),
  );
}

/** @param {string} title @param {Child[]} children */
function panel(title, ...children) {
  return h("section", { class: "panel stack" }, h("h2", {}, title), ...children);
}
