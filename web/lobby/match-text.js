// A match's players, result and terms as text, for the lobby and the match screen.

import { botLabel } from "web/lobby/bots.js";
import { describeOption } from "web/lobby/options.js";
import { button, div, h } from "web/shared/dom.js";
import { listed, sideOf } from "web/shared/seats.js";

const PLACES = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];

/** @param {Json} terms @param {string} seat */
export function nameOf({ seats }, seat) {
  const { name, bot } = seats[seat];
  if (!bot) return name ?? sideOf(seat);
  const hasTwin = Object.values(seats).filter((other) => other.bot === bot).length > 1;
  return hasTwin ? `Bot ${seat}` : `${botLabel(bot)} bot`;
}

/** A result in a few words, from the point of view of this browser's seats. @param {StoredMatch} stored */
export function outcome({ terms, places }) {
  const { reason, ranks, teams } = terms.result;
  const seats = Object.keys(terms.seats);
  if (reason === "voided") return "Void";
  if (reason === "aborted") return "Aborted";
  if (reason === "no_show" && terms.result.winner === null) return "Both forfeit";
  if (hasRetired(terms.result, terms)) return "Retired";
  const winners = winnersOf(terms.result);
  if (!winners.length) return seats.length > 1 ? "A draw" : "Defeat";
  const team = teamOf(terms.result, winners[0]);
  const isTeamWin = winners.every((seat) => team !== undefined && teamOf(terms.result, seat) === team);
  if (places.length === 1) {
    const [{ seat }] = places;
    if (winners.includes(seat)) return winners.length === 1 || isTeamWin ? "Victory" : "Joint first place";
    const place = ranks && !teams && seats.length > 2 && PLACES[ranks[seat] - 1];
    return place ? `${place} place` : "Defeat";
  }
  if (winners.length === 1) return `${nameOf(terms, winners[0])} wins`;
  if (isTeamWin) return `Team ${team} wins`;
  return `${listed(winners.map((seat) => nameOf(terms, seat)))} share first place`;
}

/** Somebody who plays alone and stops has lost to nobody. @param {Json} result @param {Json} terms */
export function hasRetired({ reason }, { seats }) {
  return reason === "conceded" && Object.keys(seats).length === 1;
}

/** Nobody wins a match in which all are first. @param {Json} result @returns {string[]} */
export function winnersOf({ winner, ranks }) {
  if (winner !== null) return [winner];
  const seats = Object.keys(ranks ?? {});
  const first = seats.filter((seat) => ranks[seat] === 1);
  return first.length < seats.length ? first : [];
}

/** @param {Json} result @param {string} seat */
export function teamOf({ teams }, seat) {
  return Object.keys(teams ?? {}).find((team) => teams[team].includes(seat));
}

/** @param {Game} game @param {Json} terms */
export function termsList(game, { options, watchers, watcher_delay, label, edited_data, commitment }) {
  const { season, ...settings } = options;
  const chosen = Object.entries(settings).filter(([, value]) => value !== null);
  const late = watcher_delay ? `, ${roundsBehind(watcher_delay)}` : "";
  const watching = `Anybody with the match's link may watch${late}, and could tell a player what they see`;
  const rows = [
    ...(label ? [["Label", label]] : []),
    ...(season ? [["Deadline", deadlineText(season)]] : []),
    ["Watchers", watchers ? watching : "Nobody may watch"],
    ["Game data", edited_data ? "Edited by this server's operator" : "As released"],
    ...chosen.map(([key, value]) => describeOption(game, key, value, Boolean(season))),
    ["Dice", `Fixed beforehand, as ${commitment.slice(0, 12)}…`],
  ];
  return h(
    "dl",
    { class: "lobby-terms" },
    rows.map(([term, text]) => [h("dt", {}, term), h("dd", {}, text)]),
  );
}

/** @param {Json} season */
function deadlineText({ deadline }) {
  const when = new Date(deadline).toLocaleString([], { dateStyle: "full", timeStyle: "long" });
  return `Join by ${when}, or forfeit. Clocks start once both have joined, so join when you are ready to play.`;
}

/** @param {number} rounds */
export function roundsBehind(rounds) {
  return `${["one round", "two rounds"][rounds - 1] ?? `${rounds} rounds`} behind`;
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
