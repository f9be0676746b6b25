import { counted } from "web/games/climb/roster.js";
import { button, dimParagraph, h, openDialog, row, span, tags } from "web/shared/dom.js";

/** The tower so far, from the top down. @param {Host} host @param {Json} position */
export async function openFloors(host, { phase }) {
  const { floors } = await host.ask({ ask: "floors" });

  /** @param {Json} floor */
  function floorRow(floor) {
    const travel = async (/** @type {Element} */ where) => {
      if (await host.act({ do: "travel", floor: floor.floor }, where)) dialog.close();
    };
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
        : button(again ? "Start over" : "Travel", travel, {
            "aria-label": again ? `Start over on floor ${floor.floor}` : `Travel to floor ${floor.floor}`,
          }),
    );
  }

  const hint =
    phase === "battle"
      ? "Travelling leaves this battle. You keep what it has earned."
      : "Any floor reached can be fought again, for experience, gear and gold.";
  const dialog = openDialog(
    "Floors",
    dimParagraph(hint),
    h("ol", { class: "climb-floors" }, floors.map(floorRow)),
  );
}
