// The first screen: the games, the form for a new match, and the matches to resume or watch.

import { fetchCatalog, gameNamed } from "web/client/catalog.js";
import { field, panel, screen } from "web/lobby/layout.js";
import { matchList } from "web/lobby/match-list.js";
import { newMatchForm } from "web/lobby/new-match-form.js";
import { div, h, span } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";
import { showRefusal } from "web/shared/refusal.js";

const CLOSED = "On this server only the operator opens matches. Follow the invite link that you were sent.";

/**
 * The lobby, or a game's own screen if one has this route.
 * @param {string} route
 * @param {string} wanted A game.
 * @param {AbortSignal} signal Aborted when the screen is left.
 */
export async function lobbyScreen(route, wanted, signal) {
  const catalog = await fetchCatalog();
  const games = await Promise.all(Object.keys(catalog.games).map(gameNamed));
  games.sort((one, other) => one.order - other.order);
  const ownScreen = games.map(({ screens }) => lookUp(screens, route)).find(Boolean);
  if (ownScreen) return ownScreen();
  const faults = [...Object.values(catalog.broken), ...games.map(({ fault }) => fault)].filter(Boolean);
  if (!games.length) throw new Error(["This server has no game that works.", ...faults].join(" "));
  const game = games.find(({ name }) => name === wanted) ?? games[0];
  const panels = catalog.public
    ? [
        panel(
          `${game.title}: a new match`,
          h("p", { class: "lobby-pitch dim" }, game.pitch),
          newMatchForm(game, catalog),
        ),
        await game.lobbyPanels?.(catalog),
      ]
    : [panel("By invitation", h("p", {}, CLOSED))];
  const cards = games.map((each) => gameCard(each, each === game));
  const matches = panel("Your matches", await matchList(signal));
  matches.classList.add("lobby-yours");
  return screen(
    h("nav", { class: "lobby-games", "aria-label": "Games" }, cards),
    faults.map((fault) => h("p", { class: "lobby-fault panel" }, fault)),
    div("lobby-columns", h("div", {}, panels), h("div", {}, matches, watchPanel())),
  );
}

/** @param {Game} game @param {boolean} isChosen */
function gameCard({ name, title, pitch, art }, isChosen) {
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
