/** @import { SeatNames } from "web/viewer/names.js" */
/** @import { SeatHistory } from "web/viewer/seat-history.js" */
/** @import { StoryText } from "web/shared/story-text.js" */
import { button, dimParagraph, div, h, humanize, span } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";
import { separator } from "web/shared/seats.js";

const EARLIER = 12;
const GOOD = ["verified", "intact", "upheld", "holds"];
const UNSURE = ["unproven", "cannot tell", "unsupported"];
/** For the kinds of line whose own names say little to a player. */
const EVENT_TITLES = {
  opened: "The match opens",
  joined: "A player joins",
  acted: "Another player acts",
  saw: "What was seen",
  timed_out: "Time runs out",
  credited: "Time is given back",
  awarded: "The match is awarded",
  voided: "The match is made void",
  reinvited: "A seat gets a new invite",
};

/** @param {string} verdict */
function badge(verdict) {
  const tone = GOOD.includes(verdict) ? "good" : UNSURE.includes(verdict) ? "unsure" : "bad";
  return h("strong", { class: ["viewer-badge tag", tone] }, verdict);
}

/** The verdict, and the reason for it. @param {Game} game @param {Json} replay @param {SeatNames} names */
export function heading(game, { report, ruling, seats, players, outcome, game_fault }, names) {
  const joined = /** @type {string[]} */ (seats)
    .filter((seat) => Object.hasOwn(players, seat))
    .map((seat) => names.full(seat));
  const signed = report.trusted
    ? "Signed by a trusted key."
    : report.signer
      ? "Signed by an unknown key."
      : "Not signed.";
  const notes = [
    outcome,
    ruling ? ruling.summary : (report.reason ?? signed),
    report.seat && `This is only what ${names.short(report.seat)} was told.`,
    report.seat && game_fault,
    report.edited_data && "It was played with edited data.",
  ];
  const said = notes.filter(Boolean).join(" ");
  return div(
    "viewer-heading",
    badge(ruling?.verdict ?? report.verdict),
    h("h1", {}, game.title),
    joined.length > 0 &&
      h(
        "span",
        {},
        joined.flatMap((name, index) => [separator(index, joined.length), h("bdi", {}, name)]),
      ),
    h("small", { class: "dim", title: said }, said),
  );
}

/**
 * @param {Json} step
 * @param {SeatHistory} history
 * @param {boolean} seesAll Rolls and reasons would give away what a seat could not see.
 * @param {StoryText} story
 * @param {SeatNames} names
 */
export function eventPanel(step, history, seesAll, story, names) {
  const { seat } = history;
  const told = history.told(step.n);
  const open = seesAll || step.seat === seat;
  const actor = names.short(step.seat ?? seat);
  const title =
    open && step.action
      ? [h("bdi", {}, actor), `: ${humanize(String(step.action.do))}`]
      : (lookUp(EVENT_TITLES, step.type) ?? humanize(step.type));
  const own = told && seat !== "watcher" && told.n !== step.n && `, line ${told.n} of their receipt`;
  const paragraph = told?.story.length > 0 && story.paragraph(told?.story, told?.units);
  if (paragraph) paragraph.tabIndex = 0;
  return [
    h("h2", {}, told ? title : "Unseen", " ", h("small", { class: "dim" }, `Step ${step.n}`, own)),
    told
      ? h("ul", { class: "story" }, paragraph)
      : dimParagraph(`${names.short(seat)} saw nothing of this event.`),
    section("Why", (step.notes ?? []).map(note), seesAll),
    section("Rolls", step.rolls?.length ? [list(step.rolls)] : [], seesAll),
  ];
}

/**
 * The events that led here, latest first.
 * @param {SeatHistory} history
 * @param {number} n
 * @param {StoryText} story
 * @param {(n: number) => void} go
 */
export function earlierPanel(history, n, story, go) {
  const entries = [];
  for (let at = n - 1; at >= 0 && entries.length < EARLIER; at--) {
    const told = history.told(at);
    if (!told?.story.length) continue;
    const entry = story.paragraph(told.story, told.units);
    entry.prepend(button(String(at), () => go(at), { class: "viewer-jump", "aria-label": `Step ${at}` }));
    entries.push(entry);
  }
  return entries.length > 0 && [h("h3", {}, "Earlier"), h("ul", { class: "story" }, entries)];
}

/** @param {number} n @param {Json} replay */
export function badPanel(n, { report, bad_line: bad }) {
  if (report.verdict === "unsupported") return [h("h2", {}, "This log can't be played here")];
  return [
    h("h2", {}, "The first bad line ", h("small", { class: "dim" }, `Step ${n}`)),
    n > 0 && dimParagraph("The board stands as it did before this line. All before it is sound."),
    section("Why, by the rules", (bad?.notes ?? []).map(note), true),
    section("Rolls", bad?.rolls?.length ? [list(bad.rolls)] : [], true),
  ];
}

/** The first bad line, with what it records beside what the rules give. @param {Json} replay */
export function faultPanel({ report, bad_line: bad }) {
  /** @type {HTMLElement[]} */
  const parts = [h("h2", {}, humanize(report.verdict)), h("p", {}, report.reason)];
  if (bad?.field) {
    const inFacts = bad.facts && bad.field !== "check";
    const [was, now] = inFacts
      ? [bad.line.facts, bad.facts]
      : [[{ [bad.field]: bad.recorded }], [{ [bad.field]: bad.recomputed }]];
    parts.push(div("viewer-pair", side("Recorded", was, now), side("Recomputed", now, was)));
  } else if (bad) parts.push(side("The line", [bad.line], [bad.line]));
  return h("section", { class: "panel stack viewer-fault" }, parts);
}

/** @param {Json} ruling @param {(n: number) => void} go */
export function findingsPanel(ruling, go) {
  /** @type {Json[]} */ const all = ruling.findings;
  const evidence = (/** @type {Json} */ each) =>
    h(
      "li",
      {},
      each.n !== null && button(`Step ${each.n}`, () => go(each.n), { class: "viewer-jump" }),
      each.receipt && h("bdi", { class: "dim" }, `${each.receipt}: `),
      each.text,
    );
  const finding = (/** @type {Json} */ each) =>
    h(
      "details",
      { open: each.finding === "fails" },
      h("summary", {}, badge(each.finding), " ", each.question),
      h("p", {}, each.summary),
      h("ul", { class: "story" }, each.evidence.map(evidence)),
    );
  return h(
    "section",
    { class: "stack viewer-findings" },
    h("h2", {}, "Findings"),
    h("p", {}, ruling.summary),
    [true, false].map((fails) => all.filter((each) => (each.finding === "fails") === fails).map(finding)),
  );
}

/** @param {string[]} lines */
function list(lines) {
  return h(
    "ul",
    { class: "story" },
    lines.map((line) => h("li", {}, line)),
  );
}

/** @param {string[]} lines */
function note([first, ...rest]) {
  const factor = (/** @type {string} */ line) => {
    const name = line.slice(0, line.indexOf(":") + 1);
    return h("li", {}, h("b", {}, name), line.slice(name.length));
  };
  return div("viewer-note", h("p", {}, first), h("ul", { class: "story" }, rest.map(factor)));
}

/** @param {string} title @param {HTMLElement[]} parts @param {boolean} open */
function section(title, parts, open) {
  const summary = h("summary", {}, title, !open && span("dim", " (beyond this seat's sight)"));
  return parts.length > 0 && h("details", { open }, summary, parts);
}

/** A row for each object, highlighting the fields that differ from its counterpart in `others`. @param {string} title @param {unknown[]} objects @param {unknown[]} others */
function side(title, objects, others) {
  const row = (/** @type {unknown} */ object, /** @type {number} */ index) => {
    const theirs = fields(others[index]);
    return h(
      "li",
      {},
      fields(object).map((text) => h(theirs.includes(text) ? "span" : "mark", {}, text)),
    );
  };
  return h("div", { role: "group", "aria-label": title }, h("h3", {}, title), h("ol", {}, objects.map(row)));
}

/** A fact's name comes first. @param {unknown} object */
function fields(object) {
  if (!object || typeof object !== "object") return [sorted(object)];
  const { fact, ...rest } = /** @type {Json} */ (object);
  const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value : sorted(value));
  const keys = Object.keys(rest).sort();
  return [...(fact === undefined ? [] : [text(fact)]), ...keys.map((key) => `${key}: ${text(rest[key])}`)];
}

/** JSON whose keys are in one order. @param {unknown} value */
function sorted(value) {
  const isObject = (/** @type {unknown} */ each) => each && typeof each === "object" && !Array.isArray(each);
  const inOrder = (/** @type {Json} */ object) =>
    Object.fromEntries(Object.entries(object).sort(([a], [b]) => (a < b ? -1 : 1)));
  return JSON.stringify(value ?? null, (_, each) => (isObject(each) ? inOrder(each) : each));
}
