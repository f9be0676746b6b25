/** @import { Host, Json, Moment } from "../shared/types.js" */
import { button, h } from "../shared/dom.js";
import { task } from "../shared/refusal.js";
import { openAscensions } from "./ascensions.js";
import { openFloors } from "./floors.js";
import { gold } from "./gold.js";
import { counted, roster } from "./roster.js";
import { openTeam } from "./team.js";

/**
 * Where the run stands, and what can be done with it.
 * @param {Host} host
 * @param {Moment} moment
 * @param {() => Json} latest Gives the position that the board shows by then.
 */
export function climbBar(host, moment, latest) {
  const { position, options } = moment.view;
  const { run, battle } = position;
  const heading = run ? `Floor ${run.floor}` : "Practice fight";
  const tags = run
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
      h(
        "div",
        { class: "row" },
        h("h2", {}, heading),
        tags.filter(Boolean).map((tag) => h("span", { class: "tag" }, tag)),
        position.spoils && gold(position.gold),
      ),
      h("p", { class: "dim" }, goal(position)),
    ),
    host.live && host.seat !== "watcher" && h("div", { class: "row" }, controls(host, moment, latest)),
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

/** @param {Host} host @param {Moment} moment @param {() => Json} latest */
function controls(host, { view, playable }, latest) {
  const { position } = view;
  const { phase, run, battle } = position;
  const traits = { disabled: !playable || battle.choices.length > 0 };
  /** @param {string} label @param {(host: Host, position: Json) => Promise<unknown>} open */
  const opener = (label, open) => task(label, () => open(host, position), traits);
  const save = task("Save", () => host.save(), { title: "Download a save file" });
  if (!run || view.result) return [save];
  return [
    phase === "prepare" && opener("Choose team", () => openTeam(host, latest)),
    phase !== "battle" &&
      roster(position).some((hero) => hero.ascension) &&
      opener("Ascensions", openAscensions),
    opener("Floors", openFloors),
    save,
    phase === "prepare" &&
      button("Begin the battle", (where) => host.act({ do: "start" }, where), {
        class: "primary",
        ...traits,
      }),
  ];
}
