import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import createClient from "openapi-fetch";
import type { paths } from "./api.js";
import { play } from "./play.js";
import { checkTerms, Receipt } from "./receipt.js";
import { digest, PlayerKey } from "./signatures.js";
import type { Schemas } from "./types.js";

const NAME = "TypeScript";

const [server, refereeKey] = process.argv.slice(2);
if (!server || !refereeKey) {
  console.error("Give the server's address and the referee's public key, which `tactics key` prints.");
  process.exit(2);
}
const http = createClient<paths>({ baseUrl: server });

function accepted<T>({ data, error }: { data?: T; error?: Schemas["Error"] }): T {
  if (data === undefined) throw new Error(error?.message ?? "The server sent no reply.");
  return data;
}

const { match, invites } = accepted(
  await http.POST("/api/matches", {
    body: { game: "sigil", options: { round_limit: 3 }, bots: { b: "greedy" } },
  }),
);
const params = { path: { id: match } };

// The terms come first, so that the referee is bound to its dice before it sees the nonce.
const terms: Schemas["Terms"] = accepted(await http.GET("/api/matches/{id}", { params }));
checkTerms(terms, refereeKey);

const key = new PlayerKey();
const nonce = randomBytes(16).toString("hex");
assert(invites.a);
const body = { invite: invites.a, name: NAME, nonce, key: key.hex };
const { seat, token } = accepted(await http.POST("/api/matches/{id}/join", { params, body }));
const names = accepted(await http.GET("/api/matches/{id}/names", { params }));
const join = { seat, nonce, key: key.hex, nameDigest: digest([names[seat]?.salt, NAME]) };

const receipt = new Receipt(`${match}.receipt.jsonl`, terms, join, refereeKey);
const { winner, reason } = await play({ server, match, seat, token, key, receipt });

const headers = { Authorization: `Bearer ${token}` };
const log = accepted(await http.GET("/api/matches/{id}/full-log", { params, headers, parseAs: "text" }));
writeFileSync(`${match}.jsonl`, log);
console.log(
  `${winner === null ? "A draw" : winner === seat ? "Won" : "Lost"} (${reason}). To audit the match:`,
);
console.log(
  `tactics audit ${match}.jsonl ${match}.receipt.jsonl ${match}.receipt.jsonl.terms --key ${refereeKey}`,
);
