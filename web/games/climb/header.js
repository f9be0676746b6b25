import { openAscensions } from "web/games/climb/ascension-dialog.js";
import { openFloors } from "web/games/climb/floors.js";
import { gold } from "web/games/climb/gold.js";
import { counted, roster } from "web/games/climb/roster.js";
import { openTeam } from "web/games/climb/team.js";
import { button, dimParagraph, h, row, tags } from "web/shared/dom.js";
import { asyncButton } from "web/shared/refusal.js";

/** The run's floor and goal, and its buttons. @param {Host} host @param {BoardUpdate} update */
export function climbHeader(host, update) {
  const { position, options } = update.view;
  const { run, battle } = position;
  const heading = run ? `Floor ${run.floor}` : "Practice fight";
  const labels = run
    ? [
        run.floors[run.floor].biome,
        options.floors && `Goal: floor ${options.floors}`,
        options.tries && `${run.tries} of ${counted(options.tries, "battle")}`,
      ]
    : [battle.floor > 0 && `Floor ${battle.floor}`];
  return [
    h(
      "div",
      {},
      row(h("h2", {}, heading), tags(...labels), position.spoils && gold(position.gold)),
      dimParagraph(goal(position)),
    ),
    host.live && host.seat !== "watcher" && row(controls(host, update)),
  ];
}

/** @param {Json} position */
function goal({ phase, battle, run }) {
  if (phase === "won") return run ? "The floor is won." : "The fight is won.";
  if (phase === "lost") return "Every hero has fallen.";
  if (phase === "shop") return "A merchant waits on the stairs, before this floor's battle.";
  const { length } = Object.values(battle.units).filter((unit) => unit.role === "monster");
  if (!length) return "No monster is left.";
  const foes = length === 1 ? "last monster" : `${length} monsters${phase === "battle" ? " left" : ""}`;
  return `Defeat the ${foes}${battle.throne ? ", or seize the throne" : ""}.`;
}

/** @param {Host} host @param {BoardUpdate} update */
function controls(host, { view, playable }) {
  const { position } = view;
  const { phase, run, battle } = position;
  const attributes = { disabled: !playable || battle.choices.length > 0 };
  /** @param {string} label @param {(host: Host, position: Json) => Promise<unknown>} open */
  const opener = (label, open) => asyncButton(label, () => open(host, position), attributes);
  const save = asyncButton("Save", () => host.save(), { title: "Download a save file" });
  if (!run || view.result) return [save];
  return [
    phase === "prepare" && opener("Choose team", openTeam),
    phase !== "battle" &&
      roster(position).some((hero) => hero.ascension) &&
      opener("Ascensions", openAscensions),
    opener("Floors", openFloors),
    save,
    phase === "prepare" &&
      button("Begin the battle", (where) => host.act({ do: "start" }, where), {
        class: "primary",
        ...attributes,
      }),
  ];
}
