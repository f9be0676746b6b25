// A match's players, result and terms as text, for the lobby and the match screen.

import { describeOption } from "web/lobby/options.js";
import { button, div, h, humanize } from "web/shared/dom.js";

/** @param {Json} terms @param {string} seat */
export function nameOf({ seats }, seat) {
  const { name, bot } = seats[seat];
  return bot ? `${humanize(bot)} bot` : (name ?? sideOf(seat));
}

/** A seat's name, worded as in the story. @param {string} seat */
export function sideOf(seat) {
  return seat.length === 1 ? `Side ${seat}` : humanize(seat);
}

/** A result in a word or two, from the point of view of this browser's seats. @param {StoredMatch} stored */
export function outcome({ terms, places }) {
  const { winner, reason } = terms.result;
  if (reason === "voided") return "Void";
  if (reason === "aborted") return "Aborted";
  if (winner && places.length !== 1) return `${nameOf(terms, winner)} wins`;
  if (winner) return winner === places[0].seat ? "Victory" : "Defeat";
  return Object.keys(terms.seats).length > 1 ? "A draw" : "Defeat";
}

/** @param {Game} game @param {Json} terms */
export function termsList(game, { options, watchers, label, edited_data, commitment }) {
  const chosen = Object.entries(options).filter(([, value]) => value !== null);
  const watching = "Anybody with the match's link may watch, and could tell a player what they see";
  const rows = [
    ...(label ? [["Label", label]] : []),
    ["Watchers", watchers ? watching : "Nobody may watch"],
    ["Game data", edited_data ? "Edited by this server's operator" : "As released"],
    ...chosen.map(([key, value]) => describeOption(game, key, value)),
    ["Dice", `Fixed beforehand, as ${commitment.slice(0, 12)}…`],
  ];
  return h(
    "dl",
    { class: "lobby-terms" },
    rows.map(([term, text]) => [h("dt", {}, term), h("dd", {}, text)]),
  );
}

/** @param {string} label @param {string} address */
export function linkToCopy(label, address) {
  const field = h("input", { readonly: true, value: new URL(address, location.href).href });
  field.addEventListener("focus", () => field.select());
  const copy = button("Copy", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Press Ctrl+C"; // over plain HTTP there is no clipboard
    }
  });
  return div("lobby-link", h("label", { class: "field" }, label, field), copy);
}
