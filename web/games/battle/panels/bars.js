// Bars of HP and XP. Their numbers are always written beside them.

import { h } from "web/shared/dom.js";

/**
 * @param {Json} unit
 * @param {number[]} [after] The least and the most HP that it would be left with.
 */
export function healthBar({ hp, max_hp }, [least, most] = [hp, hp]) {
  const whole = Math.max(max_hp, most); // a level gained by the blow raises the maximum
  return bar([
    ["kept", Math.min(least, hp) / whole],
    ["at-risk", (Math.min(most, hp) - least) / whole],
    ["lost", (hp - most) / whole],
    ["gained", (most - hp) / whole],
  ]);
}

/** @param {number} xp @param {number} needed */
export function experienceBar(xp, needed) {
  return bar([["xp", xp / needed]]);
}

/** @param {[string, number][]} parts Each one's kind, and its share of the bar. */
function bar(parts) {
  return h(
    "span",
    { class: "battle-bar" },
    parts.map(
      ([kind, share]) => share > 0 && h("span", { "data-part": kind, style: { width: `${100 * share}%` } }),
    ),
  );
}
