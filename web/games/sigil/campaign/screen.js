// Sigil's campaign: its list of missions, and the form that starts one.

import { callJson } from "web/client/api.js";
import { isSeated, matchHash } from "web/client/join.js";
import { joinOpenedMatch } from "web/client/new-match.js";
import { storedMatches } from "web/client/storage.js";
import { teamPicker } from "web/games/sigil/campaign/team-picker.js";
import { unlockNotice, unlocksOf } from "web/games/sigil/campaign/unlocks.js";
import sigil from "web/games/sigil/game.js";
import { openHero } from "web/games/sigil/reference/dialogs.js";
import { figure } from "web/games/sigil/reference/figures.js";
import {
  field,
  form,
  nameInput,
  narrowScreen,
  panel,
  reloadScreen,
  screen,
  select,
} from "web/lobby/layout.js";
import { button, dimParagraph, div, fill, h, humanize } from "web/shared/dom.js";
import { loadStyles } from "web/shared/games.js";
import { Refusal } from "web/shared/refusal.js";

/** The storage key of the token, which is all that identifies a campaign. */
const TOKEN = "tactics.campaign";
/** The storage key of how many missions had been won when the campaign was last shown. */
const WINS_SHOWN = "tactics.campaign.won";

export function campaignPanel() {
  return panel(
    "The campaign",
    div(
      "lobby-line row",
      dimParagraph("A road of missions against the AI. Each boss that you beat joins your heroes."),
      button("Open the campaign", () => location.assign("#campaign")),
    ),
  );
}

export async function campaignScreen() {
  await loadStyles(sigil.styles);
  const token = localStorage.getItem(TOKEN);
  if (!token) return newCampaignScreen();
  try {
    const [progress, reference, held] = await Promise.all([
      callJson("campaign", { token }),
      callJson("campaign/cards"),
      storedMatches(),
    ]);
    return missionsScreen(token, progress, reference, held);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "bad_token")) throw error;
    return newCampaignScreen("This server's database doesn't hold the campaign that this browser played.");
  }
}

/** @param {string} [warning] */
function newCampaignScreen(warning) {
  const name = nameInput();
  const track = select([
    ["page", "The first road: three heroes and two guests"],
    ["later", "The later road: five heroes, and new bosses"],
  ]);
  const back = button("Go back", () => location.assign("#new"), { class: "quiet" });
  const begin = async () => {
    const { token } = await callJson("campaign", { body: { name: name.value, track: track.value } });
    localStorage.setItem(TOKEN, token);
    reloadScreen();
  };
  return narrowScreen(
    "A new campaign",
    dimParagraph("Win a mission to open the next, and its boss joins your heroes. A loss costs nothing."),
    warning && h("p", { role: "alert" }, `${warning} Beginning another takes its place here, for good.`),
    form("Begin the campaign", begin, field("Your name", name), field("Road", track)),
    warning && h("div", {}, back),
  );
}

/** @param {string} token @param {Json} progress @param {Json} reference @param {StoredMatch[]} held */
function missionsScreen(token, progress, reference, held) {
  /** @type {Json[]} */
  const missions = progress.missions;
  const won = missions.filter(({ status }) => status === "won").length;
  const newlyWon = missions.slice(Number(localStorage.getItem(WINS_SHOWN) ?? won), won);
  localStorage.setItem(WINS_SHOWN, String(won));
  const list = h("ol", { class: "campaign-missions" });
  const briefing = div("campaign-briefing");
  const team = teamPicker(progress, reference);
  let chosen = missions.find(({ status }) => status === "open") ?? missions[0];

  /** @param {Json} mission */
  const choose = (mission) => {
    chosen = mission;
    fill(
      list,
      missions.map((each) => h("li", {}, missionButton(each, each === chosen, choose))),
    );
    const running = held.find(
      (stored) =>
        isSeated(stored) &&
        progress.running.some(
          (/** @type {Json} */ it) => it.match === stored.terms.match && it.mission === mission.mission,
        ),
    );
    fill(
      briefing,
      h(
        "div",
        {},
        h("h2", {}, `Mission ${mission.mission}: ${mission.title}`),
        dimParagraph(
          mission.status === "won"
            ? "Won already. It can be played again."
            : `Beat this team, and its ${mission.boss} joins you.`,
        ),
        running && h("p", {}, h("a", { href: matchHash(running) }, "Resume the attempt that you left")),
      ),
      enemies(mission, reference),
    );
  };
  choose(chosen);

  const beginMission = async () => {
    const body = { mission: chosen.mission, team: team.read() };
    await joinOpenedMatch(
      await callJson("campaign/missions", { body, token }),
      { a: progress.player },
      { campaign: true, unlocks: chosen.status === "open" ? unlocksOf(progress, chosen) : undefined },
    );
  };
  const again = () => fill(document.body, newCampaignScreen("You have a campaign already."));
  return screen(
    h(
      "section",
      { class: "panel stack" },
      div(
        "lobby-line row",
        h("h2", {}, "The campaign of ", h("bdi", {}, progress.player)),
        dimParagraph(won === missions.length ? "Every mission is won." : `${won} of ${missions.length} won`),
        button("New campaign", again, { class: "quiet" }),
      ),
      newlyWon.map((mission) => unlockNotice(unlocksOf(progress, mission))),
      list,
    ),
    h("section", { class: "panel" }, form("Begin the mission", beginMission, briefing, team.element)),
  );
}

/** @param {Json} mission @param {boolean} isChosen @param {(mission: Json) => void} choose */
function missionButton(mission, isChosen, choose) {
  const { title, boss, status } = mission;
  return button(
    [figure(boss), h("strong", {}, title), h("small", {}, humanize(status))],
    () => choose(mission),
    {
      class: ["campaign-mission", status === "won" ? "sg-a" : "sg-b", status],
      disabled: status === "locked",
      "aria-pressed": isChosen,
      "data-key": title,
    },
  );
}

/** @param {Json} mission @param {Json} reference */
function enemies(mission, reference) {
  const enemy = (/** @type {string} */ hero) =>
    button([figure(hero), h("small", {}, hero)], () => openHero(reference, hero), {
      "aria-label": `The enemy's ${hero}`,
      "aria-haspopup": "dialog",
    });
  const attributes = { class: "campaign-enemies sg-b", role: "group", "aria-label": "The enemy's line-up" };
  return h("div", attributes, mission.enemies.map(enemy));
}
