"""The optional members of a board and of a `game.js`, with a game that has them all."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tactics.application.content.registry import GAMES
from tests.plugins import Plugins
from tests.server.stage import Server, eventually
from tests.web.controls import expect_value, named, press
from tests.web.match_page import told
from tests.web.navigation import downloaded, join, open_story

GAME = """
    from pathlib import Path
    from nim import Nim
    from tactics.game import Narrator

    class Pebbles(Nim):
        web_folder = Path(__file__).parent / "pebbles_web"
        narrator = Narrator(
            {"took": "{player} takes {stones} of the Heaps (a Heap (big))."}, unit_keys=["stones"]
        )
"""
BOARD = """
    import { button, h } from "web/shared/dom.js";

    export function createBoard(host) {
      const [lit, opened] = ["lit", "opened"].map((id) => h("p", { id }));
      const take = button("Take", () => host.act({ do: "take", stones: 3 }));
      return {
        element: h("div", { style: { height: "200vh" } }, take, button("Save", host.save), lit, opened),
        show({ playable }) { take.disabled = !playable; },
        highlight(units) { lit.textContent = JSON.stringify(units); },
        storyLinks: () => new Map(["Heap", "Heap (big)"].map((name) => [name, () => opened.append(name)])),
      };
    }
"""
EXTRAS = """export default {
    sounds: { took: "move" },
    progress: ({ position }) => position,
    saveName: ({ position }) => `pebbles-${position.stones}`,
    summary(view, seat) {
        if (view.result.reason === "conceded") throw new Error("No summary");
        return [["Seat", seat], ["Stones left", view.position.stones]];
    },
};"""
COUNT_NOTES = """window.notes = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };"""
STORED = """async (match) => {
    const stored = await (await import("web/client/storage.js")).storedMatches();
    return stored.find(({ terms }) => terms.match === match);
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("extras")
    with pytest.MonkeyPatch.context() as patch:
        plugins = Plugins(home / "site-packages", patch)
        (folder := plugins.site / "pebbles_web").mkdir()
        (folder / "board.js").write_text(BOARD)
        (folder / "game.js").write_text(EXTRAS)
        plugins.example("nim")
        plugins.source("pebbles", GAME, "Pebbles")
        with closing(Server(home, str(home / "matches.db")).start()) as server:
            yield server
    plugins.forget_modules()
    GAMES.refresh()


def begin(page, site):
    """Gives the second seat, which plays over HTTP."""
    match, invites = site.open("pebbles")
    other = site.join(match, invites["b"], "Bea")
    join(page, site, match, invites["a"])
    return other


def play_a_round(page, other, stones):
    press(page, "Take")
    expect(page.locator(".match-status")).to_have_text("Waiting for Bea")
    other.act({"do": "take", "stones": stones})
    expect(named(page, "Take")).to_be_enabled()


def test_a_paragraph_lights_its_units_and_its_names_are_buttons(site, new_page):
    play_a_round(page := new_page(), begin(page, site), 2)
    open_story(page)
    lit, last = page.locator("#lit"), told(page, "Bea takes")
    expect(last).to_have_text("Bea takes 2 of the Heaps (a Heap (big)).")
    expect(last.get_by_role("button")).to_have_text(["Heap (big)"])
    last.hover()
    expect(lit).to_have_text("[2]")
    page.mouse.move(0, 0)
    expect(lit).to_have_text("[]")

    for units in "[2]", "[3]":
        page.keyboard.press("ArrowUp")
        expect(lit).to_have_text(units)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#opened")).to_have_text("Heap (big)")
    page.keyboard.press("Escape")
    expect(named(page, "Story")).to_be_focused()
    expect(lit).to_have_text("[]")


def test_progress_names_the_save_and_is_stored_with_the_result(site, page, tmp_path):
    other = begin(page, site)
    play_a_round(page, other, 3)
    assert downloaded(page, "Save", tmp_path).name == "pebbles-9.save"
    eventually(lambda: page.evaluate(STORED, other.match).get("progress") == {"stones": 9})

    play_a_round(page, other, 3)
    press(page, "Take")
    expect(page.locator(".match-figures > div")).to_have_text(["Seata", "Stones left0"])
    assert eventually(lambda: page.evaluate(STORED, other.match)["terms"]["result"])["winner"] == "a"


def test_an_ending_does_without_a_summary_that_fails(site, page):
    begin(page, site).act({"do": "concede"})
    expect(page.locator(".match-result h2")).to_have_text("Victory")


def test_a_board_that_is_larger_than_the_stage_scrolls_in_it(site, page):
    begin(page, site)
    page.locator("#lit").wait_for(state="attached")
    assert (
        page.locator(".stage").evaluate("stage => { stage.scrollTop = 100; return stage.scrollTop; }") == 100
    )


def test_play_is_heard_until_it_is_muted_which_is_remembered(site, new_page):
    page = new_page()
    page.add_init_script(COUNT_NOTES)
    play_a_round(page, other := begin(page, site), 1)
    expect_value(lambda: page.evaluate("notes"), 4)  # one for each take, and two for the go coming back

    press(page, "Menu")
    page.get_by_role("switch", name="Sound").uncheck()
    page.reload()
    play_a_round(page, other, 1)
    assert page.evaluate("notes") == 0
