import { line, shape } from "web/shared/art.js";
import { svg } from "web/shared/dom.js";

/** The merchant, behind a counter and under a striped awning. */
export function stall() {
  const stripes = Array.from({ length: 8 }, (_, index) =>
    shape(`M${40 + 30 * index} 6h30v18a15 9 0 0 1-30 0z`, index % 2 ? "#f1e4c3" : "#a8402f"),
  );
  return svg(
    "svg",
    { class: "climb-stall", viewBox: "0 0 320 140", preserveAspectRatio: "xMidYMax", "aria-hidden": true },
    shape("M52 20h216v84H52z", "#2a2733"),
    svg("circle", { cx: 238, cy: 56, r: 24, fill: "#f3c96922" }),
    line("M52 20v118M268 20v118", "#5d4026", 6),
    line("M238 30v16", "#11161f", 1.5),
    shape("M232 46h12l2 18h-16z", "#f3c969"),
    shape("M128 104q2-30 32-32 30 2 32 32z", "#3f6b55"),
    shape("M160 36q20 10 19 32-5 13-19 13t-19-13q-1-22 19-32z", "#4d8067"),
    svg("circle", { cx: 160, cy: 64, r: 11, fill: "#e8b98c" }),
    shape("M149 66q11 4 22 0-1 16-11 21-10-5-11-21z", "#e6e1d6"),
    line("M155.5 62v1M164.5 62v1", "#2a2116", 2.4),
    line("M74 100l8-46M72 86l9 2", "#c9d3e0", 4),
    shape("M92 72h24v14q0 12-12 18-12-6-12-18z", "#3a72b4"),
    line("M104 76v22M96 84h16", "#e0b25c", 2.5),
    shape("M206 84h6v7a7.5 7.5 0 1 1-6 0z", "#d0566b"),
    line("M228 101h14M229 97h14M227 93h14M247 101h10", "#e9bd55", 3.2),
    shape("M46 110h228v30H46z", "#6e4b2b"),
    line("M46 120h228M46 130h228", "#5d4026", 1.5),
    line("M42 107h236", "#93683c", 7),
    stripes,
  );
}
