// The match screen's icons, and the buttons that show them.

/** @import { Attributes } from "web/shared/dom.js" */
import { button, h, span, svg } from "web/shared/dom.js";

const SPEAKER = "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z";
/** Strokes on a 24 by 24 grid. */
const ICONS = {
  story: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  menu: "M4 6.5h16M4 12h16M4 17.5h16",
  close: "M6 6l12 12M18 6 6 18",
  sound: `${SPEAKER}M15.5 9.5a3.5 3.5 0 0 1 0 5M18 6.5a7.5 7.5 0 0 1 0 11`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  victory: "M5 17 3 7.5l5 4L12 4.5l4 7 5-4L19 17zM5 20h14",
  defeat: "M12 3 4.5 5.5V12c0 4.5 3 7.5 7.5 9.5 4.5-2 7.5-5 7.5-9.5V5.5zM12 3l-2 6 4 3-3 4 1 5.5",
  draw: "M12 4v16M8 20h8M5 7h14M5 7l-3 7a3.5 3.5 0 0 0 6 0zM19 7l-3 7a3.5 3.5 0 0 0 6 0z",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const attributes = { class: "match-icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/** A narrow screen shows only its icon. @param {keyof typeof ICONS} name @param {string} label @param {Attributes} attributes */
export function toolButton(name, label, attributes) {
  const named = { type: "button", class: "match-tool quiet", "aria-label": label };
  return h("button", { ...named, ...attributes }, icon(name), span("match-tool-label", label));
}

/** @param {string} label @param {() => void} close */
export function closeButton(label, close) {
  return button(icon("close"), close, { class: "match-tool quiet", "aria-label": label, title: label });
}
