/** @import { Json } from "../shared/types.js" */
import { button, h, words } from "../shared/dom.js";

const GOOD = ["verified", "intact", "upheld", "holds"];
const UNSURE = ["unproven", "cannot tell"];

/** @param {string} verdict */
export function badge(verdict) {
  const tone = GOOD.includes(verdict) ? "good" : UNSURE.includes(verdict) ? "unsure" : "bad";
  return h("strong", { class: ["viewer-badge", tone] }, verdict);
}

/** The verdict, and what it rests on. @param {Json} replay */
export function heading({ report, ruling, players }) {
  const names = Object.entries(players).map(([seat, name]) => `${name} (${seat})`);
  const signed = report.trusted
    ? "Signed by a trusted key."
    : report.signer
      ? "Signed by an unknown key."
      : "Not signed.";
  const notes = [
    ruling ? ruling.summary : (report.reason ?? signed),
    report.seat && `This is only what ${report.seat} was told.`,
    report.edited_data && "It was played with edited data.",
  ];
  return h(
    "div",
    { class: "row viewer-heading" },
    badge(ruling?.verdict ?? report.verdict),
    h("h1", {}, words(report.game ?? "log")),
    names.length > 0 && h("bdi", {}, names.join(" v ")),
    h("span", { class: "dim" }, notes.filter(Boolean).join(" ")),
  );
}

/**
 * @param {Json} step
 * @param {Json | undefined} told
 * @param {string} seat
 * @param {boolean} seesAll Rolls and reasons would give away what a seat could not see.
 */
export function eventPanel(step, told, seat, seesAll) {
  const open = seesAll || step.seat === seat;
  const title =
    open && step.action ? `${step.seat ?? seat}: ${words(step.action.do ?? "")}` : words(step.type);
  const own = told && told.n !== step.n && h("span", { class: "dim" }, ` (${seat}'s line ${told.n})`);
  return [
    h("h2", {}, `n=${step.n} · ${told ? title : "Unseen"}`, own),
    told ? list(told.story) : h("p", { class: "dim" }, `${words(seat)} saw nothing of this event.`),
    section("Why", (step.notes ?? []).map(note), seesAll),
    section("Rolls", step.rolls?.length ? [list(step.rolls)] : [], seesAll),
  ];
}

/** The first bad line, with what it records beside what the rules give. @param {Json} replay */
export function faultPanel({ report, bad_line: bad }) {
  const side = (/** @type {string} */ title, /** @type {unknown} */ value, /** @type {unknown} */ other) =>
    h("div", { class: "stack" }, h("h3", {}, title), code(value, other));
  const parts = [h("h2", {}, `The log is ${report.verdict}`), h("p", {}, report.reason)];
  if (bad?.field) {
    const pair = [
      side("Recorded", bad.recorded, bad.recorded),
      side("Recomputed", bad.recomputed, bad.recomputed),
    ];
    parts.push(
      h("p", { class: "dim" }, `They part at ${bad.field}.`),
      h("div", { class: "viewer-pair" }, pair),
    );
  }
  if (bad?.facts) {
    const pair = [
      side("Recorded facts", bad.line.facts, bad.facts),
      side("Recomputed facts", bad.facts, bad.line.facts),
    ];
    parts.push(h("div", { class: "viewer-pair" }, pair));
  } else if (bad) parts.push(side("The line", bad.line, bad.line));
  return h("section", { class: "panel stack viewer-fault" }, parts);
}

/** @param {Json} ruling @param {(n: number) => void} go */
export function findingsPanel(ruling, go) {
  const evidence = (/** @type {Json} */ each) =>
    h(
      "li",
      {},
      each.n !== null && button(`n=${each.n}`, () => go(each.n), { class: "viewer-jump" }),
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
    ruling.findings.map(finding),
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
  return h("div", { class: "viewer-note" }, h("p", {}, first), list(rest));
}

/** @param {string} title @param {HTMLElement[]} parts @param {boolean} open */
function section(title, parts, open) {
  const summary = h(
    "summary",
    {},
    title,
    !open && h("span", { class: "dim" }, " (beyond this seat's sight)"),
  );
  return parts.length > 0 && h("details", { open }, summary, parts);
}

/** A list goes an entry a line, with those marked that the other list lacks. @param {unknown} value @param {unknown} other */
function code(value, other) {
  const lines = (/** @type {unknown} */ each) => (Array.isArray(each) ? each : [each]).map(sorted);
  const others = lines(other);
  const line = (/** @type {string} */ text, /** @type {number} */ place) =>
    h(text === others[place] ? "div" : "mark", {}, text);
  return h("code", {}, lines(value).map(line));
}

/** JSON whose keys are in one order. @param {unknown} value */
function sorted(value) {
  const isTable = (/** @type {unknown} */ each) => each && typeof each === "object" && !Array.isArray(each);
  const inOrder = (/** @type {Json} */ table) =>
    Object.fromEntries(Object.entries(table).sort(([a], [b]) => (a < b ? -1 : 1)));
  return JSON.stringify(value ?? null, (_, each) => (isTable(each) ? inOrder(each) : each));
}
