"""The campaign's screen: reading about heroes, and the news of a win."""

from playwright.sync_api import expect

from tests.server.stage import OPERATOR
from tests.web.accessibility import assert_accessible
from tests.web.controls import SIZES, expect_no_sideways_scrolling, named, press
from tests.web.navigation import lobby, match_id
from tests.web.sigil_page import begin_campaign, read_and_close


def play_mission(page, site, winner):
    press(page, "Begin the mission")
    awarded = site.post(f"/api/matches/{match_id(page)}/award", OPERATOR, seat=winner, reason="A test")
    awarded.raise_for_status()
    expect(named(page, "Back to the campaign")).to_be_visible()


def test_any_hero_can_be_read_without_changing_the_team(site, page):
    begin_campaign(page, site)
    for size in SIZES:
        page.set_viewport_size(size)
        expect_no_sideways_scrolling(page)
        assert_accessible(page)
    press(page, "About the Knight")
    read_and_close(page, "Knight", "Greatsword")
    press(page, "The enemy's Paladin")
    read_and_close(page, "Paladin", "Guardian.")
    expect(page.locator('.sg-hero[aria-pressed="true"]')).to_have_count(5)


def test_only_a_first_win_announces_what_it_unlocked(site, page):
    news = page.locator(".campaign-unlocks")
    begin_campaign(page, site)
    play_mission(page, site, winner="b")
    expect(news).to_have_count(0)
    press(page, "Back to the campaign")

    play_mission(page, site, winner="a")
    expect(news).to_have_text("The Paladin joins your heroesA new mission is open: The Wild Heart.")
    press(page, "Back to the campaign")
    expect(page.get_by_text("1 of 6 won")).to_be_visible()
    expect(news).to_contain_text("The Paladin joins your heroes")
    assert_accessible(page)

    press(page, "The Sworn Oath Won")
    play_mission(page, site, winner="a")
    expect(news).to_have_count(0)
    press(page, "Back to the campaign")
    expect(page.get_by_text("1 of 6 won")).to_be_visible()
    expect(news).to_have_count(0)

    lobby(page, site, "sigil")
    expect(page.get_by_text("mission 1").first).to_be_visible()
