import { button, dimParagraph, div, fill, h, span } from "web/shared/dom.js";
import { loadBoard, loadGame, loadStyles, optionally } from "web/shared/games.js";
import { Refusal } from "web/shared/refusal.js";
import { StoryText } from "web/shared/story-text.js";
import { SeatNames } from "web/viewer/names.js";
import { badPanel, earlierPanel, eventPanel, faultPanel, findingsPanel, heading } from "web/viewer/panels.js";
import { SeatHistory } from "web/viewer/seat-history.js";
import { listenForShortcuts } from "web/viewer/shortcuts.js";

const PAUSE = 350;
/** In a smaller window the story lies over the board, so it begins closed. */
const ROOMY = "(width >= 64rem)";

/** @type {Json} */
const replay = JSON.parse(document.getElementById("replay")?.textContent ?? "");
await loadStyles(["shared/base", "shared/frame", "viewer/viewer"]);
const game = await loadGame(replay.report.game ?? "log", replay.game ?? undefined);
const createBoard = await loadBoard(game);
const names = new SeatNames(replay);
const isBad = "reason" in replay.report;
const last = replay.steps.length - (isBad ? 0 : 1);
/** @type {SeatHistory[]} */
const histories = replay.perspectives.map((/** @type {string} */ seat) => new SeatHistory(replay, seat));

const canvas = h("div");
const notBegun = dimParagraph("The match begins once every seat has joined.");
const fault = h("div");
const stage = h("main", { class: "stage" }, fault, canvas);
const event = h("section", { class: "stack", "aria-live": "polite" });
const earlier = h("section", { class: "viewer-earlier" });
const side = h(
  "aside",
  { class: "viewer-side", tabindex: 0, "aria-label": "The story" },
  event,
  replay.ruling && findingsPanel(replay.ruling, jump),
  earlier,
);
const story = new StoryText(highlight);
const storyToggle = button("Story", toggleStory, { class: "quiet", title: "Story (S)" });
const perspectives = h("div", { class: "viewer-eyes", role: "group", "aria-label": "Whose eyes" });
const position = h("output", { class: "dim" });
const slider = h("input", {
  type: "range",
  min: 0,
  max: last,
  "aria-label": "Timeline",
  oninput: () => jump(slider.valueAsNumber),
});
const play = button("Play", playOrPause, { class: "primary", title: "Play or pause (K)" });

let n = stepInHash() ?? (isBad ? last : 0);
let current = histories[0];
let playing = 0;
let saveTimer = 0;
/** @type {Board | undefined} */ let board;
/** The same board, once it has shown a view. @type {Board | undefined} */ let drawnBoard;
let drawing = Promise.resolve();

/** @param {SeatHistory} chosen */
function setPerspective(chosen) {
  current = chosen;
  /** @type {Host} */
  const host = {
    seat: current.seat,
    seats: replay.seats,
    nameOf: (seat) => names.player(seat),
    live: false,
    facts: () => chosen.factsUpTo(n),
    async ask({ ask }) {
      if (Object.hasOwn(replay.answers, ask)) return replay.answers[ask];
      throw new Refusal({ code: "offline", message: "A replay can't answer that." });
    },
    actions: async () => [],
    drawing: async () => chosen.drawing(n),
    act: async () => false,
    save: async () => {},
  };
  board = createBoard(host);
  const choice = (/** @type {SeatHistory} */ each) =>
    button(h("bdi", {}, names.viewpoint(each.seat)), () => setPerspective(each), {
      "aria-pressed": each === current,
      "data-key": each.seat,
    });
  fill(perspectives, histories.length > 1 && [span("dim", "See as"), ...histories.map(choice)]);
  show(n, false);
}

/** @param {number} wanted @param {boolean} animated */
function show(wanted, animated) {
  const at = Math.max(0, Math.min(last, wanted));
  n = at;
  delete stage.dataset.n;
  slider.valueAsNumber = at;
  position.value = `${at} of ${last}`;
  const step = replay.steps[at];
  fill(fault, !step && faultPanel(replay));
  highlight([]); // the paragraph that was pointed at is about to go
  const seesAll = current === histories[0];
  fill(event, step ? eventPanel(step, current, seesAll, story, names) : badPanel(at, replay));
  fill(earlier, current && earlierPanel(current, at, story, jump));
  fault.querySelector("mark")?.scrollIntoView({ block: "nearest" });
  drawing = drawing.then(async () => {
    if (at !== n) return; // scrubbing has gone on
    try {
      if (board) await draw(board, current.view(at), (animated && current.told(at)?.facts) || []);
    } catch (error) {
      fill(fault, h("p", { class: "panel viewer-fault" }, "This position can't be drawn."));
      reportError(error);
    }
    if (at !== n) return;
    stage.dataset.n = String(at);
    if (!playing) saveToHash();
  });
  return drawing;
}

/** @param {Board} board @param {Json} view @param {Json[]} facts */
async function draw(board, view, facts) {
  const hasPosition = !view.absent.length || Object.keys(view.position).length > 0;
  const content = hasPosition ? board.element : notBegun;
  if (content.parentNode !== canvas) fill(canvas, content);
  if (!hasPosition) return;
  await board.show({ view, facts, playable: false });
  drawnBoard = board;
  optionally(() => story.setLinks(board.storyLinks?.() ?? new Map(), side));
}

/** @param {any[]} units */
function highlight(units) {
  optionally(() => drawnBoard?.highlight?.(units));
}

function toggleStory() {
  setStoryOpen(Boolean(side.hidden));
}

/** @param {boolean} isOpen */
function setStoryOpen(isOpen) {
  side.hidden = !isOpen;
  storyToggle.ariaExpanded = String(isOpen);
}

/** @param {number} wanted */
function jump(wanted) {
  stop();
  show(wanted, wanted === n + 1);
}

function playOrPause() {
  if (playing) stop();
  else run();
}

async function run() {
  const mine = Date.now();
  playing = mine;
  play.textContent = "Pause";
  if (n === last) await show(0, false);
  while (playing === mine && n < last) {
    await show(n + 1, true);
    if (current?.told(n) && n < last) await new Promise((resume) => setTimeout(resume, PAUSE));
  }
  if (playing === mine) stop();
}

function stop() {
  if (playing) saveToHash();
  playing = 0;
  play.textContent = "Play";
}

function stepInHash(url = location.href) {
  const { hash } = new URL(url);
  return /^#\d+$/.test(hash) ? Number(hash.slice(1)) : null;
}

/** Puts the step in the URL, so that a reload or a bookmark comes back here. Browsers limit how often that may change. */
function saveToHash() {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => history.replaceState(null, "", `#${n}`), 200);
}

/** A mark on the timeline for each line that the verdict or a finding speaks of. */
function marks() {
  /** @type {Map<number, {text: string, bad: boolean}>} */
  const marked = new Map();
  for (const { finding, evidence } of replay.ruling?.findings ?? []) {
    for (const { n: at, text } of evidence) {
      if (at !== null && !marked.get(at)?.bad) marked.set(at, { text, bad: finding === "fails" });
    }
  }
  if (isBad) marked.set(last, { text: replay.report.reason, bad: true });
  return [...marked].map(([at, { text, bad }]) => {
    const style = { left: `${(100 * Math.min(at, last)) / Math.max(1, last)}%` };
    return button("", () => jump(at), {
      class: ["viewer-mark", bad && "bad"],
      style,
      title: text,
      "aria-label": `Step ${at}: ${text}`,
    });
  });
}

const [back, next] = [() => jump(n - 1), () => jump(n + 1)];
const controls = h(
  "footer",
  { class: "viewer-controls" },
  button("Back", back, { title: "Back (J or ←)" }),
  play,
  button("Next", next, { title: "Next (L or →)" }),
  div("viewer-timeline", h("div", {}, marks()), slider),
  position,
  perspectives,
);
const bar = h("header", { class: "bar" }, heading(game, replay, names), storyToggle);
fill(document.body, div("frame viewer", bar, stage, side, controls));
setStoryOpen(Boolean(replay.ruling) || matchMedia(ROOMY).matches);

// `saveToHash` may have overwritten the address before this event comes.
addEventListener("hashchange", ({ newURL }) => jump(stepInHash(newURL) ?? n));
listenForShortcuts({
  j: back,
  arrowleft: back,
  k: playOrPause,
  l: next,
  arrowright: next,
  home: () => jump(0),
  end: () => jump(last),
  s: toggleStory,
});
if (current) setPerspective(current);
else show(n, false);
