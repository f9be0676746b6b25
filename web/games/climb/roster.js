/** Every hero of a position, whether standing, fallen or on the bench. @param {Json} position @returns {Json[]} */
export function roster({ battle, run }) {
  const units = [...Object.values(battle.units), ...battle.sides[0].fallen, ...(run?.bench ?? [])];
  return units.filter((unit) => unit.role === "hero").sort((one, other) => one.id - other.id);
}

/** @param {Json} position @returns {Json[]} */
export function bagOf({ battle }) {
  return battle.sides[0].bag;
}

/** @param {number} count @param {string} thing */
export function counted(count, thing) {
  return `${count} ${thing}${count === 1 ? "" : "s"}`;
}
