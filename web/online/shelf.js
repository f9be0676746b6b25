// What this browser keeps, in IndexedDB: the seats that it holds, and their receipts.
// When each seat's go began is in local storage, whose writes a reload can't interrupt.

/** @import { Json } from "../shared/types.js" */
/** @import { Key } from "./signatures.js" */
import { Refusal } from "../shared/refusal.js";

/**
 * @typedef {object} Place One seat's secrets. `seat` and `token` are empty until the server has answered.
 * @property {string} invite
 * @property {string} nonce
 * @property {string} request Makes it safe to join again, if the answer is lost.
 * @property {Key | null} key
 * @property {string} seat
 * @property {string} token
 * @property {string} [nameDigest] What the receipt must show as this seat's name.
 */

/**
 * @typedef {object} Sitting This browser's part in a match.
 * @property {string} id Its first invite.
 * @property {number} began
 * @property {Json} terms As signed before joining, but with `seats` and `result` as last heard.
 * @property {Place[]} places Two, at one screen.
 * @property {string} [guest] The invite to pass on.
 * @property {string} [scenario] The practice fight.
 * @property {boolean} [campaign]
 */

const STARTED = "tactics.started.";

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** The latest first. @returns {Promise<Sitting[]>} */
export async function sittings() {
  /** @type {Sitting[]} */
  const all = await using("sittings", "readonly", (store) => store.getAll());
  return all.sort((one, other) => other.began - one.began);
}

/** @param {Sitting} sitting */
export async function keepSitting(sitting) {
  await using("sittings", "readwrite", (store) => store.put(sitting, sitting.id));
}

/** @param {Sitting} sitting */
export async function forgetSitting({ id, places }) {
  await using("sittings", "readwrite", (store) => store.delete(id));
  for (const { invite } of places) {
    await using("lines", "readwrite", (store) => store.delete(linesOf(invite)));
    localStorage.removeItem(STARTED + invite);
  }
}

/** @param {Place} place @returns {Promise<Json[]>} */
export async function keptLines({ invite }) {
  return (await using("lines", "readonly", (store) => store.getAll(linesOf(invite)))).flat();
}

/** @param {Place} place @param {Json[]} lines Of which the last is signed. */
export async function keepLines({ invite }, lines) {
  await using("lines", "readwrite", (store) => store.put(lines, [invite, lines[0].n]));
}

/** When the seat began to think, by `Date.now()`. @param {Place} place */
export function keptStart({ invite }) {
  return Number(localStorage.getItem(STARTED + invite)) || null;
}

/** @param {Place} place @param {number} time */
export function keepStart({ invite }, time) {
  try {
    localStorage.setItem(STARTED + invite, String(time));
  } catch (error) {
    console.warn(error); // a full disk is no reason to stop playing
  }
}

/** @param {string} invite */
function linesOf(invite) {
  return IDBKeyRange.bound([invite, 0], [invite, Infinity]);
}

/**
 * Gives a request's result once its transaction is complete.
 * @param {"sittings" | "lines"} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<any>}
 */
async function using(name, mode, ask) {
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
