/** What is heard for the facts of a battle. @type {Record<string, Sound>} */
export const BATTLE_SOUNDS = {
  walked: "move",
  placed: "move",
  used_skill: "cast",
  used_ability: "cast",
  hit: "hit",
  hurt: "hit",
  keg_blew: "hit",
  healed: "heal",
  revived: "heal",
  died: "fall",
  levelled: "reward",
  ascended: "reward",
};
