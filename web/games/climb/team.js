import { crest, equipmentText, heroNumbers, powerNote } from "web/games/battle/panels/hero-cards.js";
import { button, div, fill, h, openDialog, span } from "web/shared/dom.js";
import { asyncButton } from "web/shared/refusal.js";

/** The dialog for choosing which heroes fight. @param {Host} host */
export async function openTeam(host) {
  const offer = await host.ask({ ask: "picker" });
  /** @type {string[]} */
  let team = offer.team;
  const body = div("stack");
  const dialog = openDialog("Choose your team", body);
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
      { class: ["hero-card panel", place && "chosen"], "aria-label": name },
      h(
        "header",
        { class: "climb-hero" },
        crest(name, place ? "blue" : "unpicked"),
        h("div", {}, h("h3", {}, name), h("small", { class: "dim" }, `Level ${card.level}`)),
        place > 0 && span("hero-place", place),
      ),
      heroNumbers(card, offer.heroes),
      h("small", { class: "dim" }, equipmentText(card)),
      powerNote("ability", card.ability),
      button(place ? "Bench" : "Enlist", toggle, { "data-key": name }),
    );
  }

  /** @param {Element} where */
  async function confirm(where) {
    if (await host.act({ do: "choose_team", team }, where)) dialog.close();
  }

  function draw() {
    const spare = team.length - offer.slots;
    const hint =
      spare === 0
        ? "Heroes on the bench earn no experience."
        : `${spare > 0 ? "Bench" : "Enlist"} ${Math.abs(spare)} more.`;
    fill(
      body,
      div(
        "split-heading row",
        h("p", { role: "status" }, h("b", {}, `${team.length} of ${offer.slots} chosen. `), hint),
        asyncButton("Take this team", confirm, { class: "primary", disabled: spare !== 0 }),
      ),
      div("hero-cards", offer.heroes.map(heroCard)),
    );
  }

  draw();
}
