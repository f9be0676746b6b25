// Choosing a mission's team. The server says who may come, and judges the choice.

import { openHero } from "web/games/sigil/reference/dialogs.js";
import { aboutButton, heroFace } from "web/games/sigil/reference/heroes.js";
import { button, div, fill, h, span } from "web/shared/dom.js";

/** @param {Json} progress @param {Json} reference The answer to `cards`. */
export function teamPicker({ unlocked, guests, guest_places, roles, places, usual_team }, reference) {
  /** @type {Set<string>} */
  const team = new Set(usual_team);
  const element = div("campaign-team sg-a");

  /** @param {string} hero */
  const card = (hero) => {
    const toggle = () => {
      if (!team.delete(hero)) team.add(hero);
      draw();
    };
    const guest = guests.includes(hero) && span("sg-owners", span("tag", "Guest"));
    return div(
      "sg-candidate",
      button([...heroFace(reference, hero), guest], toggle, {
        class: "sg-hero",
        "aria-pressed": team.has(hero),
        "data-key": hero,
        "data-hero": hero,
      }),
      aboutButton(`the ${hero}`, () => openHero(reference, hero)),
    );
  };
  /** @param {string} role */
  const roleGroup = (role) => {
    const heroes = [...unlocked, ...guests].filter((hero) => roles[hero] === role);
    const count = heroes.filter((hero) => team.has(hero)).length;
    const room =
      heroes.some((hero) => guests.includes(hero)) &&
      ` (${guest_places} may be ${guest_places === 1 ? "a guest" : "guests"})`;
    return h(
      "fieldset",
      { style: { "--count": heroes.length } },
      h(
        "legend",
        { class: count !== places[role] && "campaign-invalid" },
        `Your ${role} heroes: ${count} of ${places[role]}`,
        room,
      ),
      div("sg-heroes", heroes.map(card)),
    );
  };
  const draw = () => fill(element, Object.keys(places).map(roleGroup));
  draw();
  return { element, read: () => [...team] };
}
