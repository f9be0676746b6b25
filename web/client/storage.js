// The browser's storage. IndexedDB holds seats and receipts. Local storage holds when each seat's turn began,
// since a reload can't interrupt its writes. Users have data under these store and field names: don't rename them.

/** @import { Key } from "web/client/signatures.js" */
import { Refusal } from "web/shared/refusal.js";

/**
 * @typedef {object} Credentials One seat's secrets. `seat` and `token` are empty until the server has answered.
 * @property {string} invite
 * @property {string} nonce
 * @property {string} request Makes it safe to join again, if the answer is lost.
 * @property {Key | null} key
 * @property {string} seat
 * @property {string} token
 * @property {string} [nameDigest] What the receipt must show as this seat's name.
 */

/**
 * @typedef {object} MatchRecord This browser's part in a match.
 * @property {string} id Its first invite.
 * @property {number} began
 * @property {Json} terms As signed before joining, but with `seats` and `result` as last heard.
 * @property {Credentials[]} places One for each seat that is played here.
 * @property {Record<string, string>} [guests] The invites to pass on, by seat.
 * @property {string} [guest] Takes the place of `guests` in a record that version 0.1.0 stored.
 * @property {string} [scenario] The named scenario that it started from.
 * @property {Json} [progress] What the game's `progress` last gave.
 * @property {string} [rematch] The id of its rematch, once this browser has joined that.
 */

/** @typedef {MatchRecord & Json} StoredMatch A game may add fields of its own. */

const STARTED = "tactics.started.";

/** @type {Promise<IDBDatabase> | undefined} */
let opened;
let hasAskedToPersist = false;

/** The latest first. @returns {Promise<StoredMatch[]>} */
export async function storedMatches() {
  /** @type {StoredMatch[]} */
  const all = await transact("sittings", "readonly", (store) => store.getAll());
  return all.sort((one, other) => other.began - one.began);
}

/** Each seat that is for a guest, and its invite. @param {StoredMatch} stored @returns {[string, string][]} */
export function guestInvites({ terms, places, guests = {}, guest }) {
  if (!guest) return Object.entries(guests);
  return Object.keys(terms.seats).flatMap((seat) => (seat === places[0].seat ? [] : [[seat, guest]]));
}

/** @param {StoredMatch} stored */
export async function storeMatch(stored) {
  await transact("sittings", "readwrite", (store) => store.put(stored, stored.id));
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  // Or the browser may clear its storage when the disk is full. Some ask the user, so this doesn't wait.
  navigator.storage?.persist?.().catch(console.warn);
}

/** @param {StoredMatch} stored */
export async function forgetMatch({ id, places }) {
  await transact("sittings", "readwrite", (store) => store.delete(id));
  for (const { invite } of places) {
    await transact("lines", "readwrite", (store) => store.delete(linesOf(invite)));
    await transact("lines", "readwrite", (store) => store.delete(notesOf(invite)));
    await transact("lines", "readwrite", (store) => store.delete(earlierLinesOf(invite)));
    localStorage.removeItem(STARTED + invite);
  }
}

/** @param {Credentials} credentials @returns {Promise<Json[]>} */
export async function storedLines({ invite }) {
  return (await transact("lines", "readonly", (store) => store.getAll(linesOf(invite)))).flat();
}

/** @param {Credentials} credentials @param {Json[]} lines Of which the last is signed. */
export async function storeLines({ invite }, lines) {
  await transact("lines", "readwrite", (store) => store.put(lines, [invite, lines[0].n]));
}

/** Starts a seat's log afresh, and keeps `lines` as evidence of what a restore undid. @param {Credentials} credentials @param {Json[]} lines */
export async function setLinesAside({ invite }, lines) {
  await transact("lines", "readwrite", (store) => {
    const request = store.get(earlierLinesOf(invite));
    request.onsuccess = () => store.put([...(request.result ?? []), ...lines], earlierLinesOf(invite));
    return store.delete(linesOf(invite));
  });
}

/** Those that were set aside, one log after another. @param {Credentials} credentials @returns {Promise<Json[]>} */
export async function storedEarlierLines({ invite }) {
  return (await transact("lines", "readonly", (store) => store.get(earlierLinesOf(invite)))) ?? [];
}

/** The referee's notes of refused actions. @param {Credentials} credentials @returns {Promise<Json[]>} */
export async function storedNotes({ invite }) {
  return (await transact("lines", "readonly", (store) => store.get(notesOf(invite)))) ?? [];
}

/**
 * In one transaction, so that two tabs lose none of each other's.
 * @param {Credentials} credentials
 * @param {(notes: Json[]) => Json[]} change
 */
export async function updateNotes({ invite }, change) {
  await transact("lines", "readwrite", (store) => {
    const request = store.get(notesOf(invite));
    request.onsuccess = () => store.put(change(request.result ?? []), notesOf(invite));
    return request;
  });
}

/** When the seat's turn began, by `Date.now()`. @param {Credentials} credentials */
export function storedStart({ invite }) {
  return Number(localStorage.getItem(STARTED + invite)) || null;
}

/** @param {Credentials} credentials @param {number} time */
export function storeStart({ invite }, time) {
  try {
    localStorage.setItem(STARTED + invite, String(time));
  } catch (error) {
    console.warn(error); // a full disk is no reason to stop playing
  }
}

/** Text sorts after every number, so this key is outside `linesOf`. @param {string} invite */
function notesOf(invite) {
  return [invite, "refusals"];
}

/** @param {string} invite */
function earlierLinesOf(invite) {
  return [invite, "before a restore"];
}

/** @param {string} invite */
function linesOf(invite) {
  return IDBKeyRange.bound([invite, 0], [invite, Infinity]);
}

/**
 * Returns a request's result once its transaction is complete.
 * @param {"sittings" | "lines"} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<any>}
 */
async function transact(name, mode, ask) {
  try {
    opened ??= open();
    const transaction = (await opened).transaction(name, mode);
    const request = ask(transaction.objectStore(name));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    opened = undefined;
    const message = `This browser won't keep your seat (${error}). Let this site store data, and try again.`;
    throw new Refusal({ code: "no_storage", message });
  }
}

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("tactics", 1);
    request.onupgradeneeded = () => {
      for (const name of ["sittings", "lines"]) request.result.createObjectStore(name);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
