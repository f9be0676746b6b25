// Choosing a mission's team. The server says who may come, and judges the choice.

/** @import { Json } from "../shared/types.js" */
import { button, fill, h, words } from "../shared/dom.js";
import { emblem } from "../sigil/emblems.js";

/** @param {Json} progress */
export function teamPicker({ unlocked, guests, guest_places, roles, places, usual_team }) {
  /** @type {Set<string>} */
  const team = new Set(usual_team);
  const element = h("div", { class: "lobby-team" });

  /** @param {string} hero */
  const card = (hero) => {
    const toggle = () => {
      if (!team.delete(hero)) team.add(hero);
      draw();
    };
    const label = [
      heroMark(hero, "first"),
      h("strong", {}, hero),
      guests.includes(hero) && h("small", {}, "Guest"),
    ];
    return button(label, toggle, { class: "lobby-hero", "aria-pressed": team.has(hero), "data-key": hero });
  };
  /** @param {string} role */
  const rank = (role) => {
    const heroes = [...unlocked, ...guests].filter((hero) => roles[hero] === role);
    const count = heroes.filter((hero) => team.has(hero)).length;
    const room = heroes.some((hero) => guests.includes(hero)) && `, with room for ${guest_places} as guests`;
    return h(
      "fieldset",
      {},
      h(
        "legend",
        { class: count !== places[role] && "lobby-amiss" },
        `${words(role)}: ${count} of ${places[role]}`,
        room,
      ),
      h("div", { class: "row" }, heroes.map(card)),
    );
  };
  const draw = () => fill(element, Object.keys(places).map(rank));
  draw();
  return { element, read: () => [...team] };
}

/** @param {string} hero @param {"first" | "second"} side */
export function heroMark(hero, side) {
  return h("span", { class: ["lobby-mark", side], "aria-hidden": true }, emblem(hero));
}
