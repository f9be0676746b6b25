// Animations, which can be sped up and skipped.

let speed = 1;
/** @type {Set<Animation>} */
const running = new Set();

/** @param {number} times How much faster than usual animations run from now on. */
export function setAnimationSpeed(times) {
  speed = times;
}

/** Ends the animations that are running, and plays no more until the speed is set again. */
export function skipAnimations() {
  speed = Infinity;
  for (const animation of running) animation.finish();
}

/** Nothing is animated for those who prefer less motion, in a hidden tab, or once it is skipped. */
export function isMotionOff() {
  return speed === Infinity || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @param {Element | null | undefined} element
 * @param {Keyframe[]} frames
 * @param {number} duration
 */
export async function animate(element, frames, duration) {
  if (!element || isMotionOff()) return;
  const animation = element.animate(frames, { duration: duration / speed, easing: "ease-in-out" });
  running.add(animation);
  await animation.finished.catch(() => {});
  running.delete(animation);
}

/** Animates an element, then removes it. @param {Element} element @param {Keyframe[]} frames @param {number} duration */
export async function animateAndRemove(element, frames, duration) {
  await animate(element, frames, duration);
  element.remove();
}
