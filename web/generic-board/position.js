// Lays out any position as figures, lists and tables.

/** @import { Leaf } from "web/shared/dom.js" */
import { inWords, isObject, isScalar, keysOf } from "web/generic-board/values.js";
import { dimParagraph, div, h, humanize, span } from "web/shared/dom.js";
import { lookUp } from "web/shared/lookup.js";
import { seatColour } from "web/shared/seats.js";

const MOST_COLUMNS = 10;

/** @param {Json} position @param {Host} host */
export function positionElement(position, host) {
  const keys = keysInOrder(position, host);
  if (!keys.length) return dimParagraph("There is nothing to show.");
  const names = keyNames(keys, host);
  const cards = keys.map((key, index) =>
    div(
      `generic-card panel ${isScalar(position[key]) ? "generic-figure" : ""}`,
      h("dt", {}, names[index]),
      h("dd", {}, laidOut(position[key], host)),
    ),
  );
  return h("dl", { class: "generic-cards" }, cards);
}

/** @param {unknown} value @param {Host} host @returns {Leaf} */
function laidOut(value, host) {
  if (value === undefined) return null;
  if (isScalar(value)) return value === null ? span("dim", "none") : h("bdi", {}, inWords(value));
  const keys = isObject(value) ? keysInOrder(value, host) : null;
  const items = keys?.map((key) => /** @type {Json} */ (value)[key]) ?? /** @type {any[]} */ (value);
  if (!items.length) return span("dim", "none");
  const names = keys && keyNames(keys, host);
  if (items.every(isObject) && keysOf(items).length <= MOST_COLUMNS) return records(items, names, host);
  if (names) return table(items.map((each, index) => [rowHeading(names[index]), cell(each, host)]));
  if (isMatrix(items)) return matrix(items);
  if (items.every(isScalar)) return list("generic-pieces", items.map(piece));
  return list(
    "generic-list",
    items.map((each) => laidOut(each, host)),
  );
}

/** A row for each object, and a column for each of their keys. @param {Json[]} items @param {Leaf[] | null} names @param {Host} host */
function records(items, names, host) {
  const keys = keysOf(items);
  const columns = keyNames(keys, host);
  const headings = [names && h("td"), ...columns.map((name) => h("th", { scope: "col" }, name))];
  const rows = items.map((item, index) => [
    names && rowHeading(names[index]),
    ...keys.map((key) => cell(lookUp(item, key), host)),
  ]);
  return table([headings, ...rows]);
}

/** @param {unknown[]} rows */
function isMatrix(rows) {
  const width = Array.isArray(rows[0]) ? rows[0].length : 0;
  return rows.every((row) => Array.isArray(row) && row.length === width && width > 0 && row.every(isScalar));
}

/** Its rows and columns are numbered from 0, as an action would name them. @param {unknown[][]} rows */
function matrix(rows) {
  const headings = [h("td"), ...rows[0].map((_, column) => h("th", { scope: "col" }, column))];
  const cells = rows.map((row, index) => [rowHeading(index), ...row.map((each) => h("td", {}, piece(each)))]);
  return table([headings, ...cells], "generic-matrix");
}

/** @param {unknown} value */
function piece(value) {
  return value === null ? span("dim", "·") : inWords(value);
}

/** Seats come in the game's order. @param {Json} object @param {Host} host */
function keysInOrder(object, { seats }) {
  return Object.keys(object).sort((one, other) => seats.indexOf(one) - seats.indexOf(other));
}

/** Where every key is a seat, each is shown with its player. @param {string[]} keys @param {Host} host @returns {Leaf[]} */
function keyNames(keys, { seats, nameOf }) {
  if (!keys.every((key) => seats.includes(key)))
    return keys.map((key) => (/^[a-z][a-z_]+$/.test(key) ? humanize(key) : key));
  return keys.map((seat) => {
    const player = nameOf(seat);
    const attributes = { class: "generic-seat", style: { "--side": seatColour(seats, seat) } };
    return h("span", attributes, h("bdi", {}, seat), player && player !== seat && h("bdi", {}, player));
  });
}

/** @param {string} kind @param {Leaf[]} items */
function list(kind, items) {
  const entries = items.map((item) => h("li", {}, item));
  return h("ol", { class: kind }, entries);
}

/** @param {Leaf[][]} rows @param {string} [kind] */
function table(rows, kind) {
  const lines = rows.map((cells) => h("tr", {}, cells));
  return h("table", { class: kind }, h("tbody", {}, lines));
}

/** @param {Leaf} name */
function rowHeading(name) {
  return h("th", { scope: "row" }, name);
}

/** @param {unknown} value @param {Host} host */
function cell(value, host) {
  return h("td", {}, laidOut(value, host));
}
