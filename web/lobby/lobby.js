// The first screen: the games, the form for a new match, and the matches to resume or watch.

import { callJson } from "web/client/api.js";
import { field, panel, screen } from "web/lobby/layout.js";
import { matchList } from "web/lobby/match-list.js";
import { newMatchForm } from "web/lobby/new-match-form.js";
import { div, h, span } from "web/shared/dom.js";
import { loadGame } from "web/shared/games.js";
import { showRefusal } from "web/shared/refusal.js";

const CLOSED = "On this server only the operator opens matches. Follow the invite link that you were sent.";

/** The lobby, or a game's own screen if one has this route. @param {string} route @param {string} wanted A game. */
export async function lobbyScreen(route, wanted) {
  const catalog = await callJson("games");
  const games = await loadGames(Object.keys(catalog.games));
  for (const { game } of games)
    if (game.screens && Object.hasOwn(game.screens, route)) return game.screens[route]();
  if (!games.length) throw new Error("None of this server's games could be loaded. Reload the page.");
  const { name, game } = games.find((each) => each.name === wanted) ?? games[0];
  const panels = catalog.public
    ? [
        panel(`${game.title}: a new match`, newMatchForm(name, game, catalog)),
        await game.lobbyPanels?.(catalog),
      ]
    : [panel("By invitation", h("p", {}, CLOSED))];
  const cards = games.map((each) => gameCard(each.name, each.game, each.game === game));
  const matches = h("div", {}, panel("Your matches", await matchList()), watchPanel());
  return screen(
    h("nav", { class: "lobby-games", "aria-label": "Games" }, cards),
    div("lobby-columns", h("div", {}, panels), matches),
  );
}

/** In the lobby's order. An installed game that has no folder in the page is left out. @param {string[]} names */
async function loadGames(names) {
  const loaded = await Promise.all(names.map((name) => loadGame(name).catch(console.warn)));
  const games = loaded.flatMap((game, index) => (game ? [{ name: names[index], game }] : []));
  return games.sort((one, other) => one.game.order - other.game.order);
}

/** @param {string} name @param {Game} game @param {boolean} isChosen */
function gameCard(name, { title, pitch, art }, isChosen) {
  const attributes = { class: "lobby-game", href: `#new/${name}`, "aria-current": isChosen ? "page" : null };
  return h("a", attributes, art(), h("strong", {}, title), span("dim", pitch));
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
