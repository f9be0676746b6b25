/** @import { SeatDisplay } from "web/match/seat-playback.js" */
import { clearOverlays } from "web/shared/dom.js";

const nothing = () => false;
const everything = () => true;

/** Chooses which of this browser's seats is on the screen, and keeps the secrets of the others off it. */
export class SeatSwitcher {
  /** Nobody's, while the screen is handed over. @type {SeatDisplay | null} */ current = null;
  /** Which of that seat's views the people at the screen may see. @type {(view: Json) => boolean} */
  #mayShow = nothing;
  #displays;
  #game;

  /** @param {SeatDisplay[]} displays @param {Game} game */
  constructor(displays, game) {
    this.#displays = displays;
    this.#game = game;
  }

  /** @param {SeatDisplay | null} display @param {(view: Json) => boolean} mayShow */
  switchTo(display, mayShow = everything) {
    if (display === this.current) return;
    clearOverlays();
    this.current?.setVisibleViews(nothing);
    this.current = display;
    this.#mayShow = mayShow;
    display?.setVisibleViews(mayShow);
  }

  /** With several seats, switches to one that must act. Returns it if it needs a hand-over first. */
  followPlay() {
    const [first, second] = this.#displays;
    if (!second || this.current?.isBusy) return null;
    const view = this.current?.latest;
    if (view?.to_act.includes(this.current?.seat) && this.#mayShow(view)) return null;
    if ((view ?? first.latest)?.result) {
      this.switchTo(this.current ?? first);
      return null;
    }
    const next = this.#displays.find(({ seat, latest }) => latest?.to_act.includes(seat));
    if (!next?.latest) return null;
    const { hasNoSecrets } = this.#game;
    const needsHandOver = !hasNoSecrets(next.latest);
    this.switchTo(needsHandOver ? null : next, hasNoSecrets);
    return needsHandOver ? next : null;
  }

  close() {
    this.current?.setVisibleViews(nothing);
  }
}
