// Compiled, and never run. The build fails if a line after `@ts-expect-error` compiles.
import type { Client } from "openapi-fetch";
import type { paths } from "./api.js";
import type { Action, ClientMessage, Fact, Schemas, ServerMessage } from "./types.js";

export const actions: Action[] = [
  { do: "move", to: [1, 2] },
  { do: "cast", card: "Fireball", target: "b1" },
  { do: "concede" },
  // @ts-expect-error: no such action
  { do: "fly" },
  // @ts-expect-error: a move needs its tile
  { do: "move" },
  // @ts-expect-error: a tile has two numbers
  { do: "move", to: [1, 2, 3] },
  // @ts-expect-error: a key of another action
  { do: "undo", hero: "Knight" },
  // @ts-expect-error: an action of another game
  { do: "use_skill", unit: 1, skill: "Slash" },
];

export const battleActions: Schemas["versus.Action"][] = [
  { do: "use_skill", unit: 1, skill: "Slash", picks: [9, [3, 4]] },
  { do: "use_ability", unit: 1 },
  // @ts-expect-error: a battle's units have numbers
  { do: "use_ability", unit: "a1" },
];

export const messages: ClientMessage[] = [
  { token: "secret" },
  { type: "actions" },
  { type: "ask", question: { ask: "cards" } },
  // @ts-expect-error: no such question
  { type: "ask", question: { ask: "their_hand" } },
  // @ts-expect-error: an action needs a request id
  { type: "act", action: { do: "end_turn" } },
];

export function requests(http: Client<paths>) {
  const params = { path: { id: "match" } };
  http.POST("/api/matches", { body: { game: "versus" } });
  http.POST("/api/matches", { body: { game: "sigil", options: { suite: "full", clock: "off" } } });
  http.POST("/api/matches/{id}/join", { params, body: { invite: "secret" } });
  http.POST("/api/matches/{id}/actions", {
    params,
    body: { request: "1", action: { do: "move", to: [1, 2] } },
  });
  // @ts-expect-error: no such game
  http.POST("/api/matches", { body: { game: "no such game" } });
  // @ts-expect-error: no such value of an option
  http.POST("/api/matches", { body: { game: "sigil", options: { suite: "huge" } } });
  // @ts-expect-error: no game has this action
  http.POST("/api/matches/{id}/actions", { params, body: { request: "1", action: { do: "fly" } } });
}

export function narrowing(fact: Fact, message: ServerMessage, view: Schemas["View"]) {
  if (fact.fact === "damaged") fact.amount satisfies number;
  // @ts-expect-error: a death has no amount
  if (fact.fact === "died") fact.amount;
  // @ts-expect-error: the other side's card is hidden
  if (fact.fact === "drew") fact.card satisfies string;

  if (message.type === "saw") message.facts satisfies Fact[];
  // @ts-expect-error: a heartbeat has no facts
  if (message.type === "heartbeat") message.facts;

  if (view.game === "climb") view.position.gold satisfies number;
  // @ts-expect-error: Sigil has no gold
  if (view.game === "sigil") view.position.gold;
}

export function answers(forecast: Schemas["versus.Answers"]["forecast"], fact: Schemas["versus.Fact"]) {
  forecast.loss satisfies [number, number];
  // @ts-expect-error: the fog may hide who struck
  if (fact.fact === "hit") fact.by satisfies number;
}
