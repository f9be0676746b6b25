"""Sigil's board, played by clicks and keys."""

import re
import shutil
from importlib.resources import files

import pytest
from playwright.sync_api import expect

import tactics
from tests.server.stage import Server
from tests.web.controls import PHONE, fits_the_window
from tests.web.input_timing import hurry
from tests.web.navigation import join, lobby, open_story
from tests.web.sigil_page import card, control, marked, phase, play_match, tile, unit

PICKS = {
    "a": ["Knight", "Berserker", "Paladin", "Ranger", "Mage"],
    "b": ["Assassin", "Sentinel", "Druid", "Warlock", "Berserker"],
}


@pytest.fixture(scope="module")
def whole_deck_server(tmp_path_factory):
    """A server that deals each side its whole deck, so that no test depends on a shuffle."""
    home = tmp_path_factory.mktemp("whole_deck_server")
    data = home / "data"
    shutil.copytree(files("tactics.data") / "sigil", data / "sigil")
    rules = data / "sigil" / "rules.toml"
    rules.write_text(rules.read_text().replace("opening_hand = 3", "opening_hand = 40"))
    server = Server(home, str(home / "matches.db"), "--data", data, warm=True).start()
    yield server
    server.close()


class Duel:
    """A page at one seat, with the go and nobody moved. The test holds the other seat."""

    def __init__(self, site, page, seat="a"):
        self.page, self.seat = page, seat
        match, invites = site.open("sigil")
        self.opponent = site.join(match, invites["b" if seat == "a" else "a"], "Grace")
        join(page, site, match, invites[seat])
        for side in "abbaabbaab":
            self._pick(side)
        if self.position["go"] != seat:
            self.opponent.act({"do": "activate", "unit": f"{self.opponent.seat}5"})
            self.opponent.act({"do": "end_turn"})
        expect(marked(page, "activate")).to_have_count(5)
        assert phase(page) == "activate"

    def _pick(self, side):
        teams = {each: self.position[each]["team"] for each in "ab"}
        hero = PICKS[side][len(teams[side])]
        if side != self.seat:
            self.opponent.act({"do": "pick", "hero": hero})
            return
        expect(self.page.locator("[data-picked]")).to_have_count(len(teams["a"] + teams["b"]))
        assert phase(self.page) == "draft"
        self.page.locator(f'[data-hero="{hero}"]').click()
        self.page.locator(f'[data-picked="{side} {hero}"], .sg-piece').first.wait_for()

    @property
    def position(self):
        return self.opponent.view()["position"]

    def named(self, hero):
        units = self.position["units"]
        return next(name for name in units if name[0] == self.seat and units[name]["hero"] == hero)

    def click(self, target):
        """Gives the phase that follows, in which the page must still have the go."""
        target.click()
        return phase(self.page)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            now = phase(self.page)
        return now


def test_a_whole_skirmish_against_the_bot(site, page):
    match, invites = site.open("sigil", bots={"b": "greedy"})
    join(page, site, match, invites["a"])
    done = play_match(page)
    assert done["pick"] == 5
    assert {"move", "attack", "cast"} <= done.keys()
    result = site.get(f"/api/matches/{match}").json()["result"]
    why = {"last_standing": "Only one team is left standing", "round_limit": "The last round is over"}
    expect(page.locator(".match-result")).to_contain_text(why[result["reason"]])
    headline = {"a": "You win", "b": "Side b wins", None: "Nobody wins"}[result["winner"]]
    expect(page.locator(".sg-prompt h2")).to_have_text(headline)
    open_story(page)
    expect(page.locator(".story li").last).to_be_in_viewport()
    expect(page.locator(".sg-hands h3")).to_have_text(["Your hand", "Side b's hand"])


@pytest.mark.usefixtures("double_clicks")
def test_a_turn_by_clicks_with_undo_cards_and_an_assist(whole_deck_server, page):
    duel = Duel(whole_deck_server, page)
    knight = duel.named("Knight")

    # Trying heroes out settles nothing.
    duel.click(unit(page, duel.named("Mage")))
    expect(card(page, "Iron Wall")).to_contain_text("No enemy is adjacent.")
    assert duel.click(unit(page, knight)) == "turn"
    assert duel.position["turn"] is None

    column = duel.position["units"][knight]["tile"][1]
    foe = tile(page, 1, column).get_attribute("data-holds")
    full = duel.position["units"][foe]["hp"]
    expect(control(page, "Undo")).to_be_disabled()
    duel.click(tile(page, 3, column))
    expect(tile(page, 3, column)).to_have_accessible_name(re.compile(f"Knight {knight}.*facing south"))
    duel.click(control(page, "Undo"))
    expect(tile(page, 2, column)).to_have_accessible_name(re.compile(f"Knight {knight}.*facing north"))
    assert duel.position["turn"]["undos"] == 1

    assert duel.click(card(page, "Sigil of Smite")) == "aim"
    assert duel.click(control(page, "Cancel")) == "turn"
    duel.click(card(page, "Hammer Down"))
    expect(page.locator(".sg-forecast")).to_have_text(["\N{MINUS SIGN}4"])
    assert duel.click(unit(page, foe)) == "step"
    assert duel.position["units"][foe]["hp"] == full - 4
    expect(page.locator(".sg-prompt h2")).to_have_text("Knight assists")
    assert duel.click(control(page, "Stop")) == "turn"

    card(page, "Cleave").click(force=True)
    expect(page.locator(".refusal")).to_have_text("The action is spent.")
    control(page, "End turn").click()
    expect(page.locator(".sg-prompt h2")).to_have_text("Side b's go")
    expect(unit(page, knight)).to_have_accessible_name(re.compile("has acted"))
    expect(page.locator('.sg-summary[data-side="b"]')).to_contain_text("Hand 40 · Deck 0")


def test_a_turn_by_keyboard_from_the_far_side(whole_deck_server, page):
    """Side b sees the board turned about, and the arrows follow the screen."""
    duel = Duel(whole_deck_server, page, "b")
    control(page, "How to play").focus()
    page.keyboard.press("Tab")
    expect(tile(page, 1, 4)).to_be_focused()
    assert duel.press("ArrowRight", "ArrowRight", "Enter", "ArrowDown", "Enter") == "turn"
    assert duel.position["units"]["b2"]["tile"] == [0, 2]
    duel.press("u")
    assert duel.position["units"]["b2"]["tile"] == [1, 2]

    card(page, "Sigil of Smite").focus()
    assert duel.press("Enter") == "aim"
    expect(unit(page, "a2")).to_be_focused()
    assert duel.press("Escape") == "turn"
    assert duel.press("Enter") == "turn"
    assert duel.position["turn"]["action_spent"]
    page.keyboard.press("e")
    expect(page.locator(".sg-prompt h2")).to_have_text("Side a's go")


def test_a_phone_has_no_sideways_scroll(whole_deck_server, page):
    page.set_viewport_size(PHONE)
    Duel(whole_deck_server, page)
    marked(page, "activate").first.tap()
    assert phase(page) == "turn"
    card(page, "Sigil of Sanctuary").tap()
    assert phase(page) == "aim"
    expect(page.locator(".sg-field")).to_be_in_viewport(ratio=0.99)
    expect(card(page, "Sigil of Sanctuary")).to_be_in_viewport()
    assert fits_the_window(page)
    control(page, "How to play").tap()
    guide = page.get_by_role("dialog", name="How to play Sigil")
    expect(guide).to_contain_text("\N{MULTIPLICATION SIGN}1.5 from the side")
    assert fits_the_window(page)


def test_a_first_tap_on_an_enemy_reads_about_it_and_a_second_attacks(whole_deck_server, page):
    page.set_viewport_size(PHONE)
    duel = Duel(whole_deck_server, page)
    knight = duel.named("Knight")
    column = duel.position["units"][knight]["tile"][1]
    foe = tile(page, 1, column).get_attribute("data-holds")
    before = duel.position
    unit(page, knight).tap()
    assert phase(page) == "turn"

    unit(page, foe).tap()
    expect(page.locator(".sg-details h3")).to_contain_text(foe)
    expect(page.get_by_text("Tap again")).to_be_visible()
    unit(page, knight).tap()  # after which the enemy needs two taps again
    unit(page, foe).tap()
    hurry(page, 300)
    unit(page, foe).tap()
    assert (phase(page), duel.position) == ("turn", before)

    unit(page, foe).tap()
    expect(page.locator(".sg-controls")).to_contain_text("Action spent")
    assert duel.position["units"][foe]["hp"] < before["units"][foe]["hp"]


def test_a_watcher_sees_the_play_and_no_hand(site, page):
    seats = site.seated("sigil", watchers=True)
    page.goto(f"{site.url}/#watch/{seats['a'].match}")
    expect(page.locator(".sg-hero")).to_have_count(11)
    expect(page.locator(".sg-open")).to_have_count(0)
    while not (position := seats["a"].view()["position"])["turn"]:
        seats[position["go"]].act()
    expect(page.locator(".sg-active")).to_have_attribute("data-unit", position["turn"]["unit"])
    expect(page.locator("[data-mark], .sg-card, .sg-controls button")).to_have_count(0)
    expect(page.locator(".sg-summary")).to_contain_text(["Hand 3 · Deck 37"] * 2)


def test_an_onlooker_needs_only_the_view(site, page):
    """As in the viewer: no question is answered, and time jumps either way."""
    match = tactics.new("sigil", seed=7)
    drafting = match.view("watcher")
    while not match.view("watcher")["position"]["round"]:
        match.act(match.to_act[0], match.actions(match.to_act[0])[0])
    fighting = match.view("watcher")
    lobby(page, site, "sigil")
    board = page.evaluate_handle(
        """async () => {
            const { loadBoard } = await import("web/shared/games.js");
            const { gameNamed } = await import("web/client/catalog.js");
            const createBoard = await loadBoard(await gameNamed("sigil"));
            const ask = () => Promise.reject(new Error("The viewer has no answers."));
            const board = createBoard({ seat: "watcher", live: false, ask });
            document.body.replaceChildren(board.element);
            return board;
        }"""
    )
    show = "(board, view) => board.show({ view, facts: [], playable: false })"
    board.evaluate(show, fighting)
    expect(page.locator(".sg-piece")).to_have_count(10)
    unit(page, "b4").click()
    expect(page.locator(".sg-details h3")).to_have_text(f"{fighting['position']['units']['b4']['hero']} b4")
    board.evaluate(show, drafting)
    expect(page.locator(".sg-field")).to_be_hidden()
    expect(page.locator(".sg-prompt h2")).to_have_text("Side a is picking")
