// Rebuilds a seat's view from its log, which needs no rules.

import { Fault, pastLimit, quoted } from "web/checker/fault.js";
import { checkResult } from "web/checker/full-log.js";
import { LARGEST_LINE, sizeOf } from "web/checker/scanner.js";
import { checkLine, checkModel, isObject } from "web/checker/schema.js";
import { DEEPEST } from "web/checker/strict-json.js";
import { patched, pathKeys } from "web/shared/patch.js";
import { bytes, sha256 } from "web/shared/signed-texts.js";

const MOST_STEPS = 20_000;

export class SeatLog {
  /** @type {Json} */ view = {};
  /** By seat, the fact that it joined. @type {Map<string, Json>} */ joined = new Map();
  /** The hash of the full log's last event, if the seal gives it. @type {string | null} */ head = null;

  /** @param {Json} opened */
  constructor(opened) {
    this.opened = opened;
  }

  /** @returns {string} */
  get commitment() {
    return this.opened.view.dice.commitment;
  }

  /** @returns {Json | null} */
  get result() {
    return this.view.result ?? null;
  }

  /** @param {Json} line Each in turn, from the first. */
  async add(line) {
    checkLine("seat", line);
    if (line.type === "sealed") {
      this.head = line.log ?? null;
      return checkResult(line, this.result);
    }
    if (line.type === "opened" && line.n) throw new Fault("unreadable", "The log is open already.");
    const view = line.view ?? checkedPatch(this.view, line.patch);
    checkModel("View", view);
    if (view.dice.secret && (await sha256(bytes(view.dice.secret))) !== view.dice.commitment)
      throw new Fault("diverged", "The dice's secret is not the one that the referee committed to.");
    this.view = view;
    for (const fact of line.facts ?? []) if (fact.fact === "joined") this.joined.set(fact.seat, fact);
  }
}

/** @param {Json} view @param {Json[]} patch */
function checkedPatch(view, patch) {
  if (patch.length > MOST_STEPS) throw pastLimit("The patch", MOST_STEPS, "steps");
  const after = patch.reduce((before, step) => {
    if (!canApply(before, step))
      throw new Fault("unreadable", `The patch step ${quoted(step)} can't be applied.`);
    return patched(before, [step]);
  }, view);
  if (sizeOf(JSON.stringify([[[after]]])) > LARGEST_LINE) throw pastLimit("The view", LARGEST_LINE);
  return after;
}

/** @param {Json} view @param {Json} step */
function canApply(view, { op, path, value }) {
  if (!["add", "remove", "replace"].includes(op) || (op !== "remove" && value === undefined)) return false;
  if (typeof path !== "string" || !path.startsWith("/") || /~(?![01])/.test(path)) return false;
  const keys = pathKeys(path);
  if (keys.length + depthOf(value) > DEEPEST) return false;
  const last = /** @type {string} */ (keys.pop());
  const parent = keys.reduce((inner, key) => (holds(inner, key) ? inner[key] : null), view);
  if (op !== "add") return holds(parent, last) && !(op === "replace" && last === "-");
  return Array.isArray(parent)
    ? [`${parent.length}`, "-"].includes(last) || holds(parent, last)
    : isObject(parent);
}

/** @param {unknown} parent @param {string} key */
function holds(parent, key) {
  if (Array.isArray(parent)) return key !== "length" && Object.hasOwn(parent, key);
  return isObject(parent) && Object.hasOwn(parent, key);
}

/** @param {unknown} value @returns {number} */
function depthOf(value) {
  if (value === null || typeof value !== "object") return 0;
  return 1 + Object.values(value).reduce((most, inner) => Math.max(most, depthOf(inner)), 0);
}
