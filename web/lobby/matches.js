// The matches in which this browser holds a seat.

/** @import { Sitting } from "../online/shelf.js" */
import { addressOf, isSeated } from "../online/joining.js";
import { forgetSitting, sittings } from "../online/shelf.js";
import { confirmed, h, words } from "../shared/dom.js";
import { task } from "../shared/refusal.js";
import { GAMES } from "./games.js";
import { revisit } from "./screen.js";
import { nameOf, outcome } from "./terms.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export async function matchList() {
  const held = (await sittings()).filter(isSeated);
  if (!held.length) return h("p", { class: "dim" }, "None yet. A match that you leave waits for you here.");
  const unfinishedFirst = held.toSorted((one, other) => +!!one.terms.result - +!!other.terms.result);
  return h("ul", { class: "lobby-matches" }, unfinishedFirst.map(entry));
}

/** @param {Sitting} sitting */
function entry(sitting) {
  const { terms, began, scenario } = sitting;
  const names = Object.keys(terms.seats).map((seat, index) => [
    index > 0 && " v ",
    h("bdi", {}, nameOf(terms, seat)),
  ]);
  const detail = terms.options.mission ? `mission ${terms.options.mission}` : scenario && words(scenario);
  const forget = async () => {
    const loss = "This browser gives up its seat and its receipt for good. The server keeps the match.";
    if (!(await confirmed("Forget this match?", loss, "Forget it"))) return;
    await forgetSitting(sitting);
    revisit();
  };
  return h(
    "li",
    {},
    h(
      "a",
      { href: addressOf(sitting) },
      h("strong", {}, GAMES[terms.game].title, detail && `, ${detail}`),
      h(
        "span",
        { class: ["tag", !terms.result && "lobby-running"] },
        terms.result ? outcome(sitting) : "Resume",
      ),
      h("small", { class: "dim" }, names, ` · ${WHEN.format(began)}`),
    ),
    task("Forget", forget, { class: "quiet" }),
  );
}
