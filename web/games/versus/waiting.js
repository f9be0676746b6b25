import { lineUp } from "web/games/versus/lineup.js";
import { div, h, humanize } from "web/shared/dom.js";

/** Before the battle, for whoever has no team to choose: how far each side has come. @param {Json} view */
export function waitingScreen(view) {
  const { teams } = view.position;
  const sides = Object.keys(teams).map((side) =>
    h(
      "section",
      { class: "panel stack", "aria-label": humanize(side) },
      h("h3", { class: `versus-${side}` }, `${humanize(side)} ${progress(view, side)}`),
      teams[side] && lineUp(teams[side], side),
    ),
  );
  return div("versus-waiting stack", h("h2", {}, title(view)), sides);
}

/** @param {Json} view */
function title(view) {
  if (view.result) return "The match ended before its battle";
  return view.position.teams[view.as] ? "Waiting for the other side" : "The sides are choosing their teams";
}

/** @param {Json} view @param {string} side */
function progress({ absent, position, result, to_act }, side) {
  if (position.teams[side]) return "is ready";
  if (result) return "chose no team";
  if (absent.length) return absent.includes(side) ? "has yet to join" : "has joined";
  return to_act.includes(side) ? "is choosing…" : "is ready";
}
