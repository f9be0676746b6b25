import { unlockNotice } from "web/games/sigil/campaign/unlocks.js";
import { nearAndFar, unitsOf } from "web/games/sigil/perspective.js";
import { line, picture } from "web/shared/art.js";
import { button, div, svg } from "web/shared/dom.js";

/** @param {Json} view */
const isDrafting = ({ position }) => position.round === 0;
const campaign = () => import("web/games/sigil/campaign/screen.js");
const STYLES = [
  ...["sigil", "reference/heroes", "reference/cards", "reference/dialogs"],
  ...[
    "field/field",
    "field/piece",
    "field/effects",
    "panels/panels",
    "draft",
    "compact",
    "campaign/campaign",
  ],
];

/** @satisfies {GameExtras} */
export default {
  order: 1,
  art,
  styles: STYLES.map((name) => `games/sigil/${name}`),
  options: {
    suite: {
      label: "Each hero's cards",
      choices: [
        ["small", "Small suite"],
        ["full", "Full suite"],
      ],
    },
    card_damage: {
      label: "Card damage",
      choices: [
        ["flat", "The card's own"],
        ["attack", "An attack, plus a bonus"],
      ],
    },
    sigil_cost: {
      label: "A sigil costs",
      choices: [
        ["free", "Nothing"],
        ["turn", "The move and the action"],
      ],
    },
    draw: {
      label: "After a turn",
      choices: [
        ["both", "Both sides draw"],
        ["active", "Its side draws"],
      ],
    },
    dead_owner: {
      label: "A dead hero's cards",
      choices: [
        ["no_assist", "Lose their assist"],
        ["locked", "Can't be played"],
      ],
    },
    roster: {
      label: "Draft from",
      choices: [
        [11, "11 heroes"],
        [9, "9 heroes"],
        ["all", "Every hero"],
      ],
    },
    high_ground: {
      label: "High ground",
      hint: "by row,column",
      blank: "None",
      asText: (tiles) => tiles.join(" "),
    },
    round_limit: { label: "Round limit" },
  },
  endings: {
    last_standing: "Only one team is left standing.",
    round_limit: "The last round is over, and the survivors are counted.",
  },
  turnEndFact: "turn_ended",
  hasNoSecrets: isDrafting,
  setupTask: "choose a team",
  isInSetup: isDrafting,
  lobbyPanels: async () => [(await campaign()).campaignPanel()],
  screens: { campaign: async () => (await campaign()).campaignScreen() },
  sounds: { picked: "move", moved: "move", cast: "cast", damaged: "hit", healed: "heal", died: "fall" },
  summary,
  progress: ({ position }) => ({ round: position.round }),
  describeMatch,
  afterMatch: (stored) => (stored.campaign ? afterMission(stored) : undefined),
};

/** Each pair of numbers has the seat's own side first. @type {NonNullable<GameExtras["summary"]>} */
function summary({ position }, seat) {
  if (!position.round) return [];
  /** @param {(unit: Json) => number} count */
  const totals = (count) =>
    nearAndFar(seat)
      .map((side) => unitsOf(position, side).reduce((sum, id) => sum + count(position.units[id]), 0))
      .join("–");
  return [
    [position.round === 1 ? "Round" : "Rounds", position.round],
    ["Heroes standing", totals(({ hp }) => Math.sign(hp))],
    ["HP left", totals(({ hp }) => hp)],
  ];
}

/** @param {StoredMatch} stored */
function describeMatch({ terms: { options }, progress }) {
  const stage = progress && (progress.round ? `round ${progress.round}` : "the draft");
  return [options.mission && `mission ${options.mission}`, stage].filter(Boolean).join(", ") || undefined;
}

/** @param {StoredMatch} stored */
function afterMission({ terms, unlocks }) {
  return div(
    "stack",
    unlocks && terms.result?.winner === "a" && unlockNotice(unlocks),
    button("Back to the campaign", () => location.assign("#campaign"), { class: "primary" }),
  );
}

/** Three cards in a fan, before a ring of runes. */
function art() {
  /** @param {number} turn @param {string} sign @param {string} colour */
  const card = (turn, sign, colour) =>
    svg(
      "g",
      { transform: `rotate(${turn} 160 190) translate(160 56)` },
      svg("rect", { x: -27, y: -39, width: 54, height: 78, rx: 5, fill: "#f1e4c3", stroke: "#2a2116" }),
      svg("rect", { x: -22, y: -34, width: 44, height: 46, rx: 3, fill: colour }),
      line(sign, "#f1e4c3", 2.5),
      line("M-19 21h38M-19 28h26", "#9c8a63", 2),
    );
  return picture("#231b3d, #3d2b52", [
    svg("circle", {
      cx: 160,
      cy: 70,
      r: 108,
      fill: "none",
      stroke: "#e0b25c55",
      "stroke-width": 9,
      "stroke-dasharray": "2 7 9 5",
    }),
    svg("circle", { cx: 160, cy: 70, r: 96, fill: "#e0b25c14", stroke: "#e0b25c66" }),
    card(-20, "M0-27l12 4v10c0 9-6 14-12 17-6-3-12-8-12-17v-10zM0-20v17", "#1f4f86"),
    card(20, "M-12 2l24-26M12-24v7M12-24h-7M-12-8l10 10", "#8a2f22"),
    card(0, "M0-27a16 16 0 1 0 .1 0zM0-25l12 21h-24z", "#4b3480"),
  ]);
}
