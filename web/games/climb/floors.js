import { counted } from "web/games/battle/panels/wording.js";
import { goal } from "web/games/climb/goal.js";
import { gold } from "web/games/climb/gold.js";
import { askToConfirm, button, dimParagraph, h, openDialog, row, span, tags } from "web/shared/dom.js";
import { asyncButton } from "web/shared/refusal.js";

/** Where the run stands, the tower so far from the top down, and saving. @param {Host} host @param {BoardUpdate} update */
export async function openFloors(host, { view: { position, options }, playable }) {
  const { phase, run, battle } = position;
  const { floors } = run && host.live ? await host.ask({ ask: "floors" }) : { floors: [] };
  const mayTravel = playable && !battle.choices.length;

  /** @param {number} floor @param {Element} where */
  async function travel(floor, where) {
    const loss = "Your heroes keep the XP, gold and gear that they have won. The monsters all come back.";
    if (phase === "battle" && !(await askToConfirm("Leave this battle?", loss, "Leave it"))) return;
    if (await host.act({ do: "travel", floor }, where)) dialog.close();
  }

  /** @param {Json} floor */
  function floorRow(floor) {
    const labels = [
      floor.boss && "Boss",
      floor.elite && "Elite",
      floor.shop && "Shop",
      floor.chests_left > 0 && counted(floor.chests_left, "chest"),
      floor.legendary_given && "Legendary taken",
    ];
    const again = floor.current && phase !== "prepare" && phase !== "shop";
    return h(
      "li",
      { "aria-current": floor.current },
      h("b", {}, floor.floor),
      row(floor.biome ?? "Unexplored", floor.cleared && span("tag good", "Cleared"), tags(...labels)),
      floor.current && !again
        ? span("dim", "You are here")
        : mayTravel &&
            button(again ? "Start over" : "Travel", (where) => travel(floor.floor, where), {
              "aria-label": again ? `Start over on floor ${floor.floor}` : `Travel to floor ${floor.floor}`,
            }),
    );
  }

  const terms = [
    run && options.floors && `Goal: floor ${options.floors}`,
    run && options.tries && `${run.tries} of ${counted(options.tries, "battle")}`,
  ];
  const dialog = openDialog(
    run ? "The tower" : "Practice fight",
    h(
      "div",
      { class: "climb-scroll stack", tabindex: 0 },
      row(
        h("p", { class: "climb-grow" }, goal(position)),
        tags(...terms),
        position.spoils && gold(position.gold),
      ),
      floors.length > 0 && h("ol", { class: "climb-floors" }, floors.map(floorRow)),
    ),
    h(
      "footer",
      {},
      dimParagraph(run && "Any floor reached can be fought again, for XP, gear and gold."),
      host.live && host.seat !== "watcher" && asyncButton("Download a save", () => host.save()),
    ),
  );
  dialog.classList.add("climb-dialog");
}
