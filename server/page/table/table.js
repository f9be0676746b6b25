/** @import { Host, Json } from "../shared/types.js" */
import { Link } from "../online/link.js";
import { BOARDS } from "../shared/boards.js";
import { fill, h } from "../shared/dom.js";
import { Refusal, showRefusal } from "../shared/refusal.js";

/** @param {Json} terms @param {string} seat @param {string | null} token */
export function openTable(terms, seat, token) {
  const story = h("ol", { class: "story" });
  let shown = Promise.resolve();
  let head = 0;
  const link = new Link(terms.match, token, (message) => {
    if (message.type === "welcome") head = message.last;
    if (message.type === "story")
      story.append(...message.lines.map((/** @type {Json} */ line) => h("li", {}, line.sentences.join(" "))));
    if (!("hash" in message) || message.n < head) return;
    const { view } = link;
    const facts = message.n > head ? (message.facts ?? []) : [];
    shown = shown.then(() =>
      board.show({ view, facts, playable: view === link.view && view.to_act.includes(seat) }),
    );
  });
  /** @type {Host} */
  const host = {
    seat,
    live: true,
    ask: async (question) => (await link.send({ type: "ask", question })).answer,
    actions: async () => (await link.send({ type: "actions" })).answer,
    async act(action, where) {
      const place = where?.getBoundingClientRect();
      try {
        await link.send({ type: "act", action, at: link.last.n });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        showRefusal(error.message, place);
        return false;
      }
      await shown;
      return true;
    },
    async save() {},
  };
  const board = BOARDS[terms.game](host);
  const bar = h("header", { class: "bar panel" }, terms.game);
  fill(
    document.body,
    h(
      "div",
      { class: "frame" },
      bar,
      h("main", { class: "stage" }, board.element),
      h("aside", { class: "panel" }, story),
    ),
  );
}
