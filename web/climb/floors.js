/** @import { Host, Json } from "../shared/types.js" */
import { button, h, sheet } from "../shared/dom.js";
import { counted } from "./roster.js";

/** The tower so far, from the top down. @param {Host} host @param {Json} position */
export async function openFloors(host, { phase }) {
  const { floors } = await host.ask({ ask: "floors" });

  /** @param {Json} row */
  function storey(row) {
    const travel = async (/** @type {Element} */ where) => {
      if (await host.act({ do: "travel", floor: row.floor }, where)) dialog.close();
    };
    const tags = [
      row.boss && "Boss",
      row.elite && "Elite",
      row.shop && "Shop",
      row.chests_left > 0 && counted(row.chests_left, "chest"),
      row.legendary_given && "Legendary taken",
    ];
    const again = row.current && phase !== "prepare" && phase !== "shop";
    return h(
      "li",
      { "aria-current": row.current },
      h("b", {}, row.floor),
      h(
        "div",
        { class: "row" },
        row.biome ?? "Unexplored",
        row.cleared && h("span", { class: "tag climb-good" }, "Cleared"),
        tags.filter(Boolean).map((tag) => h("span", { class: "tag" }, tag)),
      ),
      row.current && !again
        ? h("span", { class: "dim" }, "You are here")
        : button(again ? "Start over" : "Travel", travel, {
            "aria-label": again ? `Start over on floor ${row.floor}` : `Travel to floor ${row.floor}`,
          }),
    );
  }

  const hint =
    phase === "battle"
      ? "Travelling leaves this battle. You keep what it has earned."
      : "Any floor reached can be fought again, for experience, gear and gold.";
  const dialog = sheet(
    "Floors",
    h("p", { class: "dim" }, hint),
    h("ol", { class: "climb-floors" }, floors.map(storey)),
  );
}
