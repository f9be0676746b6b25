// How near a hero is to its next level. What it needs is null at the level cap.

import { experienceBar } from "web/games/battle/panels/bars.js";

/** @param {number} xp @param {number | null} needed */
export function xpBar(xp, needed) {
  return needed ? experienceBar(xp, needed) : experienceBar(1, 1);
}

/** @param {Json} hero @param {number | null} needed */
export function xpText({ xp, level }, needed) {
  return needed ? `${xp} of ${needed} XP to level ${level + 1}` : "At the level cap until you climb higher";
}
