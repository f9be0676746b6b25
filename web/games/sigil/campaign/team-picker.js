// Choosing a mission's team. The server says who may come, and judges the choice.

import { emblem } from "web/games/sigil/emblems.js";
import { button, div, fill, h, humanize, row } from "web/shared/dom.js";

/** @param {Json} progress */
export function teamPicker({ unlocked, guests, guest_places, roles, places, usual_team }) {
  /** @type {Set<string>} */
  const team = new Set(usual_team);
  const element = div("campaign-team");

  /** @param {string} hero */
  const card = (hero) => {
    const toggle = () => {
      if (!team.delete(hero)) team.add(hero);
      draw();
    };
    const label = [
      heroMark(hero, "blue"),
      h("strong", {}, hero),
      guests.includes(hero) && h("small", {}, "Guest"),
    ];
    return button(label, toggle, {
      class: "campaign-hero",
      "aria-pressed": team.has(hero),
      "data-key": hero,
    });
  };
  /** @param {string} role */
  const roleGroup = (role) => {
    const heroes = [...unlocked, ...guests].filter((hero) => roles[hero] === role);
    const count = heroes.filter((hero) => team.has(hero)).length;
    const room = heroes.some((hero) => guests.includes(hero)) && `, with room for ${guest_places} as guests`;
    return h(
      "fieldset",
      {},
      h(
        "legend",
        { class: count !== places[role] && "campaign-invalid" },
        `${humanize(role)}: ${count} of ${places[role]}`,
        room,
      ),
      row(heroes.map(card)),
    );
  };
  const draw = () => fill(element, Object.keys(places).map(roleGroup));
  draw();
  return { element, read: () => [...team] };
}

/** @param {string} hero @param {"blue" | "red"} side */
export function heroMark(hero, side) {
  return h("span", { class: ["crest", side], "aria-hidden": true }, emblem(hero));
}
