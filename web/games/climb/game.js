import { BATTLE_SOUNDS } from "web/games/battle/sounds.js";
import { BATTLE_STYLES } from "web/games/battle/styles.js";
import { roster } from "web/games/climb/roster.js";
import { line, picture, shape } from "web/shared/art.js";
import { svg } from "web/shared/dom.js";

/** @satisfies {GameExtras} */
export default {
  order: 3,
  art,
  styles: [
    ...BATTLE_STYLES,
    ...["climb", "summary", "team/team", "items/items"].map((name) => `games/climb/${name}`),
  ],
  options: {
    floors: { label: "End at floor", blank: "Endless" },
    tries: { label: "Most battles", blank: "No limit" },
    practice: { label: "Practise only floor", blank: "A whole climb" },
  },
  endings: {
    conceded: "The heroes have left the tower.",
    floor_won: "The floor that you aimed for is won.",
    out_of_tries: "That was the last of the battles allowed.",
    fight_won: "The fight is won.",
    fight_lost: "The fight is lost.",
  },
  turnEndFact: "turn_ended",
  sounds: {
    ...BATTLE_SOUNDS,
    chest_opened: "reward",
    found: "reward",
    bought: "reward",
    sold: "reward",
    combined: "reward",
    battle_won: "reward",
    battle_lost: "fall",
  },
  progress: ({ position: { run, battle } }) => ({ floor: run?.floor ?? battle?.floor, practice: !run }),
  describeMatch: ({ progress, scenario }) =>
    scenario || !progress?.floor
      ? undefined
      : `${progress.practice ? "practice on " : ""}floor ${progress.floor}`,
  saveName: ({ position: { run } }) => (run ? `climb-floor-${run.floor}` : "climb-practice"),
  summary,
  lobbyPanels: async ({ practice }) => (await import("web/games/climb/lobby.js")).lobbyPanels(practice),
};

/** @param {Json} view @returns {[string, string | number][]} */
function summary({ position }) {
  const { run, battle } = position;
  if (!battle) return [];
  const heroes = roster(position);
  if (!run)
    return [
      ["Turns", battle.turn],
      ["Heroes standing", `${heroes.filter(({ id }) => id in battle.units).length} of ${heroes.length}`],
    ];
  return [
    ["Floors won", run.highest - 1],
    ["Battles", run.tries],
    ["Highest level", Math.max(...heroes.map(({ level }) => level))],
  ];
}

/** A tower whose top is out of sight. */
function art() {
  const stars = [
    [30, 20],
    [66, 42],
    [98, 14],
    [214, 30],
    [290, 50],
    [300, 14],
  ];
  return picture("#10152c, #3a3f6e", [
    ...stars.map(([cx, cy]) => svg("circle", { cx, cy, r: 1.2, fill: "#efe6d2" })),
    shape("M256 14a15 15 0 1 0 14 22 13 13 0 0 1-14-22z", "#f1e4c3"),
    shape("M0 96l50-30 44 24 40-14 90 12 44-22 52 26v18H0z", "#1a2038"),
    shape("M142-2h36l12 112h-60z", "#6d7388"),
    shape("M164-2h14l12 112h-20z", "#51566b"),
    line("M139 22l42-8M136 52l48-9M133 82l54-10", "#2c3147", 4),
    ...[
      [156, 0],
      [150, 28],
      [162, 55],
    ].map(([x, y]) => shape(`M${x} ${y + 12}v-8a4 4 0 0 1 8 0v8z`, "#f3c969")),
    shape("M151 110V98a9 9 0 0 1 18 0v12z", "#f0a04b"),
    line("M92 30h44M108 38h22M186 60h48M196 52h20", "#c9d3e044", 7),
  ]);
}
