/** @import { Draft } from "web/games/versus/draft.js" */
import { ascensionCard, crest, equipmentText, heroNumbers } from "web/games/battle/panels/hero-cards.js";
import { lineUp } from "web/games/versus/lineup.js";
import { button, div, fill, h, row, span } from "web/shared/dom.js";

/** Choosing a team. The draft is the page's own until the player is ready. */
export class TeamPicker {
  element = h("section", { class: "versus-picker stack" });
  #suggestions = 0;
  #playable = false;
  #host;
  #offer;
  #draft;
  /** The class whose ascensions are laid out. @type {Json} */
  #open;

  /** @param {Host} host @param {Json} offer The answer to `picker`. @param {Draft} draft */
  constructor(host, offer, draft) {
    this.#draft = draft;
    this.#host = host;
    this.#offer = offer;
    this.#open = offer.classes[0];
  }

  get #team() {
    return this.#draft.team;
  }

  /** @param {boolean} playable */
  show(playable) {
    this.#playable = playable;
    this.#draw();
  }

  /** @param {Json[]} team */
  #change(team) {
    this.#draft.change(team);
    this.#draw();
  }

  /** The legal actions are sample teams, and each press takes the next. */
  async #suggest() {
    const actions = await this.#host.actions().catch(() => []);
    const samples = actions.filter((action) => action.do === "choose_team");
    if (samples.length) this.#change(samples[this.#suggestions++ % samples.length].team);
  }

  /** @param {string} hero */
  #member(hero) {
    return this.#team.find((member) => member.hero === hero);
  }

  #draw() {
    const { team_size: size, classes } = this.#offer;
    const [sample] = this.#open.ascensions;
    fill(
      this.element,
      this.#heading(),
      lineUp(this.#team, this.#host.seat, { size, change: (team) => this.#change(team) }),
      h("h2", {}, "Classes"),
      div("versus-classes", classes.map(this.#classTile, this)),
      row(h("h2", {}, `${this.#open.class} ascensions`), span("dim", equipmentText(sample))),
      div("hero-cards", this.#open.ascensions.map(this.#ascension, this)),
    );
  }

  #heading() {
    const { team_size: size, level } = this.#offer;
    const lacking = size - this.#team.length;
    const hint = lacking
      ? `Pick a class, then enlist one of its level ${level} ascensions. ${lacking} more to go.`
      : "They line up in this order. The other side sees them only when the battle starts.";
    const ready = (/** @type {Element} */ where) =>
      this.#host.act({ do: "choose_team", team: this.#team }, where);
    return h(
      "header",
      { class: "split-heading row" },
      h("div", {}, h("h2", {}, "Choose your team"), h("p", { class: "dim", role: "status" }, hint)),
      row(
        button("Suggest a team", () => this.#suggest(), {
          class: [lacking === size && "primary"],
          disabled: !this.#playable,
        }),
        button("Clear", () => this.#change([]), { disabled: lacking === size }),
        button("Ready", ready, { class: [!lacking && "primary"], disabled: lacking > 0 || !this.#playable }),
      ),
    );
  }

  /** @param {Json} offered */
  #classTile(offered) {
    const name = offered.class;
    const place = this.#team.findIndex((member) => member.hero === name) + 1;
    const open = () => {
      this.#open = offered;
      this.#draw();
    };
    const face = [
      crest(name, place ? this.#host.seat : "unpicked"),
      name,
      place > 0 && span("hero-place", place),
    ];
    return button(face, open, {
      "aria-label": name,
      "data-key": name,
      "aria-pressed": offered === this.#open,
    });
  }

  /** @param {Json} card */
  #ascension(card) {
    const { classes, team_size: size } = this.#offer;
    const pick = { hero: card.class, ascension: card.name };
    const member = this.#member(card.class);
    const chosen = member?.ascension === card.name;
    const full = !member && this.#team.length === size;
    const others = this.#team.filter((each) => each !== member);
    const enlisted = member ? this.#team.map((each) => (each === member ? pick : each)) : [...others, pick];
    const label = chosen ? "Dismiss" : member ? "Take instead" : full ? "The team is full" : "Enlist";
    const peers = classes.flatMap((/** @type {Json} */ each) => each.ascensions);
    return ascensionCard(card, {
      chosen,
      numbers: heroNumbers(card, peers),
      control: button(label, () => this.#change(chosen ? others : enlisted), {
        "data-key": card.name,
        disabled: full,
      }),
    });
  }
}
