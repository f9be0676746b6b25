import { crest } from "web/games/battle/panels/hero-cards.js";
import { mayChangeGear, roster } from "web/games/climb/roster.js";
import { xpBar } from "web/games/climb/team/experience.js";
import { heroSheet } from "web/games/climb/team/hero-sheet.js";
import { button, div, fill, h, openDialog, span } from "web/shared/dom.js";
import { asyncButton } from "web/shared/refusal.js";

/**
 * Opens the roster, in which any hero is inspected and, before a battle, the team is chosen.
 * @param {Host} host
 * @param {(hero: string) => unknown} openGear
 * @returns {import("web/games/climb/dialogs.js").LiveDialog}
 */
export function openTeam(host, openGear) {
  const tiles = h("div", { class: "climb-roster", role: "group", "aria-label": "Heroes" });
  const sheet = h("article", { class: "climb-sheet climb-scroll stack", tabindex: 0 });
  const footer = h("footer", {});
  const dialog = openDialog("Your heroes", div("climb-team", tiles, sheet), footer);
  dialog.classList.add("climb-dialog", "wide");
  /** The team as it is being chosen. @type {string[]} */
  let team;
  /** The hero whose sheet is shown. @type {string} */
  let shown;

  /** @param {BoardUpdate} update @param {Record<string, string> | undefined} powers */
  async function show({ view: { position }, playable }, powers) {
    const { heroes: cards, slots } = await host.ask({ ask: "picker" });
    const { run, phase } = position;
    const heroes = roster(position);
    team ??= run.team;
    shown ??= team[0];

    /** @param {Json} hero @param {number} index */
    function tile({ name, level, xp }, index) {
      const fights = team.includes(name);
      const inspect = () => {
        shown = name;
        draw();
        sheet.scrollTo(0, 0);
      };
      const face = [
        crest(name, fights ? "blue" : "unpicked"),
        span(
          "climb-grow",
          h("b", {}, name),
          h("small", {}, `Level ${level}`),
          xpBar(xp, cards[index].next_level_xp),
        ),
        fights && h("span", { class: "hero-place", role: "img", "aria-label": "in the team" }, "✓"),
      ];
      return button(face, inspect, {
        class: [fights && "fights"],
        "aria-pressed": name === shown,
        "data-key": name,
      });
    }

    /** @param {Json} hero */
    function controls(hero) {
      const mayEquip = playable && mayChangeGear(position) && run.team.includes(hero.name);
      /** @param {string} ascension */
      const ascend = (ascension) => {
        if (!hero.ascension) return undefined;
        if (ascension === hero.ascension) return span("good", "Its ascension now");
        return button(
          `Become ${ascension}`,
          (where) => host.act({ do: "ascend", hero: hero.name, ascension }, where),
          {
            disabled: !playable || run.ascended.includes(hero.name),
          },
        );
      };
      return { gear: mayEquip && button("Change gear", () => openGear(hero.name)), ascend };
    }

    function teamControls() {
      const spare = team.length - slots;
      const fights = team.includes(shown);
      const toggle = () => {
        team = fights ? team.filter((name) => name !== shown) : [...team, shown];
        draw();
      };
      /** @param {Element} where */
      const confirm = async (where) => {
        if (await host.act({ do: "choose_team", team }, where)) dialog.close();
      };
      const hint = spare
        ? `${spare > 0 ? "Bench" : "Enlist"} ${Math.abs(spare)} more.`
        : "The bench earns no XP.";
      return [
        h("p", { role: "status" }, h("b", {}, `${team.length} of ${slots} chosen. `), hint),
        button(`${fights ? "Bench" : "Enlist"} the ${shown}`, toggle, { "data-key": "toggle" }),
        asyncButton("Take this team", confirm, { class: "primary", disabled: spare !== 0 }),
      ];
    }

    function draw() {
      const [hero] = heroes.filter(({ name }) => name === shown);
      sheet.ariaLabel = shown;
      fill(tiles, heroes.map(tile));
      fill(sheet, heroSheet(hero, cards, powers, controls(hero)));
      fill(
        footer,
        playable && phase === "prepare"
          ? teamControls()
          : h("p", { class: "dim" }, "The team is chosen just before a battle."),
      );
    }

    draw();
  }

  return { dialog, show };
}
