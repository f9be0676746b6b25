import { randomUUID } from "node:crypto";
import { on, once } from "node:events";
import WebSocket from "ws";
import type { Receipt } from "./receipt.js";
import { digest, type PlayerKey } from "./signatures.js";
import { choose } from "./strategy.js";
import type { Action, ClientMessage, Schemas, SeatLine, ServerMessage } from "./types.js";

export interface Player extends Readonly<Schemas["Seated"]> {
  server: string;
  match: string;
  key: PlayerKey;
  receipt: Receipt;
}

/** The line of the seat log at which an action is being chosen, and when that began. */
interface Turn {
  line: SeatLine;
  since: number;
}

/** Plays over the WebSocket until the match ends. */
export async function play(player: Player): Promise<Schemas["ResultModel"]> {
  const { server, match, seat, token, receipt } = player;
  const socket = new WebSocket(new URL(`/api/matches/${match}/live`, server.replace(/^http/, "ws")));
  const send = (message: ClientMessage) => socket.send(JSON.stringify(message));
  const closed = new AbortController();
  socket.on("close", (code) => closed.abort(`The socket closed with code ${code}.`));
  await once(socket, "open");
  send({ type: "hello", token });

  let turn: Turn | undefined;
  for await (const [data] of on(socket, "message", { signal: closed.signal })) {
    const message: ServerMessage = JSON.parse(data);
    switch (message.type) {
      case "opened":
      case "saw":
      case "acted":
      case "sealed":
        receipt.add(message);
        break;
      case "answer": {
        const action = "choices" in message.answer && choose(message.answer);
        if (action && turn) send(signedAction(player, action, turn));
        else turn = undefined;
        break;
      }
      case "accepted":
        turn = undefined;
        break;
      case "error":
        // With these codes the match has moved on, and the seat log says how.
        if (!["stale", "out_of_time", "match_over"].includes(message.code)) throw new Error(message.message);
        turn = undefined;
    }

    const { line, view } = receipt.signed ?? {};
    if (line?.type === "sealed") {
      socket.close();
      return line.result;
    }
    if (line && !turn && view?.to_act.includes(seat)) {
      turn = { line, since: performance.now() };
      send({ type: "ask", question: { ask: "forecast" } });
    }
  }
  throw new Error("The messages ended before the match did.");
}

function signedAction({ match, seat, key }: Player, action: Action, { line, since }: Turn): ClientMessage {
  const request = randomUUID();
  const { n, hash } = line;
  const took = Math.round(performance.now() - since);
  const value = key.sign(`tactics/1/act/${digest([match, seat, request, action, took, n, hash])}`);
  return { type: "act", request, action, at: n, proof: { n, hash, took, value } };
}
