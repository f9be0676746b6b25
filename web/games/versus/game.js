import { BATTLE_SOUNDS } from "web/games/battle/sounds.js";
import { BATTLE_STYLES } from "web/games/battle/styles.js";
import { line, picture, shape } from "web/shared/art.js";
import { humanize, svg } from "web/shared/dom.js";

/** @satisfies {GameExtras} */
export default {
  order: 2,
  art,
  styles: [...BATTLE_STYLES, "games/versus/versus"],
  endings: {
    last_standing: "Only one team is left standing.",
    mutual_wipe: "Both teams lost their last hero at once.",
  },
  turnEndFact: "turn_ended",
  setupTask: "choose a team",
  isInSetup: ({ position }) => !position.battle,
  sounds: BATTLE_SOUNDS,
  summary,
  progress: ({ position }) => ({ turn: position.battle?.turn ?? null }),
  describeMatch: ({ progress }) => (progress?.turn ? `turn ${progress.turn}` : undefined),
};

/** The fog has lifted by now, so both sides can be counted. @param {Json} view @param {string} seat @returns {[string, string | number][]} */
function summary({ position: { battle, teams } }, seat) {
  if (!battle) return [];
  const heroes = Object.values(battle.units).filter((unit) => unit.role === "hero");
  /** @param {string} side @returns {[string, string]} */
  const survivors = (side) => {
    const whose = seat === side ? "Your" : Object.hasOwn(teams, seat) ? "Their" : `${humanize(side)}'s`;
    const { length } = heroes.filter((unit) => unit.side === side);
    return [`${whose} heroes standing`, teams[side] ? `${length} of ${teams[side].length}` : `${length}`];
  };
  return [["Turns", battle.turn], ...Object.keys(teams).map(survivors)];
}

/** Two armies across a river, one of them half in fog. */
function art() {
  const ranks = [
    [52, 66],
    [84, 56],
    [74, 88],
    [112, 76],
  ];
  return picture("#27405e, #c98f5a 60%", [
    shape("M0 48l46-26 34 18 44-24 50 28 50-26 40 20 56-18v90H0z", "#2c4654"),
    shape("M0 54q80-16 160-4t160-4v64H0z", "#3f6b45"),
    shape("M158 50q-18 16-2 30t-14 30h34q18-18 0-32t-8-27z", "#4f8fc0"),
    ...[22, 134, 196, 300].map((x) => shape(`M${x} 34l9 22h-18z`, "#23452f")),
    ...ranks.map(([cx, cy]) =>
      svg("circle", { cx, cy, r: 10, fill: "#1f4f86", stroke: "#5aa9f0", "stroke-width": 2.5 }),
    ),
    ...ranks.map(([x, y]) =>
      svg("path", {
        d: `M${320 - x} ${y - 12}l12 12-12 12-12-12z`,
        fill: "#8a2f22",
        stroke: "#f0765a",
        "stroke-width": 2.5,
      }),
    ),
    line("M262 50h70M244 66h90M270 82h60M236 98h100", "#c9d3e077", 13),
  ]);
}
