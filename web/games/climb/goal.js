/** @param {Json} position */
export function monstersLeft({ battle }) {
  return Object.values(battle.units).filter((unit) => unit.role === "monster").length;
}

/** What the player is there to do, in a sentence. @param {Json} position */
export function goal(position) {
  const { phase, battle, run } = position;
  if (phase === "won") return run ? "The floor is won." : "The fight is won.";
  if (phase === "lost") return "Every hero has fallen.";
  if (phase === "shop") return "A merchant waits here.";
  const count = monstersLeft(position);
  if (!count) return "No monster is left.";
  const foes = count === 1 ? "last monster" : `${count} monsters${phase === "battle" ? " left" : ""}`;
  return `Defeat the ${foes}${battle.throne ? ", or seize the throne" : ""}.`;
}
