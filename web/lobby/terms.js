// A match's terms in words, for those who are invited to it and those who are in it.

import { button, h, words } from "../shared/dom.js";
/** @import { Sitting } from "../online/shelf.js" */
/** @import { Json } from "../shared/types.js" */
import { optionInWords } from "./options.js";

/** @param {Json} terms @param {string} seat */
export function nameOf({ seats }, seat) {
  const { name, bot } = seats[seat];
  return bot ? `${words(bot)} bot` : (name ?? sideOf(seat));
}

/** As the story says it. @param {string} seat */
export function sideOf(seat) {
  return seat.length === 1 ? `Side ${seat}` : words(seat);
}

/** A result in a word or two, as those at this screen would say it. @param {Sitting} sitting */
export function outcome({ terms, places }) {
  const { winner, reason } = terms.result;
  if (reason === "voided") return "Void";
  if (reason === "aborted") return "Aborted";
  if (winner && places.length !== 1) return `${nameOf(terms, winner)} wins`;
  if (winner) return winner === places[0].seat ? "Victory" : "Defeat";
  return Object.keys(terms.seats).length > 1 ? "A draw" : "Defeat";
}

/** @param {Json} terms */
export function termsList({ options, watchers, label, edited_data, commitment }) {
  const chosen = Object.entries(options).filter(([, value]) => value !== null);
  const watching = "Anybody with the match's link may watch, and could tell a player what they see";
  const rows = [
    ...(label ? [["Label", label]] : []),
    ["Watchers", watchers ? watching : "Nobody may watch"],
    ["Game data", edited_data ? "Edited by this server's operator" : "As released"],
    ...chosen.map(([key, value]) => optionInWords(key, value)),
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
  return h("div", { class: "lobby-link" }, h("label", { class: "field" }, label, field), copy);
}
