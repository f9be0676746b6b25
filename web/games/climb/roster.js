/** Every hero of a position, whether standing, fallen or on the bench. @param {Json} position @returns {Json[]} */
export function roster({ battle, run }) {
  const units = [...Object.values(battle.units), ...battle.sides[0].fallen, ...(run?.bench ?? [])];
  return units.filter((unit) => unit.role === "hero").sort((one, other) => one.id - other.id);
}

/** @param {Json} position @returns {Json[]} */
export function bagOf({ battle }) {
  return battle.sides[0].bag;
}

/** Whether gear can be changed at no cost. A shop of rules revision 1 has no `dice`, and doesn't allow it. @param {Json} position */
export function mayChangeGear({ phase, run }) {
  return phase === "prepare" || Boolean(run.shop?.dice);
}
