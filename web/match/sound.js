// The page's sounds, which are synthesised.

import { prefers } from "web/client/preferences.js";

/** @typedef {Sound | "go" | "victory" | "defeat" | "draw"} Cue */
/** @typedef {[at: number, seconds: number, hertz: number, loudness: number, slidesTo?: number]} Note */

const VOLUME = 0.16;
const ATTACK = 0.008;
/** Seconds between the sounds of one action, and how many of them are heard. */
const [GAP, MOST_AT_ONCE] = [0.2, 3];
const [A3, C4, E4, G4, C5, E5, G5, B5, C6, E6] = [220, 262, 330, 392, 523, 659, 784, 988, 1047, 1319];

/** @param {number[]} pitches @param {number} step @param {number} ring @param {number} loudness @returns {Note[]} */
const run = (pitches, step, ring, loudness) =>
  pitches.map((hertz, index) => [index * step, ring, hertz, loudness]);

/** @type {Record<Cue, Note[]>} */
const CUES = {
  move: [[0, 0.07, 300, 0.5, 200]],
  hit: [
    [0, 0.16, 190, 1, 60],
    [0, 0.04, 900, 0.35, 300],
  ],
  fall: [[0, 0.5, G4, 0.7, 80]],
  cast: [
    [0, 0.3, G4, 0.35, B5],
    [0.06, 0.3, C5, 0.25, E6],
  ],
  heal: run([C5, E5, G5], 0.06, 0.35, 0.35),
  reward: run([B5, E6], 0.08, 0.35, 0.35),
  go: run([C5, G5], 0.11, 0.45, 0.5),
  victory: run([G4, C5, E5, G5, C6], 0.12, 0.9, 0.5),
  defeat: run([E4, C4, A3], 0.26, 1, 0.7),
  draw: run([G4, C5], 0.22, 0.9, 0.55),
};

/** @type {AudioContext | undefined} */
let context;

/** Plays each kind once, in order. A browser allows no sound until the page has been used. @param {Cue[]} cues */
export function playSounds(cues) {
  const heard = [...new Set(cues)].filter((cue) => Object.hasOwn(CUES, cue)).slice(-MOST_AT_ONCE);
  if (!heard.length || prefers("mute") || !navigator.userActivation?.hasBeenActive) return;
  context ??= new AudioContext();
  if (context.state === "suspended") context.resume();
  for (const [index, cue] of heard.entries())
    for (const note of CUES[cue]) playNote(context, context.currentTime + index * GAP, note);
}

/** @param {AudioContext} audio @param {number} from @param {Note} note */
function playNote(audio, from, [at, seconds, hertz, loudness, slidesTo = hertz]) {
  const [start, end] = [from + at, from + at + seconds];
  const tone = new OscillatorNode(audio, { type: "triangle" });
  const envelope = new GainNode(audio, { gain: 0 });
  tone.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(slidesTo, end);
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(VOLUME * loudness, start + ATTACK)
    .exponentialRampToValueAtTime(0.0001, end);
  tone.connect(envelope).connect(audio.destination);
  tone.start(start);
  tone.stop(end);
}
