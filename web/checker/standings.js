// Works out a season's standings, as projections/seasons/standings.py does, and reads those that were published.

/** @import { SeasonLog, SeasonMatch } from "web/checker/season-log.js" */

/** @typedef {{kind: string, winner: string | null}} Outcome The kind is `win`, `draw`, `void` or `forfeit`. */

export const COLUMNS = [
  "rank",
  "player",
  "points",
  "wins",
  "draws",
  "losses",
  "forfeits",
  "byes",
  "tie_break",
];

/** By file name: the rows that the file shows, and how it writes a row's player. */
const PUBLISHED = new Map([
  ["standings.json", { read: jsonRows, name: (/** @type {Json} */ row) => String(row.player) }],
  [
    "standings.csv",
    { read: csvRows, name: (/** @type {Json} */ row) => row.player?.replace(/^(?=\s*[=+@-])/, "'") ?? "" },
  ],
  ["index.html", { read: htmlRows, name: shownName }],
]);

/** Best first: by points, then the tie-break, then wins. @param {SeasonLog} season @returns {Json[]} */
export function standings(season) {
  const isSwiss = season.opened.system === "swiss";
  const rows = new Map([...season.players.keys()].map((player) => [player, rowOf(season, player)]));
  for (const row of rows.values())
    for (const { opponent, points } of row.games)
      row.tie_break += rows.get(opponent)?.points * (isSwiss ? 1 : points);
  /** @param {Json} one @param {Json} other */
  const order = (one, other) =>
    other.points - one.points || other.tie_break - one.tie_break || other.wins - one.wins;
  const sorted = [...rows.values()].sort(order);
  return sorted.map((row) => ({ ...row, rank: 1 + sorted.findIndex((other) => !order(row, other)) }));
}

/** What a match counts as. Nothing, while it is undecided. @param {SeasonMatch} match @returns {Outcome | undefined} */
export function outcomeOf({ pairing, finished, rulings, withdrawn }) {
  const ruled = rulings.at(-1);
  if (ruled) return { kind: ruled.ruling, winner: ruled.winner };
  const seats = Object.keys(pairing.names);
  if (withdrawn) return { kind: "forfeit", winner: seats[1 - seats.indexOf(withdrawn)] };
  if (!finished) return undefined;
  const { reason, ranks } = finished.result;
  if (reason === "no_show") return { kind: "forfeit", winner: finished.result.winner };
  if (reason === "voided") return { kind: "void", winner: null };
  const winner =
    finished.result.winner ?? seats.find((seat, index) => ranks?.[seat] < ranks?.[seats[1 - index]]);
  return { kind: winner ? "win" : "draw", winner: winner ?? null };
}

/** @param {Json} row */
export function shownName({ player, withdrawn }) {
  return `${player ?? "(no name)"}${withdrawn ? " (withdrawn)" : ""}`;
}

/** Whether a season's site has standings in a file of this name. @param {string} path */
export function holdsStandings(path) {
  return PUBLISHED.has(path.slice(path.lastIndexOf("/") + 1));
}

/** @param {string} name One that `holdsStandings`. @param {string} text @param {Json[]} rows */
export function showsStandings(name, text, rows) {
  const file = PUBLISHED.get(name);
  const due = rows.map((row) =>
    COLUMNS.map((key) => (key === "player" ? file?.name(row) : String(row[key]))),
  );
  try {
    return JSON.stringify(file?.read(text)) === JSON.stringify(due);
  } catch {
    return false;
  }
}

/** @param {SeasonLog} season @param {string} player @returns {Json} */
function rowOf(season, player) {
  const games = gamesOf(season, player);
  const byes = season.rounds.filter(({ bye }) => bye === player).length;
  const [wins, draws, losses] = [1, 0.5, 0].map((points) => games.filter((game) => game.points === points));
  return {
    player: season.players.get(player),
    points: wins.length + draws.length / 2 + (season.opened.system === "swiss" ? byes : 0),
    wins: wins.length,
    draws: draws.length,
    losses: losses.length,
    forfeits: losses.filter(({ kind }) => kind === "forfeit").length,
    byes,
    tie_break: 0,
    withdrawn: season.withdrawn.has(player),
    games,
  };
}

/** The player's matches and walkovers that count. @param {SeasonLog} season @param {string} player */
function gamesOf(season, player) {
  const played = [...season.matches.values()].map((match) => {
    const [{ names }, outcome] = [match.pairing, outcomeOf(match)];
    return {
      players: Object.values(names),
      kind: outcome?.kind ?? "void",
      winner: outcome?.winner && names[outcome.winner],
    };
  });
  const walkovers = season.rounds.flatMap((paired) => paired.walkovers);
  const forfeited = walkovers.map(({ winner, loser }) => ({
    players: [winner, loser],
    kind: "forfeit",
    winner,
  }));
  return [...played, ...forfeited]
    .filter(({ players, kind }) => players.includes(player) && kind !== "void")
    .map(({ players, kind, winner }) => ({
      opponent: players.find((each) => each !== player),
      kind,
      points: winner === player ? 1 : kind === "draw" ? 0.5 : 0,
    }));
}

/** @param {string} text @returns {string[][]} */
function jsonRows(text) {
  return JSON.parse(text).map((/** @type {Json} */ row) => COLUMNS.map((key) => String(row[key])));
}

/** @param {string} text */
function csvRows(text) {
  const [headings, ...rows] = text
    .trimEnd()
    .split("\n")
    .map((line) => {
      const cells = [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/gy)];
      return cells.map(([, quoted, plain]) => plain ?? quoted.replaceAll('""', '"'));
    });
  return rows.map((row) => COLUMNS.map((key) => row[headings.indexOf(key)]));
}

/** The parsed page is never shown, and runs and loads nothing. @param {string} text */
function htmlRows(text) {
  const rows = new DOMParser().parseFromString(text, "text/html").querySelectorAll("#standings tbody tr");
  return [...rows].map((row) => [...row.children].map((cell) => cell.textContent.trim()));
}
