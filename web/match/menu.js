/** @import { SeatDisplay } from "web/match/seat-playback.js" */
import { prefers, setPreference } from "web/client/preferences.js";
import { fullLogButton, receiptButton, showBugReport, showTerms } from "web/match/dialogs.js";
import { icon, toolButton } from "web/match/icons.js";
import { awaitsPlayers } from "web/match/seat-playback.js";
import { Slot } from "web/match/slot.js";
import { playSounds } from "web/match/sound.js";
import { askToConfirm, button, fill, h } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";
import { attempt } from "web/shared/refusal.js";

/** The bar's menu. As a popover, it is closed by Escape or a press elsewhere. */
export class Menu {
  #toggle = toolButton("menu", "Menu", { popovertarget: "match-menu" });
  #items = new Slot(h("div"));
  #popover = h("div", { id: "match-menu", class: "match-menu panel", popover: "auto" });
  element = h("div", {}, this.#toggle, this.#popover);
  #game;
  #stored;

  /** @param {Game} game @param {StoredMatch} stored */
  constructor(game, stored) {
    this.#game = game;
    this.#stored = stored;
    const lobby = h("a", { class: "match-leave", href: `#new/${game.name}` }, "Lobby");
    fill(this.#popover, soundSwitch(), lobby, this.#items.element);
    // After the item has noted its place, for a refusal.
    this.#items.element.addEventListener("click", () => this.#popover.togglePopover(false));
  }

  /** @param {SeatDisplay | null} display */
  show(display) {
    const view = display?.shown?.view;
    this.#items.show([display?.seat, view?.result, view?.absent, view?.forfeited], () =>
      display ? this.#itemsOf(display) : [],
    );
  }

  /** @param {SeatDisplay} display */
  #itemsOf({ client, shown, seat, seats }) {
    const { terms, places } = this.#stored;
    const isSeat = places.length > 0;
    const view = shown?.view;
    const isPlaying = view && !view.result && !awaitsPlayers(view) && !lookUp(view.forfeited, seat);
    const loss =
      seats.length > 2
        ? "You are out at once. The game's rules say whether the others play on."
        : `It ends at once, and ${seats.length > 1 ? "counts as your loss" : "can't be resumed"}.`;
    const concede = async () => {
      if (await askToConfirm("Concede the match?", loss, "Concede"))
        await attempt(() => client.act({ do: "concede" }), this.#toggle);
    };
    /** A dialog gives the focus back to what had it, and an item will be hidden by then. @param {string} label @param {() => unknown} open @param {Json} [attributes] */
    const opener = (label, open, attributes) =>
      button(
        label,
        () => {
          this.#toggle.focus();
          open();
        },
        attributes,
      );
    return [
      opener("Terms", () => showTerms(this.#game, terms, client)),
      isSeat && receiptButton(terms, client),
      view?.result && fullLogButton(terms, client),
      isSeat && opener("Report a bug", () => showBugReport(terms, client)),
      isSeat && isPlaying && opener("Concede", concede, { class: "match-concede" }),
    ];
  }
}

function soundSwitch() {
  const control = button("Sound", toggle, { role: "switch" });
  function toggle() {
    setPreference("mute", !prefers("mute"));
    draw();
    playSounds(["go"]);
  }
  function draw() {
    const isOn = !prefers("mute");
    control.ariaChecked = String(isOn);
    fill(
      control,
      "Sound",
      h(
        "span",
        { class: "match-switch", "aria-hidden": true },
        isOn ? "On" : "Off",
        icon(isOn ? "sound" : "muted"),
      ),
    );
  }
  draw();
  return control;
}
