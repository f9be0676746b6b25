import { piece } from "web/games/sigil/field/piece.js";
import { highGround, statusesOf, statusLine } from "web/games/sigil/reference/statuses.js";
import { h, openDialog } from "web/shared/dom.js";

const SAMPLE = { hero: "Knight", hp: 7, max_hp: 10, facing: "north" };
const LEGEND = [
  { id: "a1", unit: SAMPLE },
  { id: "b1", unit: { ...SAMPLE, hero: "Mage", facing: "west", acted: true } },
  { id: "a2", unit: { ...SAMPLE, hero: "Assassin", facing: "east", primed: true } },
];
const PLAIN = "The number and the bar are its HP. The arrow is the way it faces.";
const KEYS =
  "Arrows cross the board, Enter chooses, and I reads about a hero. U undoes a move, E ends the turn, " +
  "C lists the cards and Escape puts a card back. S skips the other side's moves.";

/** The rules are the server's words, and the legend is the page's. @param {Json | null} reference */
export function openGuide(reference) {
  /** @type {Json[]} */
  const topics = [...(reference?.how_to_play ?? []), { topic: "Keys", text: KEYS }];
  openDialog(
    "How to play Sigil",
    h(
      "ul",
      { class: "sg-legend" },
      LEGEND.map(({ id, unit }) => {
        const drawing = h("span", { class: "sg-sample", "aria-hidden": true }, piece(id, unit, false));
        return h("li", {}, drawing, statusesOf(unit).map(statusLine)[0] ?? PLAIN);
      }),
    ),
    statusLine(highGround(reference)),
    h(
      "dl",
      { class: "sg-topics" },
      topics.map(({ topic, text }) => [h("dt", {}, topic), h("dd", {}, text)]),
    ),
  );
}
