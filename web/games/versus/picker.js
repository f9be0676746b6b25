/** @import { Draft } from "web/games/versus/draft.js" */
import { ascensionCard, crest, equipmentText } from "web/games/battle/panels/hero-cards.js";
import { classSkills, numbersOf } from "web/games/versus/class-details.js";
import { lineUp } from "web/games/versus/lineup.js";
import { button, div, fill, h, row, span } from "web/shared/dom.js";

/** Choosing a team. The draft is the page's own until the player is ready. */
export class TeamPicker {
  #heading = h("header", {});
  #classes = h("div", { class: "versus-classes", role: "group", "aria-label": "Classes" });
  /** It scrolls, and so outlives each drawing. */
  #details = h("section", { class: "versus-class stack", tabindex: 0, "aria-label": "The open class" });
  #footer = h("footer", {});
  element = div("versus-picker", this.#heading, this.#classes, this.#details, this.#footer);
  #suggestions = 0;
  /** Undefined until it is first shown. @type {boolean | undefined} */
  #playable;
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

  /** News of the other side draws nothing, or it could take a button from under a finger. @param {boolean} playable */
  show(playable) {
    if (playable === this.#playable) return;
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

  /** @param {string} hero */
  #openClass(hero) {
    this.#open = this.#offer.classes.find((/** @type {Json} */ each) => each.class === hero);
    this.#draw();
    this.#details.scrollTop = 0;
  }

  #draw() {
    const { team_size: size, classes } = this.#offer;
    const { class: name, ascensions } = this.#open;
    fill(
      this.#heading,
      h("h2", {}, "Choose your team"),
      h("p", { class: "dim", role: "status" }, this.#hint()),
    );
    fill(this.#classes, classes.map(this.#classTile, this));
    fill(
      this.#details,
      div(
        "split-heading row",
        h("div", {}, h("h2", {}, name), span("dim", equipmentText(ascensions[0]))),
        this.#orderButtons(),
      ),
      div("hero-cards", ascensions.map(this.#ascension, this)),
      classSkills(this.#open),
    );
    fill(
      this.#footer,
      lineUp(this.#team, this.#host.seat, ({ hero }) => this.#openClass(hero), size),
      this.#teamButtons(),
    );
  }

  #hint() {
    const { team_size: size, level } = this.#offer;
    const lacking = size - this.#team.length;
    if (lacking) return `Pick a class, then one of its level ${level} ascensions. ${lacking} more to go.`;
    return this.#member(this.#open.class)
      ? "They line up in this order, and stay secret until the battle."
      : `The team is full. Dismiss a hero to enlist the ${this.#open.class}.`;
  }

  #teamButtons() {
    const isFull = this.#team.length === this.#offer.team_size;
    const ready = (/** @type {Element} */ where) =>
      this.#host.act({ do: "choose_team", team: this.#team }, where);
    return div(
      "versus-buttons",
      button("Suggest a team", () => this.#suggest(), {
        class: [!this.#team.length && "primary"],
        disabled: !this.#playable,
      }),
      button("Clear", () => this.#change([]), { disabled: !this.#team.length }),
      button("Ready", ready, { class: [isFull && "primary"], disabled: !isFull || !this.#playable }),
    );
  }

  /** They move the open class's hero along the line-up. */
  #orderButtons() {
    const member = this.#member(this.#open.class);
    if (!member) return null;
    const place = this.#team.indexOf(member);
    /** @param {string} label @param {number} to */
    const move = (label, to) =>
      button(label, () => this.#change(this.#team.toSpliced(place, 1).toSpliced(to, 0, member)), {
        "aria-label": `Move the ${member.hero} ${label.toLowerCase()}`,
        disabled: !this.#team[to],
      });
    return row(move("Earlier", place - 1), move("Later", place + 1));
  }

  /** @param {Json} offered */
  #classTile(offered) {
    const name = offered.class;
    const place = this.#team.findIndex((member) => member.hero === name) + 1;
    const face = [
      crest(name, place ? this.#host.seat : "unpicked"),
      name,
      place > 0 && h("span", { class: "hero-place", "data-place": place }),
    ];
    return button(face, () => this.#openClass(name), {
      "aria-label": name,
      "data-key": name,
      "aria-pressed": offered === this.#open,
    });
  }

  /** @param {Json} card */
  #ascension(card) {
    const pick = { hero: card.class, ascension: card.name };
    const member = this.#member(card.class);
    const chosen = member?.ascension === card.name;
    const full = !member && this.#team.length === this.#offer.team_size;
    const others = this.#team.filter((each) => each !== member);
    const enlisted = member ? this.#team.map((each) => (each === member ? pick : each)) : [...others, pick];
    const label = `${chosen ? "Dismiss" : member ? "Switch to" : "Enlist"} the ${card.name}`;
    return ascensionCard(card, {
      chosen,
      numbers: numbersOf(this.#offer, card),
      control: button(label, () => this.#change(chosen ? others : enlisted), {
        "data-key": card.name,
        disabled: full,
      }),
    });
  }
}
