// The team being chosen, in session storage so that it survives a reload. A browser may refuse to store it.

export class Draft {
  /** @type {Json[]} */
  team = [];
  #key;

  /** @param {Json} view */
  constructor(view) {
    this.#key = `tactics.draft.${view.match}.${view.as}`;
    try {
      this.team = JSON.parse(sessionStorage.getItem(this.#key) ?? "[]");
    } catch {
      // It begins empty.
    }
  }

  /** @param {Json[]} team */
  change(team) {
    this.team = team;
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(team));
    } catch {
      // It lasts until the page is left.
    }
  }
}
