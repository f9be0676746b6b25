/** @import { Host, Json } from "../shared/types.js" */
import { button, fill, h, sheet } from "../shared/dom.js";
import { task } from "../shared/refusal.js";
import { sameTile } from "../shared/tile.js";
import { arms, crest, heroNumbers, powerNote } from "../versus/cards.js";

/**
 * The sheet on which the roster's fighters are chosen.
 * @param {Host} host
 * @param {() => Json} position Gives the one that the board shows now.
 */
export async function openTeam(host, position) {
  const offer = await host.ask({ ask: "picker" });
  /** @type {string[]} */
  let team = offer.team;
  const body = h("div", { class: "stack" });
  const dialog = sheet("Choose your team", body);
  dialog.classList.add("climb-team");

  /** @param {Json} card */
  function heroCard(card) {
    const name = card.class;
    const place = team.indexOf(name) + 1;
    const toggle = () => {
      team = place ? team.filter((each) => each !== name) : [...team, name];
      draw();
    };
    return h(
      "article",
      { class: ["muster-card panel", place && "chosen"], "aria-label": name },
      h(
        "header",
        { class: "climb-hero" },
        crest(name, place ? "blue" : "unsworn"),
        h("div", {}, h("h3", {}, name), h("small", { class: "dim" }, `Level ${card.level}`)),
        place > 0 && h("span", { class: "muster-place" }, place),
      ),
      heroNumbers(card, offer.heroes),
      h("small", { class: "dim" }, arms(card)),
      powerNote("ability", card.ability),
      button(place ? "Bench" : "Enlist", toggle, { "data-key": name }),
    );
  }

  /** @param {Element} where */
  async function confirm(where) {
    const placed = Object.values(position().battle.units).filter((unit) => unit.role === "hero");
    if (!(await host.act({ do: "choose_team", team }, where))) return;
    // The rules line a chosen team up afresh, so those who stay in it are put back where they stood.
    for (const { id, tile } of placed) {
      const hero = position().battle.units[id];
      if (hero && !sameTile(hero.tile, tile)) await host.act({ do: "place", unit: id, to: tile }, where);
    }
    dialog.close();
  }

  function draw() {
    const spare = team.length - offer.slots;
    const hint =
      spare === 0
        ? "Heroes on the bench earn no experience."
        : `${spare > 0 ? "Bench" : "Enlist"} ${Math.abs(spare)} more.`;
    fill(
      body,
      h(
        "div",
        { class: "muster-heading" },
        h("p", { role: "status" }, h("b", {}, `${team.length} of ${offer.slots} chosen. `), hint),
        task("Take this team", confirm, { class: "primary", disabled: spare !== 0 }),
      ),
      h("div", { class: "muster-cards" }, offer.heroes.map(heroCard)),
    );
  }

  draw();
}
