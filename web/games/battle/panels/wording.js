// Numbers as the panels word them.

/** @param {number} least @param {number} most */
export function rangeText(least, most) {
  return least === most ? `${least}` : `${least}–${most}`;
}

/** "1 turn", "2 turns". @param {number} count @param {string} thing */
export function counted(count, thing) {
  return `${count} ${thing}${count === 1 ? "" : "s"}`;
}
