import { gearDialogBody } from "web/games/battle/panels/gear-dialog.js";
import { ItemBrowser } from "web/games/climb/items/browser.js";
import { roster } from "web/games/climb/roster.js";
import { openTeam } from "web/games/climb/team/dialog.js";
import { div, fill, openDialog } from "web/shared/dom.js";
import { attempt } from "web/shared/refusal.js";

/**
 * @typedef {object} LiveDialog
 * @property {HTMLDialogElement} dialog
 * @property {(update: BoardUpdate, powers: Record<string, string> | undefined) => Promise<void>} show
 */

/** The dialogs that stay open while the player acts, and so are drawn again with each view. */
export class RunDialogs {
  /** @type {LiveDialog[]} */
  #open = [];
  /** @type {BoardUpdate} */
  #update = { view: {}, facts: [], playable: false };
  /** @type {Json | undefined} */
  #guide;
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {BoardUpdate} update @param {Json | undefined} guide */
  async show(update, guide) {
    this.#update = update;
    this.#guide = guide;
    this.#open = this.#open.filter(({ dialog }) => dialog.isConnected);
    await Promise.all(this.#open.map((each) => this.#draw(each)));
  }

  openTeam() {
    return this.#keep(openTeam(this.#host, (hero) => this.openGear(hero)));
  }

  openBag() {
    const bag = new ItemBrowser(this.#host, (hero) => this.openGear(hero));
    const dialog = openDialog("Your bag", bag.element);
    dialog.classList.add("climb-dialog", "wide");
    return this.#keep({ dialog, show: bag.show.bind(bag) });
  }

  /** @param {string} name A hero of the team. */
  openGear(name) {
    const body = div("stack");
    /** @param {BoardUpdate} update */
    const show = async ({ view: { position }, playable }) => {
      const [hero] = roster(position).filter((each) => each.name === name);
      const answer = await this.#host.ask({ ask: "gear", unit: hero.id });
      fill(
        body,
        gearDialogBody(position.battle, hero, answer, this.#guide, playable ? this.#host.act : null),
      );
    };
    return this.#keep({ dialog: openDialog("Gear", body), show });
  }

  /** @param {LiveDialog} opened */
  #keep(opened) {
    this.#open.push(opened);
    return this.#draw(opened);
  }

  /** One whose question is refused has nothing true to show. @param {LiveDialog} live */
  async #draw({ dialog, show }) {
    if (!(await attempt(() => show(this.#update, this.#guide?.powers)))) dialog.close();
  }
}
