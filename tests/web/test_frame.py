"""The bar, the story's drawer and the caption, which surround every board."""

import re

import pytest
from playwright.sync_api import expect

from tests.domain.battle.stage import fight, goblin, warrior
from tests.server.stage import eventually
from tests.web.accessibility import assert_accessible
from tests.web.battle_page import end_turn
from tests.web.controls import SIZES, expect_value, named, press, size_id
from tests.web.match_page import duel, pick, told
from tests.web.navigation import open_story

LONG_NAME = "Bartholomew Featherstonehaugh"


def note_captions(page):
    """The next action clears a caption, so what it shows is noted. Gives a function that reads the notes."""
    page.get_by_label("What just happened").evaluate("""(caption) => {
        window.captions = [];
        new MutationObserver((changes) => {
            const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
            if (caption.checkVisibility()) captions.push(...added.map((each) => each.textContent));
        }).observe(caption, { childList: true });
    }""")
    return lambda: page.evaluate("captions")


@pytest.mark.parametrize("size", SIZES, ids=size_id)
def test_the_bar_fits_and_leaves_the_rest_to_the_board(site, page, size):
    page.set_viewport_size(size)
    duel(page, site, LONG_NAME, options={"clock": 900, "increment": 5, "setup_clock": "off"})
    expect(page.locator(".match-time")).to_have_text(["15:00+5"] * 2)
    expect(page.locator(".match-gone")).to_be_visible()
    for part in page.locator(".match-name, .match-time, .match-status, .match-tools button:visible").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    for label in "Story", "Menu":
        box = named(page, label).bounding_box()
        assert min(box["width"], box["height"]) >= 44
    rest = {"x": 0, "y": 48, "width": size["width"], "height": size["height"] - 48}
    assert page.locator(".stage").bounding_box() == pytest.approx(rest, abs=1)
    assert page.locator("html").evaluate("html => html.scrollHeight <= html.clientHeight")
    press(page, "Menu")
    assert_accessible(page)


def test_the_bar_says_whether_the_other_is_connected_and_the_tab_marks_your_go(site, page):
    opponent = duel(page, site)
    own, other = page.locator(".match-player").first, page.locator(".match-player").last
    expect(other).to_contain_text("away")
    with opponent.socket():
        expect(other.get_by_role("img", name="Connected")).to_be_visible()
    expect(other).to_contain_text("away")
    expect(own).not_to_contain_text("away")
    expect(page).to_have_title("● Your go · Sigil")
    pick(page)
    expect(page).to_have_title("Waiting for Bea · Sigil")


def test_a_caption_tells_what_is_new_until_the_drawer_opens_beside_the_board(site, new_page):
    opponent = duel(page := new_page(), site)
    pick(page)
    captions = note_captions(page)
    opponent.act({"do": "pick", "hero": "Mage"})
    caption, drawer = page.get_by_label("What just happened"), page.locator(".match-drawer")
    eventually(lambda: "Bea picks the Mage." in captions())
    expect(drawer).to_be_hidden()

    open_story(page)
    opponent.act({"do": "pick", "hero": "Druid"})
    expect(told(page, "picks the Druid")).to_be_visible()
    assert "Bea picks the Druid." not in captions()
    stage = page.locator(".stage").bounding_box()
    assert stage["x"] + stage["width"] <= drawer.bounding_box()["x"]
    assert_accessible(page)

    page.reload()
    expect(told(page, "picks the Mage")).to_be_visible()
    press(page, "Close the story")
    page.reload()
    expect(told(page, "picks the Mage")).to_have_count(1)
    expect(drawer).to_be_hidden()
    expect(caption).to_be_empty()  # it is old news by now


def test_the_browser_is_asked_to_keep_its_storage_once_there_is_a_seat(site, new_page):
    page = new_page()
    page.add_init_script("window.asked = 0; StorageManager.prototype.persist = async () => ++window.asked")
    page.goto(site.url)
    expect(named(page, "Play")).to_be_visible()
    assert page.evaluate("asked") == 0
    duel(page, site)
    expect_value(lambda: page.evaluate("asked"), 1)


def test_each_monster_gets_a_paragraph_and_the_caption_keeps_to_what_they_did(open_battle):
    page, _ = open_battle(fight("g . . . . . . W . . . . . . h", W=warrior(), g=goblin(), h=goblin()))
    captions = note_captions(page)
    end_turn(page)
    walk = re.compile(r"^[^.]*Goblin[^.]* walks to \(\d+,0\)\.$")
    turns = (
        "The heroes end their turn. Turn 1: the monsters to play.",
        "The monsters end their turn. Turn 2: the heroes to play.",
    )
    expect(page.locator(".story li")).to_have_text(["Ada joins.", turns[0], walk, walk, turns[1]])
    assert captions() == told(page, "walks").all_text_contents()
