/**
 * Both teams, with a mark on each hero whose fall is the last that the seat was told of it. A view leaves
 * out the other side's dead, so only the facts can say. Heroes' ids run from 1, through Blue's team and then Red's.
 * @param {Json} teams A view's `position.teams`.
 * @param {Json[]} facts
 * @returns {Record<string, Json[]>}
 */
export function markSeenFalling({ blue, red }, facts) {
  const latest = new Map(facts.map(({ unit, fact }) => [unit, fact]));
  /** @param {Json[]} team @param {number} first Its first hero's id. */
  const marked = (team, first) =>
    team.map((member, place) => ({ ...member, wasSeenFalling: latest.get(first + place) === "died" }));
  return blue && red ? { blue: marked(blue, 1), red: marked(red, 1 + blue.length) } : {};
}
