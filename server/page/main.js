import { call, randomHex } from "./online/api.js";
import { openTable } from "./table/table.js";

const [, match, invite] = location.hash.slice(1).split("/");
if (invite) {
  const terms = await (await call(`matches/${match}`)).json();
  const body = { invite, name: "Player", nonce: randomHex(32) };
  const { seat, token } = await (await call(`matches/${match}/join`, { body })).json();
  openTable(terms, seat, token);
}
