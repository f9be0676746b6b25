import { ascensionCard, crest } from "web/games/battle/panels/hero-cards.js";
import { roster } from "web/games/climb/roster.js";
import { button, dimParagraph, div, h, openDialog, span } from "web/shared/dom.js";

/** The dialog in which an ascended hero takes another ascension. @param {Host} host @param {Json} position */
export async function openAscensions(host, position) {
  const { heroes } = await host.ask({ ask: "picker" });

  /** @param {Json} hero */
  function heroSection(hero) {
    const changed = position.run.ascended.includes(hero.name);
    const { ascensions } = heroes.find((/** @type {Json} */ card) => card.class === hero.name);
    const cards = ascensions.map((/** @type {Json} */ ascension) => {
      const chosen = ascension.name === hero.ascension;
      const ascend = async (/** @type {Element} */ where) => {
        if (await host.act({ do: "ascend", hero: hero.name, ascension: ascension.name }, where))
          dialog.close();
      };
      const label = chosen ? "Current" : `Become ${ascension.name}`;
      return ascensionCard(ascension, {
        chosen,
        control: button(label, ascend, { disabled: chosen || changed }),
      });
    });
    return h(
      "section",
      { class: "stack", "aria-label": hero.name },
      h(
        "header",
        { class: "climb-hero" },
        crest(hero.name),
        h("h3", {}, hero.name),
        changed && span("dim", "has changed on this floor"),
      ),
      div("hero-cards", cards),
    );
  }

  const dialog = openDialog(
    "Ascensions",
    dimParagraph("A hero may change once a floor. The new ultimate goes on its bar."),
    roster(position)
      .filter((hero) => hero.ascension)
      .map(heroSection),
  );
}
