// The bar's buttons, which are only icons on a phone.

/** @import { Attributes } from "web/shared/dom.js" */
import { h, span, svg } from "web/shared/dom.js";

const SPEAKER = "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z";
/** Strokes on a 24 by 24 grid. */
const ICONS = {
  story: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  menu: "M4 6.5h16M4 12h16M4 17.5h16",
  close: "M6 6l12 12M18 6 6 18",
  sound: `${SPEAKER}M15.5 9.5a3.5 3.5 0 0 1 0 5M18 6.5a7.5 7.5 0 0 1 0 11`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "match-icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
}

/** @param {keyof typeof ICONS} name @param {string} label @param {Attributes} attributes */
export function iconButton(name, label, attributes) {
  const named = { type: "button", class: "match-tool quiet", "aria-label": label, title: label };
  return h("button", { ...named, ...attributes }, icon(name), span("match-tool-label", label));
}
