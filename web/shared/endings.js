import { words } from "./dom.js";

/** @type {Record<string, string>} */
const REASONS = {
  conceded: "The match was conceded.",
  time: "A clock ran out.",
  last_standing: "Only one team is left standing.",
  mutual_wipe: "Both teams lost their last hero at once.",
  round_limit: "The last round is over, and the survivors are counted.",
  awarded: "The operator awarded the match.",
  voided: "The operator voided the match.",
  aborted: "A player missed the deadline for setting up, so the match was called off.",
  floor_won: "The floor that you aimed for is won.",
  out_of_tries: "The tries ran out.",
  fight_won: "The fight is won.",
  fight_lost: "The fight is lost.",
};

/** Why a match ended, in words that are true for the winner and the loser alike. @param {string} reason */
export function ending(reason) {
  return REASONS[reason] ?? words(reason);
}
