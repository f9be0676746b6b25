// The router. Routes are in the URL's fragment, so invites never reach a server's logs.

import { isSeated, matchHash, readTerms } from "web/client/join.js";
import { storedMatches } from "web/client/storage.js";
import { invitationScreen } from "web/lobby/invitation.js";
import { errorScreen } from "web/lobby/layout.js";
import { lobbyScreen } from "web/lobby/lobby.js";
import { MatchScreen } from "web/match/screen.js";
import { clearOverlays, fill } from "web/shared/dom.js";
import { guardInput } from "web/shared/input-guard.js";
import { Refusal } from "web/shared/refusal.js";

let navigation = new AbortController();

async function navigate() {
  navigation.abort();
  navigation = new AbortController();
  const signal = navigation.signal;
  const screen = await screenAt(location.hash, signal).catch(errorScreen);
  if (signal.aborted) return;
  clearOverlays();
  scrollTo(0, 0);
  document.title = "tactics";
  fill(document.body, screen instanceof MatchScreen ? screen.element : screen);
  const submit = document.querySelector(".lobby-submit");
  if (submit instanceof HTMLElement) submit.focus({ preventScroll: true }); // so that Enter submits the form
  if (screen instanceof MatchScreen) await screen.open(signal);
}

/** @param {string} hash @param {AbortSignal} signal @returns {Promise<HTMLElement | MatchScreen>} */
async function screenAt(hash, signal) {
  const [name, first = "", second = ""] = hash.slice(1).split("/");
  switch (name) {
    case "join":
      return invitationScreen(first, second);
    case "watch":
      return MatchScreen.load({ id: "", began: Date.now(), terms: await watchableTerms(first), places: [] });
    case "table":
      return MatchScreen.load(await storedMatchAt(hash));
    default:
      return lobbyScreen(name, first, signal);
  }
}

/** @param {string} match */
async function watchableTerms(match) {
  const terms = await readTerms(match);
  if (!terms.watchers)
    throw new Refusal({ code: "no_token", message: "This match is not open to watchers." });
  return terms;
}

/** @param {string} hash */
async function storedMatchAt(hash) {
  const stored = (await storedMatches()).find((each) => isSeated(each) && matchHash(each) === hash);
  const message =
    "This browser holds no seat in that match. Use the one that joined it, or ask for an invite.";
  if (!stored) throw new Refusal({ code: "no_token", message });
  return stored;
}

guardInput();
addEventListener("hashchange", navigate);
navigate();
