// Checks that a published season is complete, as projections/seasons/completeness.py does: against its own matches
// and standings, and against what its players kept.

/** @import { Checked, Other } from "web/checker/files.js" */
/** @import { SeasonMatch } from "web/checker/season-log.js" */
import { FullLog } from "web/checker/full-log.js";
import { withRotatedKeys } from "web/checker/keys.js";
import { SeasonLog } from "web/checker/season-log.js";
import { SeatLog } from "web/checker/seat-log.js";
import { showsStandings, standings } from "web/checker/standings.js";
import { canonical } from "web/shared/signed-texts.js";

/** @typedef {{kind: string, match?: string, text: string}} Problem The kinds are those of `tactics season verify`. */

/**
 * @typedef {object} Claim What a log, a receipt or terms say of a match. Each says only some of this.
 * @property {string} match
 * @property {Json} [place] The season's line that paired it.
 * @property {string} commitment
 * @property {Json} names Digests by seat.
 * @property {Json | null} [result]
 * @property {string | null} [head] The hash of its last event.
 */

const NEWER = "If the export is older than the receipt, ask for a new one.";

/** @param {unknown} one @param {unknown} other */
const same = (one, other) => canonical(one ?? null) === canonical(other ?? null);

/**
 * @param {Checked} published The season's own log, which is intact.
 * @param {Checked[]} all
 * @param {Other[]} others
 * @param {Set<string>} trusted
 * @returns {Promise<Problem[]>}
 */
export async function seasonProblems(published, all, others, trusted) {
  const season = /** @type {SeasonLog} */ (published.log);
  const keys = await refereeKeys(season, published.signer ?? "", trusted);
  const folder = published.path.slice(0, published.path.lastIndexOf("/") + 1);
  const otherSeasons = all.flatMap(({ log }) =>
    log instanceof SeasonLog && log !== season ? log.opened.season : [],
  );
  /** @type {Problem[]} */ const problems = [];
  /** @type {Checked[]} */ const logs = [];
  for (const each of all) {
    const claim = claimOf(each);
    if ((each.log instanceof FullLog || each.match) && each.path.startsWith(folder)) logs.push(each);
    else if (claim && (claim.place?.id === season.opened.season || !otherSeasons.includes(claim.place?.id))) {
      const isSigned = keys.has(each.signer ?? "");
      const fault = isSigned
        ? receiptFault(season, claim)
        : "The season's referee didn't sign it, so it proves nothing.";
      if (fault)
        problems.push({
          kind: isSigned ? "receipt" : "unchecked",
          match: claim.match,
          text: `${each.path}: ${fault}`,
        });
    }
  }
  return [...logProblems(season, logs, keys), ...problems, ...standingsProblems(season, folder, others)];
}

/** Its signer, the keys that handed over to that one, and those trusted. @param {SeasonLog} season @param {string} signer @param {Set<string>} trusted */
export async function refereeKeys({ handovers }, signer, trusted) {
  const keys = new Set(signer ? [signer, ...trusted] : trusted);
  for (const { from } of handovers)
    if ((await withRotatedKeys([from], handovers)).has(signer)) keys.add(from);
  return keys;
}

/** @param {SeasonLog} season @param {Checked[]} logs Those beside its own. @param {Set<string>} keys @returns {Generator<Problem>} */
function* logProblems(season, logs, keys) {
  const byMatch = Map.groupBy(logs, ({ log, match }) => match ?? log?.opened.match);
  for (const [id, match] of season.matches) {
    const found = byMatch.get(id) ?? [];
    if (match.finished && !found.length)
      yield { kind: "missing", match: id, text: "It has a result in the season, but no log." };
    if (found.length > 1)
      yield { kind: "doubled", match: id, text: `It is in ${found.map(({ path }) => path).join(" and ")}.` };
    for (const each of found) {
      const fault = logFault(season, match, each, keys);
      if (fault) yield { kind: "changed", match: id, text: `${each.path}: ${fault}` };
    }
  }
  for (const [id, [{ path }]] of byMatch)
    if (!season.matches.has(id))
      yield { kind: "foreign", match: id, text: `${path}: The season never paired it.` };
}

/** @param {SeasonLog} season @param {SeasonMatch} match @param {Checked} checked @param {Set<string>} keys */
function logFault(season, match, { log, verdict, signer }, keys) {
  const { finished } = match;
  if (!(log instanceof FullLog)) return `The log is ${verdict}.`;
  if (!keys.has(signer ?? "")) return "The referee didn't sign this log.";
  if (!isAsPaired(season, match, log))
    return "Its players, its dice or its terms are not those that the season paired it with.";
  if (!finished) return log.result && "It is over, and the season's log lacks its result.";
  if (log.head !== finished.log) return "It is not the log that the season recorded.";
  return !same(log.result, finished.result) && "The season recorded another result than this log's.";
}

/** @param {SeasonLog} season @param {SeasonMatch} match @param {FullLog} log */
function isAsPaired({ opened: terms }, { pairing, place }, log) {
  const { game, hosting, setup } = log.opened;
  const clocks = ["clock", "setup_clock", "increment"].map((key) => [key, setup[key] ?? "off"]);
  const options = { ...setup.options, ...Object.fromEntries(clocks) };
  return (
    same([hosting?.season ?? null, hosting?.names ?? null], [place, pairing.names]) &&
    same([game, hosting.watchers, log.commitment], [terms.game, terms.watchers, pairing.commitment]) &&
    Object.keys(terms.options).every((key) => same(options[key], terms.options[key])) &&
    !(hosting.local || log.departures.length || [...log.joined.values()].some((line) => "bot" in line))
  );
}

/** @param {SeasonLog} season @param {Claim} claim */
function receiptFault(season, { match: id, place, commitment, names, result, head }) {
  const match = season.matches.get(id);
  if (place?.id !== season.opened.season)
    return `The season lacks it. Its terms name ${place ? "another" : "no"} season.`;
  if (place?.n >= season.events) return `It was paired after the last line of the season's log. ${NEWER}`;
  if (!match) return "The referee paired it in this season, and the season's log leaves it out.";
  if (!same(place, match.place))
    return "The referee signed another history of the season, up to this match's round.";
  const { pairing, finished } = match;
  if (commitment !== pairing.commitment || !same({ ...pairing.names, ...names }, pairing.names))
    return "The season's log pairs it with other players or other dice.";
  if (!result) return undefined;
  if (!finished) return `It is over, and the season's log lacks its result. ${NEWER}`;
  if (!same(result, finished.result)) return "The referee signed another result than the season's log has.";
  return head && head !== finished.log && "The referee signed another log of it than the season recorded.";
}

/** @param {SeasonLog} season @param {string} folder @param {Other[]} others @returns {Generator<Problem>} */
function* standingsProblems(season, folder, others) {
  const rows = standings(season);
  for (const { path, text } of others) {
    const name = path.slice(folder.length);
    if (
      text !== undefined &&
      path.startsWith(folder) &&
      !name.includes("/") &&
      !showsStandings(name, text, rows)
    )
      yield { kind: "standings", text: `Those in ${path} are not the ones that the season's log gives.` };
  }
}

/** @param {Checked} checked @returns {Claim | undefined} */
export function claimOf({ log, terms }) {
  if (terms)
    return { match: terms.match, place: terms.options?.season, commitment: terms.commitment, names: {} };
  if (!(log instanceof FullLog || log instanceof SeatLog)) return undefined;
  const { opened, joined, commitment, result, head } = log;
  const names = [...joined].flatMap(([seat, { name_digest }]) => (name_digest ? [[seat, name_digest]] : []));
  const place = opened.hosting?.season ?? opened.view?.options.season;
  return { match: opened.match, place, commitment, names: Object.fromEntries(names), result, head };
}
