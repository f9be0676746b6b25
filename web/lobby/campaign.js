// Sigil's campaign: the road of missions, and the team for the next.

/** @import { Json } from "../shared/types.js" */
/** @import { Sitting } from "../online/shelf.js" */
import { callJson } from "../online/api.js";
import { addressOf, isSeated } from "../online/joining.js";
import { sitDown } from "../online/opening.js";
import { sittings } from "../online/shelf.js";
import { button, fill, h, words } from "../shared/dom.js";
import { Refusal } from "../shared/refusal.js";
import { field, form, nameInput, revisit, screen } from "./screen.js";
import { heroMark, teamPicker } from "./team.js";

/** A campaign's token is its only name. */
const TOKEN = "tactics.campaign";

export async function campaignScreen() {
  const token = localStorage.getItem(TOKEN);
  if (!token) return beginning();
  try {
    return road(token, await callJson("campaign", { token }), await sittings());
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "bad_token")) throw error;
    return beginning("This server's database doesn't hold the campaign that this browser played.");
  }
}

/** @param {string} [warning] */
function beginning(warning) {
  const name = nameInput();
  const track = h(
    "select",
    {},
    h("option", { value: "page" }, "The first road: three heroes and two guests"),
    h("option", { value: "later" }, "The later road: five heroes, and new bosses"),
  );
  const begin = async () => {
    const { token } = await callJson("campaign", { body: { name: name.value, track: track.value } });
    localStorage.setItem(TOKEN, token);
    revisit();
  };
  return screen(
    h(
      "section",
      { class: "lobby-narrow panel stack" },
      h("h2", {}, "A new campaign"),
      h(
        "p",
        { class: "dim" },
        "Win a mission to open the next, and its boss joins your heroes. A loss costs nothing.",
      ),
      warning && h("p", { role: "alert" }, `${warning} Beginning another takes its place here, for good.`),
      form("Begin the campaign", begin, field("Your name", name), field("Road", track)),
      warning &&
        h(
          "div",
          {},
          button("Go back", () => location.assign("#new"), { class: "quiet" }),
        ),
    ),
  );
}

/** @param {string} token @param {Json} progress @param {Sitting[]} held */
function road(token, progress, held) {
  /** @type {Json[]} */
  const missions = progress.missions;
  const won = missions.filter(({ status }) => status === "won").length;
  const stops = h("ol", { class: "lobby-road" });
  const briefing = h("div", { class: "stack" });
  const team = teamPicker(progress);
  let chosen = missions.find(({ status }) => status === "open") ?? missions[0];

  /** @param {Json} mission */
  const choose = (mission) => {
    chosen = mission;
    fill(
      stops,
      missions.map((each) => h("li", {}, stop(each, each === chosen, choose))),
    );
    const running = held.find(
      (sitting) =>
        isSeated(sitting) &&
        progress.running.some(
          (/** @type {Json} */ it) => it.match === sitting.terms.match && it.mission === mission.mission,
        ),
    );
    fill(
      briefing,
      h("h2", {}, `Mission ${mission.mission}: ${mission.title}`),
      h(
        "p",
        { class: "dim" },
        `The ${mission.boss} leads ${new Intl.ListFormat("en-GB").format(mission.enemies.slice(1))}.`,
      ),
      running && h("p", {}, h("a", { href: addressOf(running) }, "Resume the attempt that you left")),
    );
  };
  choose(chosen);

  const march = async () => {
    const body = { mission: chosen.mission, team: team.read() };
    await sitDown(
      await callJson("campaign/missions", { body, token }),
      { a: progress.player },
      { campaign: true },
    );
  };
  const again = () => fill(document.body, beginning("You have a campaign already."));
  return screen(
    h(
      "section",
      { class: "panel stack" },
      h(
        "div",
        { class: "lobby-line" },
        h("h2", {}, "The campaign of ", h("bdi", {}, progress.player)),
        h(
          "p",
          { class: "dim" },
          won === missions.length ? "Every mission is won." : `${won} of ${missions.length} won`,
        ),
        button("New campaign", again, { class: "quiet" }),
      ),
      stops,
    ),
    h(
      "section",
      { class: "panel" },
      form("Begin the mission", march, briefing, h("h3", {}, "Your team"), team.element),
    ),
  );
}

/** @param {Json} mission @param {boolean} isChosen @param {(mission: Json) => void} choose */
function stop(mission, isChosen, choose) {
  const { title, boss, status } = mission;
  return button(
    [
      heroMark(boss, "second"),
      h("strong", {}, title),
      h("small", {}, `${mission.mission} · ${words(status)}`),
    ],
    () => choose(mission),
    {
      class: ["lobby-hero", status],
      disabled: status === "locked",
      "aria-pressed": isChosen,
      "data-key": title,
    },
  );
}
