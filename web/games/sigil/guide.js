import { piece } from "web/games/sigil/piece.js";
import { h, openDialog } from "web/shared/dom.js";

const SAMPLE = { hero: "Knight", hp: 7, max_hp: 10, facing: "north" };
const LEGEND = [
  { id: "a1", unit: SAMPLE, text: "The heart and the rim are its HP. The arrow is its facing." },
  {
    id: "b1",
    unit: { ...SAMPLE, hero: "Mage", facing: "west", acted: true },
    text: "Ticked: it has acted this round.",
  },
  {
    id: "a2",
    unit: { ...SAMPLE, hero: "Assassin", facing: "east", primed: true },
    text: "Starred: its passive is primed.",
  },
];
const KEYS =
  "Tab goes between the board, the buttons and the cards. Arrows cross the board, and Enter chooses. " +
  "U undoes a move, E ends the turn and Escape puts a card back. " +
  "S skips the other side's moves.";

/** The rules are the server's words, and the legend is the page's. @param {Json | null} reference */
export function openGuide(reference) {
  /** @type {Json[]} */
  const topics = [...(reference?.how_to_play ?? []), { topic: "Keys", text: KEYS }];
  openDialog(
    "How to play Sigil",
    h(
      "ul",
      { class: "sg-legend" },
      LEGEND.map(({ id, unit, text }) => h("li", { class: "sg-piece" }, piece(id, unit, false), text)),
    ),
    h(
      "dl",
      { class: "sg-topics" },
      topics.map(({ topic, text }) => [h("dt", {}, topic), h("dd", {}, text)]),
    ),
  );
}
