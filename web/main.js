// The page's addresses. Each is a screen, and all are after the `#`, which no server is sent.

import { campaignScreen } from "./lobby/campaign.js";
import { invitationScreen } from "./lobby/invitation.js";
import { lobbyScreen } from "./lobby/lobby.js";
import { troubleScreen } from "./lobby/screen.js";
import { addressOf, isSeated, readTerms } from "./online/joining.js";
import { sittings } from "./online/shelf.js";
import { clearOverlays, fill } from "./shared/dom.js";
import { guardPresses } from "./shared/presses.js";
import { Refusal } from "./shared/refusal.js";
import { Table } from "./table/table.js";

let visit = new AbortController();

async function arrive() {
  visit.abort();
  visit = new AbortController();
  const left = visit.signal;
  const screen = await screenAt(location.hash).catch(troubleScreen);
  if (left.aborted) return;
  clearOverlays();
  scrollTo(0, 0);
  document.title = "tactics";
  fill(document.body, screen instanceof Table ? screen.element : screen);
  const go = document.querySelector(".lobby-go");
  if (go instanceof HTMLElement) go.focus({ preventScroll: true }); // so that Enter begins
  if (screen instanceof Table) await screen.open(left);
}

/** @param {string} address @returns {Promise<HTMLElement | Table>} */
async function screenAt(address) {
  const [name, first = "", second = ""] = address.slice(1).split("/");
  switch (name) {
    case "campaign":
      return campaignScreen();
    case "join":
      return invitationScreen(first, second);
    case "watch":
      return Table.lay({ id: "", began: Date.now(), terms: await watchable(first), places: [] });
    case "table":
      return Table.lay(await sittingAt(address));
    default:
      return lobbyScreen(first);
  }
}

/** @param {string} match */
async function watchable(match) {
  const terms = await readTerms(match);
  if (!terms.watchers)
    throw new Refusal({ code: "no_token", message: "This match is not open to watchers." });
  return terms;
}

/** @param {string} address */
async function sittingAt(address) {
  const sitting = (await sittings()).find((each) => isSeated(each) && addressOf(each) === address);
  const message =
    "This browser holds no seat in that match. Use the one that joined it, or ask for an invite.";
  if (!sitting) throw new Refusal({ code: "no_token", message });
  return sitting;
}

guardPresses();
addEventListener("hashchange", arrive);
arrive();
