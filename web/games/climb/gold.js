import { h, span, svg } from "web/shared/dom.js";

/** @param {number} amount */
export function gold(amount) {
  const coin = svg(
    "svg",
    { viewBox: "0 0 20 20", "aria-hidden": true },
    svg("circle", { cx: 10, cy: 10, r: 9, fill: "#e9bd55", stroke: "#8a6218", "stroke-width": 1.5 }),
    svg("path", { d: "M10 5l3.5 5-3.5 5-3.5-5z", fill: "#a87a22" }),
  );
  return span("climb-gold", coin, amount.toLocaleString("en"), h("span", {}, " gold"));
}
