// The dialog that changes the skills on a hero's bar.

import { skillCard } from "web/games/battle/panels/skill-card.js";
import { button, div, fill, h, openDialog, row } from "web/shared/dom.js";

/** @param {Json} hero @param {Json} answer To the `skills` question. @param {Host["act"] | null} act */
export function openSkillsDialog(hero, answer, act) {
  const known = [...answer.bar, ...answer.library].filter((skill) => hero.known.includes(skill.name));
  const chosen = new Set(hero.skills);
  let { ultimate } = hero;
  const locked = !act || hero.brought;
  const body = div("stack");
  const dialog = openDialog(`The ${hero.name}'s skills`, body);

  /** @param {Json} skill */
  function entry(skill) {
    const { name } = skill;
    const brought = skill.ultimate ? name === ultimate : chosen.has(name);
    const toggle = () => {
      if (skill.ultimate) ultimate = name;
      else if (!chosen.delete(name)) chosen.add(name);
      draw();
    };
    return button(skillCard(skill), toggle, {
      "aria-pressed": brought,
      disabled: locked || (!skill.ultimate && !brought && chosen.size >= answer.bar_size),
      "data-key": name,
      [skill.ultimate ? "data-ultimate" : "data-known"]: name,
    });
  }

  /** @param {Element} where */
  async function bring(where) {
    if (await act?.({ do: "bring", unit: hero.id, skills: [...chosen], ultimate }, where)) dialog.close();
  }

  function draw() {
    const changed =
      ultimate !== hero.ultimate || String([...chosen].sort()) !== String(hero.skills.toSorted());
    const hint = hero.brought
      ? "This hero has had its one change of skills."
      : `${chosen.size} of ${answer.bar_size} chosen, beside one ultimate. Put one down to take up another. A hero gets one such change a floor, or a match of Versus.`;
    fill(
      body,
      row(
        h("p", { class: "battle-grow" }, hint),
        button("Bring these", bring, {
          class: [changed && "primary"],
          disabled: locked || !chosen.size || !changed,
          "data-do": "bring",
        }),
      ),
      [false, true].map((kind) =>
        div("battle-columns battle-library", known.filter((skill) => skill.ultimate === kind).map(entry)),
      ),
    );
  }
  draw();
}
