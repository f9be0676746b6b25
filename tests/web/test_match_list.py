"""The lobby's list of the matches in which this browser holds a seat."""

from playwright.sync_api import expect

from tests.server.answers import CONCEDE
from tests.server.stage import OPERATOR
from tests.web.accessibility import assert_accessible
from tests.web.controls import PHONE
from tests.web.navigation import join, lobby


def test_it_shows_who_joined_and_what_ended_while_the_player_was_away(site, new_page):
    page, opened = new_page(), [site.open("sigil") for _ in range(4)]
    for match, invites in opened:
        join(page, site, match, invites["a"])
    page.goto("about:blank")
    lost, won, running, _ = opened
    site.join(lost[0], lost[1]["b"], "Bea")
    site.post(f"/api/matches/{lost[0]}/award", OPERATOR, seat="b", reason="A test").raise_for_status()
    site.join(won[0], won[1]["b"], "Cy").act(CONCEDE)
    site.join(running[0], running[1]["b"], "Di")

    rows = lobby(page, site, "sigil").locator(".lobby-matches")
    expect(rows.locator(".tag")).to_have_text(["Resume", "Resume", "Victory", "Defeat"])
    opponents = ["Waiting for a guest", "Against Di", "Against Cy", "Against Bea"]
    expect(rows.locator("small")).to_have_text(opponents)
    assert_accessible(page)

    # A result is kept, so the server is not asked for it again.
    page.route(f"**/api/matches/{won[0]}", lambda route: route.abort())
    page.reload()
    expect(rows.locator(".tag")).to_have_text(["Resume", "Resume", "Victory", "Defeat"])


def test_on_a_phone_it_comes_straight_after_the_form(site, page):
    page.set_viewport_size(PHONE)
    headings = lobby(page, site, "climb").locator(".lobby-columns h2").all()
    downwards = sorted(headings, key=lambda heading: heading.bounding_box()["y"])
    assert len(downwards) > 3
    assert [each.text_content() for each in downwards[:2]] == ["The climb: a new match", "Your matches"]
