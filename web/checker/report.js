// Shows the verdicts. What a file says is only ever set as text.

/** @import { Child } from "web/shared/dom.js" */
/** @import { Judged } from "web/checker/verdicts.js" */
import { FullLog } from "web/checker/full-log.js";
import { isWeak } from "web/checker/keys.js";
import { claimOf } from "web/checker/season.js";
import { SeasonLog } from "web/checker/season-log.js";
import { SeatLog } from "web/checker/seat-log.js";
import { COLUMNS, shownName, standings } from "web/checker/standings.js";
import { dimParagraph, h, humanize, span } from "web/shared/dom.js";
import { listed } from "web/shared/seats.js";

/** @typedef {[string, Child]} Row A term and its value. One without a value is left out. */

const FEW = 3;
const SIGNED_BY = {
  given: "That is a key you gave.",
  "handed over": "A signed hand-over links it to a key you gave.",
  other: "That is not a key you gave.",
  unchecked: "Compare it with the key that the referee published.",
  weak: "That key is weak: anybody can sign for it.",
  none: "Nobody, so anybody could have written it.",
};

/** @param {Judged} judged */
const isGood = ({ label }) => label === "intact";
/** @param {number} count @param {string} one */
const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
/** @param {unknown} text */
const quote = (text) => h("bdi", {}, String(text));

/** @param {Judged[]} all @param {boolean} hasKey */
export function summary(all, hasKey) {
  const failed = all.filter((each) => !isGood(each)).length;
  if (!all.length) return h("h2", { class: "bad" }, "No log, receipt or terms found");
  if (failed)
    return h("h2", { class: "bad" }, all.length > 1 ? `${failed} of ${all.length} failed` : "It failed");
  const subject = all.length > 1 ? `All ${all.length} are` : "It is";
  return [
    h(
      "h2",
      { class: hasKey && "good" },
      `${subject} intact, ${hasKey ? "and signed by the key that you gave" : "but not compared with a key"}`,
    ),
    dimParagraph(
      !hasKey && "Anybody can make up a log and sign it, so give the referee's key. ",
      "The rules were not played again.",
      lacksSeason(all) && " To see that a season is complete, give its whole folder, with season.jsonl.",
    ),
  ];
}

/** Whether some of them are of a season whose own log is not there. @param {Judged[]} all */
function lacksSeason(all) {
  const given = all.map(({ log }) => log?.opened.season);
  return all.some((each) => claimOf(each)?.place && !given.includes(claimOf(each)?.place?.id));
}

/** Failures come first, and then seasons. @param {Judged[]} all @param {import("web/checker/files.js").Other[]} others */
export function details(all, others) {
  const rank = (/** @type {Judged} */ each) =>
    2 * Number(isGood(each)) - Number(each.log instanceof SeasonLog);
  const sorted = all.toSorted((one, other) => rank(one) - rank(other));
  return [
    sorted.map((each) => card(each, all.length <= FEW || rank(each) < 2)),
    others.length > 0 &&
      h(
        "details",
        { class: "dim" },
        h("summary", {}, `${counted(others.length, "other file")}, with no log`),
        h(
          "ul",
          {},
          others.map(({ path }) => h("li", {}, quote(path))),
        ),
      ),
  ];
}

/** @param {Judged} judged @param {boolean} isOpen */
function card(judged, isOpen) {
  const { label, path, at, reason, problems } = judged;
  const rows = judged.verdict === "intact" ? [...about(judged), signature(judged), erasures(judged)] : [];
  return h(
    "details",
    { class: "checker-card panel", open: isOpen, "data-verdict": label, "data-at": at },
    h("summary", {}, span(`tag ${isGood(judged) ? "good" : "bad"}`, label), quote(path)),
    reason && h("p", {}, reason),
    problems.length > 0 && h("ul", { class: "checker-problems stack" }, problems.map(problemItem)),
    rows.length > 0 &&
      h(
        "dl",
        {},
        rows.map(([term, value]) => (value ? [h("dt", {}, term), h("dd", {}, value)] : [])),
      ),
    judged.log instanceof SeasonLog && standingsTable(judged.log),
  );
}

/** @param {import("web/checker/season.js").Problem} problem */
function problemItem({ kind, match, text }) {
  return h(
    "li",
    { "data-kind": kind },
    h("b", { class: "bad" }, `${humanize(kind)}: `),
    match !== undefined && ["match ", h("code", {}, String(match)), ". "],
    text,
  );
}

/** @param {Judged} judged @returns {Row[]} */
function about({ log, terms, refusals = [], lines = 0 }) {
  if (log instanceof SeasonLog) return aboutSeason(log);
  /** @type {Row} */ const refused = ["Refused", refusals.length > 0 && refusals.map(refusalItem)];
  if (!(log || terms)) return [["Holds", "Notes of actions that the referee refused"], refused];
  const { match, game, label, hosting, date } = terms ?? log?.opened ?? {};
  /** @type {Row[]} */
  const rows = [
    ["Match", [h("code", {}, String(match)), " of ", quote(game), date && `, ${date}`]],
    ["Label", (label ?? hosting?.label) && quote(label ?? hosting.label)],
  ];
  if (log instanceof FullLog)
    return [["Holds", `A full log of ${counted(lines, "line")}`], ...rows, ...aboutFullLog(log)];
  if (log instanceof SeatLog) {
    const holds = ["What ", quote(log.opened.as), ` was told, in ${counted(lines, "line")}`];
    return [["Holds", holds], ...rows, ["Result", outcome(log.result)], refused];
  }
  return [["Holds", "The terms that the referee promised"], ...rows];
}

/** @param {Json} note */
function refusalItem({ seat, action, n, ms, code }) {
  const what = `${action?.do ?? "an action"} by ${seat}, after n=${n}, at ${(ms / 1000).toFixed(1)} s: ${code}`;
  return h("div", {}, quote(what));
}

/** @param {FullLog} log @returns {Row[]} */
function aboutFullLog({ joined, result, proofs, playerKeys, departures }) {
  const players = [...joined].map(([seat, line]) =>
    h("div", {}, quote(seat), ": ", quote(line.private?.name ?? "(no name)")),
  );
  const weak = [...playerKeys].flatMap(([key, seat]) => (isWeak(key) ? seat : []));
  const doubt = weak.length > 0 && span("bad", ` Anybody can sign for the weak key of ${listed(weak)}.`);
  return [
    ["Players", players.length > 0 && players],
    ["Result", outcome(result)],
    ["Proofs", proofs > 0 && [`${counted(proofs, "action")} signed by a player.`, doubt]],
    ["Played with", humanize(listed(departures))],
  ];
}

/** @param {SeasonLog} season @returns {Row[]} */
function aboutSeason({ opened, players, matches, rounds }) {
  const all = [...matches.values()];
  const rulings = all
    .flatMap((each) => each.rulings)
    .map(({ match, ruling, winner, private: kept }) =>
      h(
        "div",
        {},
        h("code", {}, match),
        `: ${winner ? `${winner} wins` : ruling}. `,
        quote(kept?.reason ?? "(erased)"),
      ),
    );
  const finished = all.filter((each) => each.finished).length;
  return [
    ["Holds", ["The season ", quote(opened.name), " of ", quote(opened.game), `, begun ${opened.date}`]],
    ["Progress", `${counted(players.size, "player")}. Round ${rounds.length} of ${opened.rounds}.`],
    ["Matches", `${all.length} paired, ${finished} finished`],
    ["Rulings", rulings.length > 0 && rulings],
  ];
}

/** @param {SeasonLog} season */
function standingsTable(season) {
  const headings = COLUMNS.map((key) => h("th", { scope: "col" }, humanize(key.replace("_", "-"))));
  const cells = (/** @type {Json} */ row) =>
    COLUMNS.map((key) => h("td", {}, key === "player" ? quote(shownName(row)) : row[key]));
  const rows = standings(season).map((row) => h("tr", {}, cells(row)));
  const caption = h("caption", {}, "The standings that this log gives");
  const table = h("table", {}, caption, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
  return h("div", { class: "checker-standings", tabindex: 0 }, table);
}

/** @param {Judged} judged @returns {Row} */
function signature({ signer, signedBy, label }) {
  const tone = label === "untrusted" ? "bad" : "dim";
  return ["Signed by", [signer && h("div", {}, h("code", {}, signer)), span(tone, SIGNED_BY[signedBy])]];
}

/** @param {Judged} judged @returns {Row} */
function erasures({ erased = [] }) {
  return ["Erased", erased.length > 0 && `Words were taken out at n=${listed(erased.map(String))}.`];
}

/** As the log records it. @param {Json | null} result */
function outcome(result) {
  if (!result) return "None yet";
  const { winner, reason, ranks } = result;
  const places = Object.entries(ranks ?? {}).map(([seat, place]) => `${seat}: ${place}`);
  const who = winner ? `${winner} wins` : places.length ? `Places of ${listed(places)}` : "No winner";
  return quote(`${who} (${String(reason).replaceAll("_", " ")})`);
}
