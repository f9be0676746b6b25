"""The lobby's form: bots, clocks, and what it says about an option that can't be used."""

import pytest
from playwright.sync_api import expect

from tests.web import sigil_page
from tests.web.controls import SIZES, named, press, size_id
from tests.web.navigation import lobby, open_story, terms_of
from tests.web.tabs import expect_console_error


def options_of(page, site, game):
    page.goto("about:blank")  # an earlier test may have left this very form half filled in
    lobby(page, site, game).get_by_text("Options", exact=True).click()


@pytest.mark.parametrize(("level", "bot"), [("Easy", "random"), ("Normal", "greedy"), ("Hard", "search")])
def test_a_bot_keeps_its_name_from_the_lobby_to_the_story(site, page, level, bot):
    lobby(page, site, "sigil").get_by_label("Your name").fill("Ada")
    expect(page.get_by_role("group", name="Difficulty").locator("label")).to_have_text(
        ["Easy", "Normal", "Hard"]
    )
    expect(page.get_by_label("Normal")).to_be_checked()
    page.get_by_label(level).check()
    page.get_by_label("Your side").select_option("b")
    press(page, "Play")
    assert terms_of(page, site)["seats"]["a"]["bot"] == bot
    assert sigil_page.phase(page) == "draft"
    expect(page.locator(".match-name")).to_have_text([f"{level} bot", "Ada"])
    open_story(page)
    expect(page.get_by_role("log", name="The story")).to_contain_text(f"{level} bot picks")


def test_an_increment_is_in_the_terms_that_a_guest_reads(site, page, new_page):
    options_of(page, site, "versus")
    page.get_by_label("A friend by link").check()
    page.get_by_label("Increment").fill("15")
    press(page, "Play")
    assert terms_of(page, site)["options"]["increment"] == 15
    (guest := new_page()).goto(page.get_by_label("The invite link").input_value())
    expect(guest.locator("dl")).to_contain_text("Increment15 seconds a turn")


@pytest.mark.parametrize(
    ("label", "typed", "complaint", "is_from_the_server"),
    [
        ("High ground", "9,9", "(9,9) is off the board. Rows go from 0 to 3, and columns from 0 to 4.", True),
        ("High ground", "hill", 'Write each tile as row,column, like 1,1 2,3. "hill" can\'t be read.', True),
        ("Increment", "5", "This adds time to a clock, so set a clock too.", True),
        ("Round limit", "0", "Choose 1 or more.", False),
        ("Round limit", "", "Fill this in.", False),
        ("Clock", "1.5", "Choose a whole number.", False),
        ("Clock", "1e20", "That number is too large.", False),
    ],
)
def test_a_bad_option_is_explained_below_its_field(site, page, label, typed, complaint, is_from_the_server):
    options_of(page, site, "sigil")
    field = page.get_by_label(label)
    field.fill(typed)
    page.get_by_text("Options", exact=True).click()  # folded away again
    press(page, "Play")
    expect(page.get_by_role("alert")).to_have_text(complaint)
    expect(field).to_have_accessible_error_message(complaint)
    expect(field).to_be_focused()
    if is_from_the_server:
        expect_console_error(page, 400)
    field.press_sequentially("1")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("size", SIZES, ids=size_id)
def test_play_is_on_the_screen_without_scrolling(site, page, size):
    page.set_viewport_size(size)
    expect(named(lobby(page, site, "sigil"), "Play")).to_be_in_viewport(ratio=1)
