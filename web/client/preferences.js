// The player's choices that outlast a match.

const PREFIX = "tactics.prefers.";

/** @typedef {"story" | "mute"} Preference Each is off until it is chosen. */

/** @param {Preference} name */
export function prefers(name) {
  return localStorage.getItem(PREFIX + name) === "true";
}

/** @param {Preference} name @param {boolean} isOn */
export function setPreference(name, isOn) {
  try {
    localStorage.setItem(PREFIX + name, String(isOn));
  } catch (error) {
    console.warn(error); // a full disk is no reason to stop playing
  }
}
