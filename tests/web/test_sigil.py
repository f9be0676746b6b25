"""Sigil's board, played by clicks and keys."""

import re
import shutil
from importlib.resources import files

import pytest
from playwright.sync_api import expect

import tactics
from tests.server.stage import OPERATOR, Server
from tests.web.accessibility import assert_accessible
from tests.web.controls import (
    LAPTOPS,
    PHONE,
    PHONES,
    SIZES,
    expect_large_targets,
    expect_no_sideways_scrolling,
    named,
)
from tests.web.input_timing import hurry
from tests.web.navigation import join, lobby, open_story
from tests.web.sigil_page import (
    card,
    control,
    marked,
    phase,
    play_match,
    press,
    read_and_close,
    tile,
    unit,
)

PICKS = {
    "a": ["Knight", "Berserker", "Paladin", "Ranger", "Mage"],
    "b": ["Assassin", "Sentinel", "Druid", "Warlock", "Berserker"],
}


@pytest.fixture(scope="module")
def whole_deck_server(tmp_path_factory):
    """A server that deals each side its whole deck, so that no test depends on a shuffle. It adds a hero."""
    home = tmp_path_factory.mktemp("whole_deck_server")
    data = home / "data"
    shutil.copytree(files("tactics.data") / "sigil", data / "sigil")
    rules = data / "sigil" / "rules.toml"
    rules.write_text(rules.read_text().replace("opening_hand = 3", "opening_hand = 40"))
    with (data / "sigil" / "heroes.toml").open("a") as heroes:
        heroes.write("[Monk]\nmax_hp = 8\natk = 1\nmove = 2\nrange = 2\ninit = 3\n")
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

    def facing(self, enemy):
        """The page's hero that starts opposite an enemy melee hero, and that enemy."""
        units = self.position["units"]
        foe = next(name for name in units if name[0] != self.seat and units[name]["hero"] == enemy)
        return self.seat + foe[1], foe

    def pass_turn(self):
        self.click(marked(self.page, "activate").first)
        press(self.page, "End turn")
        expect(self.page.locator(".sg-prompt h2")).to_have_text("Grace's go")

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
    headline = {"a": "You win", "b": "Normal bot wins", None: "Nobody wins"}[result["winner"]]
    expect(page.locator(".sg-prompt h2")).to_have_text(headline)
    open_story(page)
    expect(page.locator(".sg-hands h3")).to_contain_text(["Your hand", "Normal bot's hand"])
    units = site.get(f"/api/matches/{match}/view", OPERATOR).json()["position"]["units"]
    standing = [sum(name[0] == side and each["hp"] > 0 for name, each in units.items()) for side in "ab"]
    expect(page.locator(".match-result")).to_contain_text(
        f"Heroes standing{standing[0]}\N{EN DASH}{standing[1]}"
    )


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
    expect(tile(page, 3, column)).to_have_accessible_name(re.compile("Your Knight.*facing south"))
    duel.click(control(page, "Undo"))
    expect(tile(page, 2, column)).to_have_accessible_name(re.compile("Your Knight.*facing north"))
    assert duel.position["turn"]["undos"] == 1

    assert duel.click(card(page, "Sigil of Smite")) == "aim"
    assert duel.click(control(page, "Cancel")) == "turn"
    duel.click(card(page, "Hammer Down"))
    expect(page.locator(".sg-forecast")).to_have_text([f"{full} → {full - 4}"])
    assert duel.click(unit(page, foe)) == "step"
    assert duel.position["units"][foe]["hp"] == full - 4
    expect(page.locator(".sg-prompt h2")).to_have_text("Knight assists")
    assert duel.click(control(page, "Stop")) == "turn"

    card(page, "Cleave").click()
    read_and_close(page, "Cleave", "The action is spent.")
    control(page, "End turn").click()
    expect(page.locator(".sg-prompt h2")).to_have_text("Grace's go")
    expect(unit(page, knight)).to_have_accessible_name(re.compile("has acted"))
    expect(page.locator('.sg-summary[data-side="b"]')).to_contain_text("Hand 40 · Deck 0")


def test_a_turn_by_keyboard_from_the_far_side(whole_deck_server, page):
    """Side b sees the board turned about, and the arrows follow the screen."""
    duel = Duel(whole_deck_server, page, "b")
    page.locator(".sg-summary").last.focus()
    page.keyboard.press("Tab")
    expect(tile(page, 1, 4)).to_be_focused()
    assert duel.press("ArrowRight", "ArrowRight", "Enter", "ArrowDown", "Enter") == "turn"
    assert duel.position["units"]["b2"]["tile"] == [0, 2]
    duel.press("U")
    assert duel.position["units"]["b2"]["tile"] == [1, 2]

    card(page, "Sigil of Smite").focus()
    assert duel.press("Enter") == "aim"
    expect(unit(page, "a2")).to_be_focused()
    assert duel.press("Escape") == "turn"
    assert duel.press("Enter") == "turn"
    assert duel.position["turn"]["action_spent"]
    page.keyboard.press("e")
    expect(page.locator(".sg-prompt h2")).to_have_text("Grace's go")


def test_keys_open_the_guide_and_the_hero_under_the_cursor_and_send_nothing(whole_deck_server, page):
    duel = Duel(whole_deck_server, page)
    before = duel.position
    page.keyboard.press("?")
    read_and_close(page, "How to play Sigil", "Defeat every enemy.")
    unit(page, duel.named("Knight")).focus()
    page.keyboard.press("I")
    read_and_close(page, "Your Knight", "Steadfast")
    assert (phase(page), duel.position) == ("activate", before)


def test_end_turn_asks_once_if_the_hero_has_not_acted_wherever_the_focus_is(whole_deck_server, page):
    duel = Duel(whole_deck_server, page)
    before = duel.position
    duel.click(unit(page, duel.named("Knight")))
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("E")
    question = page.get_by_role("dialog", name="End the Knight's turn?")
    expect(question).to_be_visible()
    page.keyboard.press("e")  # not heard behind the dialog
    named(question, "Cancel").click()
    assert (phase(page), duel.position) == ("turn", before)

    page.keyboard.press("e")
    named(question, "End it anyway").click()
    expect(page.locator(".sg-prompt h2")).to_have_text("Grace's go")
    acted = sum(each["acted"] for each in duel.position["units"].values())
    expect(page.locator(".sg-round")).to_have_text(f"Round 1/30 Turn {acted + 1}/10")


def test_the_forecast_is_lethal_only_for_a_blow_that_kills(whole_deck_server, page):
    duel = Duel(whole_deck_server, page)
    own, assassin = duel.facing("Assassin")
    duel.click(unit(page, own))
    duel.click(card(page, "Hammer Down"))
    unit(page, assassin).hover()
    expect(page.locator(".sg-outcomes li").first).to_contain_text("Assassin 6 → 2")
    expect(page.get_by_text("Lethal")).to_have_count(0)

    duel.click(card(page, "Bloodthirster"))
    unit(page, assassin).hover()
    expect(page.locator(".sg-outcomes li").first).to_contain_text("Assassin Lethal6 → 0")
    expect(unit(page, assassin)).to_have_accessible_name(re.compile(r"\(6 to 0 HP, Lethal\)"))
    assert_accessible(page)
    duel.click(unit(page, assassin))
    assert duel.position["units"][assassin]["hp"] == 0


def test_the_board_has_most_of_a_laptop_and_a_phone_needs_no_scrolling(whole_deck_server, page):
    duel = Duel(whole_deck_server, page)
    duel.click(unit(page, duel.named("Knight")))
    for size in SIZES:
        page.set_viewport_size(size)
        for part in ".sg-field", ".sg-prompt", ".sg-round", ".sg-card >> nth=0", "text=End turn":
            expect(page.locator(".sigil").locator(part).last).to_be_in_viewport(ratio=0.99)
        expect_no_sideways_scrolling(page)
        expect_large_targets(page.locator(".sigil button:visible"))
        assert_accessible(page)
        field = page.locator(".sg-field").bounding_box()
        assert field["width"] * field["height"] > size["width"] * size["height"] * (
            0.5 if size in LAPTOPS else 0.4
        )


def test_the_draft_fits_every_window_and_a_tap_reads_before_it_picks(site, page):
    match, invites = site.open("sigil")
    opponent = site.join(match, invites["b"], "Grace")
    join(page, site, match, invites["a"])
    assert phase(page) == "draft"
    for size in SIZES:
        page.set_viewport_size(size)
        expect(page.locator(".sg-hero").last).to_be_in_viewport(ratio=0.99)
        expect_large_targets(page.locator(".sigil button:visible"))
        assert_accessible(page)
    control(page, "About the Mage").click()
    read_and_close(page, "Mage", "Meteor")
    page.locator('[data-hero="Knight"]').tap()
    expect(page.get_by_role("dialog", name="Knight").locator(".sg-face")).to_have_count(6)
    assert opponent.view()["position"]["a"]["team"] == []
    named(page, "Pick the Knight").tap()
    expect(page.locator(".sg-prompt h2")).to_have_text("Grace is picking")
    assert opponent.view()["position"]["a"]["team"] == ["Knight"]


def test_anything_can_be_read_on_the_other_sides_go_and_nothing_is_sent(whole_deck_server, page):
    page.set_viewport_size(PHONES[0])
    duel = Duel(whole_deck_server, page)
    duel.pass_turn()
    before = duel.position

    card(page, "Greatsword").tap()
    read_and_close(page, "Greatsword", "Assist: Knight may step 1 tile.")
    tile(page, 1, 1).tap()
    expect(page.locator(".sg-details")).to_contain_text("A hero that attacks from here has 1 more ATK.")
    unit(page, "a1").tap()
    expect(page.locator(".sg-details")).to_contain_text("Has acted. Its next turn is in the next round.")
    unit(page, duel.facing("Sentinel")[1]).tap()
    control(page, "About the Sentinel").tap()
    read_and_close(page, "Grace's Sentinel", "12/12 HP")
    page.locator('.sg-summary[data-side="b"]').tap()
    read_and_close(page, "Grace's line-up", "Soul Drain. Heals 2 whenever an enemy dies.")
    control(page, "How to play").tap()
    read_and_close(page, "How to play Sigil", "\N{MULTIPLICATION SIGN}1.5 from the side")

    page.keyboard.press("C")
    cards = page.get_by_role("dialog", name="All cards")
    expect(cards.locator(".sg-face")).to_have_count(66 + 10)
    cards.get_by_role("searchbox").press_sequentially("meteor")
    expect(cards.locator(".sg-face .sg-title")).to_have_text(["Meteor"])
    read_and_close(page, "All cards", "Enemies beside it take 2.")
    assert duel.position == before


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_the_opponents_card_stays_until_it_is_dismissed_or_the_player_acts(whole_deck_server, page, motion):
    duel = Duel(whole_deck_server, page)
    page.emulate_media(reduced_motion=motion)
    casts = page.locator(".sg-casts")

    def opponent_casts(caster, name, target):
        duel.pass_turn()
        duel.opponent.act({"do": "activate", "unit": caster})
        duel.opponent.act({"do": "cast", "card": name, "target": target})
        duel.opponent.act({"do": "end_turn"})
        assert phase(page) == "activate"
        expect(casts.locator(".sg-title")).to_have_text([name])

    opponent_casts("b1", "Sigil of Sanctuary", "b2")
    expect(casts).to_contain_text("Heal the caster or any ally by 2.")
    assert_accessible(page)
    control(page, "Dismiss the cards just cast").click()
    expect(casts).to_be_hidden()

    opponent_casts("b2", "Sigil of Smite", "a2")
    page.reload()
    assert phase(page) == "activate"
    expect(casts.locator(".sg-title")).to_have_text(["Sigil of Smite"])
    duel.click(marked(page, "activate").last)  # trying a hero is not acting
    expect(casts).to_be_visible()
    duel.click(marked(page, "move").first)
    expect(casts).to_be_hidden()


def test_the_caption_never_covers_the_board(whole_deck_server, page):
    Duel(whole_deck_server, page)
    for size in SIZES:
        page.set_viewport_size(size)
        field, caption = (page.locator(each).bounding_box() for each in (".sg-field", ".match-caption"))
        assert caption["x"] >= field["x"] + field["width"] or caption["y"] >= field["y"] + field["height"]


def test_the_story_lights_its_heroes_and_opens_its_cards(whole_deck_server, page):
    duel = Duel(whole_deck_server, page)
    duel.pass_turn()
    duel.opponent.act({"do": "activate", "unit": "b2"})
    duel.opponent.act({"do": "cast", "card": "Sigil of Smite", "target": "a2"})
    named(page, "Story").click()
    line = page.locator(".story li", has_text="casts Sigil of Smite")
    line.hover()
    lit = page.locator(".sg-lit")
    expect(lit).to_have_count(2)
    assert {each.get_attribute("data-unit") for each in lit.all()} == {"a2", "b2"}
    named(line, "Sigil of Smite").click()
    read_and_close(page, "Sigil of Smite", "to an enemy")
    named(page, "Story").click()
    expect(lit).to_have_count(0)


def test_a_hero_that_a_user_adds_can_be_read_without_a_passive_or_cards(whole_deck_server, page):
    match, invites = whole_deck_server.open("sigil")
    whole_deck_server.join(match, invites["b"], "Grace")
    join(page, whole_deck_server, match, invites["a"])
    control(page, "About the Monk").click()
    expect(page.get_by_role("dialog").locator(".sg-passive")).to_have_text("No passive.")
    read_and_close(page, "Monk", "8 HP 1 ATK 2 Move 2 Range")


def test_each_hero_has_a_figure_of_its_own_and_so_has_one_that_a_user_adds(site, page):
    released = list(tactics.new("sigil", seed=1).ask("a", {"ask": "cards"})["heroes"])
    drawings = lobby(page, site, "sigil").evaluate(
        """async (names) => {
            const { figure } = await import("web/games/sigil/reference/figures.js");
            return names.map(figure).map((it) => [it.outerHTML, it.textContent]);
        }""",
        [*released, "Monk", "constructor"],
    )
    assert len({markup for markup, _ in drawings}) == len(drawings)
    assert [initials for _, initials in drawings] == [""] * len(released) + ["Mo", "co"]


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
    expect(page.locator(".sg-outcomes li").first).to_contain_text(before["units"][foe]["hero"])
    expect(page.get_by_text("Tap again")).to_be_visible()
    unit(page, knight).tap()  # after which the enemy needs two taps again
    unit(page, foe).tap()
    hurry(page, 300)
    unit(page, foe).tap()
    assert (phase(page), duel.position) == ("turn", before)

    unit(page, foe).tap()
    expect(control(page, "End turn")).to_have_class("primary")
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
            const board = createBoard({ seat: "watcher", live: false, ask, nameOf: () => null });
            const { div } = await import("web/shared/dom.js");
            document.body.replaceChildren(div("frame", div("stage", board.element)));
            return board;
        }"""
    )
    show = "(board, view) => board.show({ view, facts: [], playable: false })"
    board.evaluate(show, fighting)
    expect(page.locator(".sg-piece")).to_have_count(10)
    unit(page, "b4").click()
    read_and_close(page, f"Player B's {fighting['position']['units']['b4']['hero']}", "ATK")
    board.evaluate(show, drafting)
    expect(page.locator(".sg-field")).to_be_hidden()
    expect(page.locator(".sg-prompt h2")).to_have_text("Player A is picking")
