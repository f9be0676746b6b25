"""The end of a match: its summary, the replay and a rematch."""

from playwright.sync_api import expect

from tests.server.stage import OPERATOR
from tests.web import sigil_page
from tests.web.accessibility import assert_accessible
from tests.web.controls import named, press
from tests.web.match_page import duel, pick
from tests.web.navigation import choose_from_menu, concede, join, lobby, match_id, see_the_board
from tests.web.tabs import expect_console_error
from tests.web.viewer_page import scrub

CONCEDE = {"do": "concede"}


def offer(page):
    return page.locator(".match-rematch > p")


def names(page):
    return page.locator(".match-name")


def test_the_end_closes_dialogs_and_its_summary_can_be_put_away_and_brought_back(site, page):
    opponent = duel(page, site)
    pick(page)
    choose_from_menu(page, "Concede")
    opponent.act(CONCEDE)
    result = page.get_by_label("The result")
    expect(result).to_be_focused()
    expect(result.get_by_role("heading")).to_have_text("Victory")
    expect(result).to_contain_text("Bea conceded.")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert_accessible(page)

    see_the_board(page)
    expect(result).to_be_hidden()
    press(page, "Result")
    expect(result).to_be_visible()
    page.keyboard.press("Escape")
    expect(result).to_be_hidden()

    opponent.post("rematch")  # an offer must not go unseen
    expect(named(page, "Accept")).to_be_visible()


def test_the_replay_is_one_click_away_and_survives_a_reload(site, new_page):
    duel(page := new_page(), site).act(CONCEDE)
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Watch the replay").click()
    replay = opened.value
    expect(replay.locator(".viewer-heading")).to_contain_text("verified")
    viewpoints = replay.get_by_role("group", name="Whose eyes").get_by_role("button")
    expect(viewpoints).to_have_text(["Watcher", "Ada", "Bea"])
    scrub(replay, 3)
    replay.wait_for_url("**#3")
    replay.reload()
    expect(replay.locator('.stage[data-n="3"] .sigil')).to_be_visible()


def test_a_stranger_is_told_why_there_is_no_replay(site, new_page):
    (seat := site.seated("sigil")["a"]).act(CONCEDE)
    (page := new_page()).goto(f"{site.url}/replay?match={seat.match}")
    expect(page.get_by_role("alert")).to_contain_text("not open to watchers")
    expect_console_error(page, 401)


def test_an_offer_outlasts_reloads_and_a_refusal_and_leads_both_into_one_match(site, page, new_page):
    match, invites = site.open("sigil", options={"clock": 600})
    ada, bea = join(page, site, match, invites["a"]), join(new_page(), site, match, invites["b"], "Bea")
    expect(names(ada)).to_have_text(["Ada", "Bea"])
    concede(ada)
    finished = ada.url

    press(ada, "Rematch")
    expect(offer(bea)).to_have_text("Ada wants a rematch.")
    for each in ada, bea:
        each.reload()
    expect(offer(ada)).to_contain_text("You offered a rematch.")
    press(bea, "Decline")
    expect(offer(ada)).to_have_text("Bea declined a rematch.")
    press(bea, "Accept after all")
    for each in ada, bea:
        expect(names(each)).to_have_text(["Bea", "Ada"])
    rematch = match_id(ada)
    assert rematch == match_id(bea) != match
    expect(bea.locator(".match-status")).to_have_text("Your go")

    ada.goto(finished)  # which must not send her on again
    press(ada, "Go to the rematch")
    expect(names(ada)).to_have_text(["Bea", "Ada"])
    assert match_id(ada) == rematch


def test_an_offer_can_be_withdrawn_and_one_accepted_meanwhile_is_followed_on_coming_back(site, page):
    (opponent := duel(page, site)).act(CONCEDE)
    press(page, "Rematch")
    expect(offer(page)).to_contain_text("Bea is away")
    press(page, "Withdraw the offer")
    expect(named(page, "Rematch")).to_be_visible()
    assert opponent.post("rematch").json()["match"] is None
    expect(offer(page)).to_have_text("Bea wants a rematch.")  # taking back an offer is no refusal of hers
    opponent.post("rematch", wanted=False)
    press(page, "Rematch")
    expect(offer(page)).to_contain_text("You offered a rematch.")
    finished = page.url
    lobby(page, site, "sigil")
    rematch = opponent.post("rematch").json()["match"]
    page.goto(finished)
    page.wait_for_url(f"**#table/{rematch}/b")


def test_at_one_screen_a_rematch_starts_at_once_with_sides_swapped(site, page):
    lobby(page, site, "sigil").get_by_label("Your name").fill("Ada")
    page.get_by_label("A friend here").check()
    page.get_by_label("Your friend's name").fill("Bea")
    press(page, "Play")
    assert sigil_page.phase(page) == "draft"
    expect(names(page)).to_have_text(["Ada", "Bea"])
    concede(page)
    press(page, "Rematch")
    expect(names(page)).to_have_text(["Bea", "Ada"])
    assert sigil_page.phase(page) == "draft"


def test_a_match_that_never_began_offers_only_another(site, page):
    match, invites = site.open("sigil")
    join(page, site, match, invites["a"])
    site.post(f"/api/matches/{match}/void", OPERATOR, reason="A test").raise_for_status()
    expect(page.get_by_role("link", name="Start another match")).to_be_visible()
    expect(page.get_by_text("Rematch").or_(page.get_by_text("Watch the replay"))).to_have_count(0)
