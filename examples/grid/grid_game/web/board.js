// Choose one of your units, then a tile to move to or an enemy to attack.

import { div, fill, h, svg } from "web/shared/dom.js";
import { seatColour } from "web/shared/seats.js";

/** @param {Host} host @returns {Board} */
export function createBoard(host) {
  const map = svg("svg", { role: "group", "aria-label": "The map" });
  const caption = h("p", { class: "dim" });
  let rules;
  let units = [];
  let actions = [];
  let chosen = null;

  /** Makes a shape a button, for the pointer and the keyboard. */
  function pressable(label, press) {
    const onkeydown = ({ key }) => key === "Enter" && press();
    return { role: "button", tabindex: 0, "aria-label": label, "data-key": label, onclick: press, onkeydown };
  }

  function choose(id) {
    chosen = id;
    draw();
  }

  function piece({ id, side, x, y, hp }) {
    const attack = actions.find((action) => action.unit === chosen && action.target === id);
    const control = attack
      ? pressable(`Attack unit ${id}`, () => host.act(attack, caption))
      : actions.some(({ unit }) => unit === id) && pressable(`Unit ${id}`, () => choose(id));
    return svg(
      "g",
      {
        class: ["grid-unit", id === chosen && "chosen", attack && "target"],
        transform: `translate(${x} ${y})`,
        ...control,
      },
      svg("title", {}, `Unit ${id}: ${hp} HP`),
      svg("rect", { width: 1, height: 1, rx: side === "0" ? 0.5 : 0.1, fill: seatColour(host.seats, side) }),
      svg("text", { x: 0.5, y: 0.7 }, id),
      svg("rect", { class: "grid-hp", y: 1, width: hp / rules.hp, height: 0.15 }),
    );
  }

  function step(move) {
    const { x, y } = move;
    const control = pressable(`Move to ${x}, ${y}`, () => host.act(move, caption));
    return svg("rect", { class: "grid-step", x, y, width: 1, height: 1, ...control });
  }

  function draw() {
    const living = units.filter(({ hp }) => hp);
    const eyes = living.filter(({ side }) => side === host.seat);
    const tiles = Array.from({ length: rules.size ** 2 }, (_, n) => [
      n % rules.size,
      Math.floor(n / rules.size),
    ]);
    const seen = tiles.filter(([x, y]) =>
      eyes.some((eye) => Math.abs(eye.x - x) + Math.abs(eye.y - y) <= rules.sight),
    );
    const squares = (some) => some.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");
    map.setAttribute("viewBox", `0 0 ${rules.size} ${rules.size}`);
    fill(
      map,
      svg("path", { class: "grid-fog", d: squares(tiles) }),
      svg("path", { class: "grid-seen", d: squares(seen) }),
      living.map(piece),
      actions.filter((action) => action.do === "move" && action.unit === chosen).map(step),
    );
  }

  return {
    element: div("grid-board", map, caption),
    async show({ view: { position }, playable }) {
      rules ??= await host.ask({ ask: "rules" });
      actions = playable ? await host.actions() : [];
      units = position.units;
      if (!playable) chosen = null;
      const hint = playable ? " Choose a unit, then a tile or an enemy." : "";
      caption.textContent = `${position.played} of ${rules.moves} actions played.${hint}`;
      draw();
    },
  };
}
