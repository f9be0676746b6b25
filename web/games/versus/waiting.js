import { lineUp } from "web/games/versus/lineup.js";
import { dimParagraph, div, h, humanize } from "web/shared/dom.js";

/**
 * Before the battle, for whoever has no team to choose: how far each side has come.
 * @param {Host} host @param {Json} view @param {(member: Json) => unknown} [describe]
 */
export function waitingScreen(host, view, describe) {
  const { teams } = view.position;
  const sides = Object.keys(teams).map((side) => {
    const name = host.nameOf(side) ?? humanize(side);
    return h(
      "section",
      { class: "panel stack", "aria-label": name },
      h("h3", { class: `versus-${side}` }, `${name} ${progress(view, side)}`),
      teams[side]
        ? lineUp(teams[side], side, describe)
        : !view.result && dimParagraph("Their team is revealed when the battle begins."),
    );
  });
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
