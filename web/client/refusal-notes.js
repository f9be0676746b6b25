// Which of the referee's notes of refused actions to keep. The rule is that of projections/refusal_notes.py.

const KEPT_NOTES = 50;

/** A flood pushes out only its own repeats. @param {Json[]} earlier @param {Json[]} added */
export function keptNotes(earlier, added) {
  const kept = [...earlier];
  for (const note of added) {
    if (!kept.some((each) => each.signature.value === note.signature.value)) kept.push(note);
    if (kept.length > KEPT_NOTES) {
      const alike = commonest(commonest(kept, "code"), "n");
      kept.splice(kept.indexOf(alike[Math.floor(alike.length / 2)]), 1);
    }
  }
  return kept;
}

/** The first of the largest groups that agree in `key`. @param {Json[]} notes @param {string} key */
function commonest(notes, key) {
  const groups = notes.map((note) => notes.filter((each) => each[key] === note[key]));
  return groups.reduce((largest, group) => (group.length > largest.length ? group : largest));
}
