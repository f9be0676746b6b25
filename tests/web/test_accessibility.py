"""axe-core finds nothing serious on the screens around a match. Each board has its own such test."""

import pytest

from tests import ROOT
from tests.application.logs.handling import ATTACK, edited, jsonl, play_duel
from tests.web.accessibility import assert_accessible
from tests.web.checker_page import choose, verdicts
from tests.web.controls import PHONE, named, press
from tests.web.navigation import lobby
from tests.web.tabs import expect_console_error


def test_the_check_finds_a_button_without_a_name(site, page):
    lobby(page, site, "sigil").evaluate(
        "document.querySelector('main').append(document.createElement('button'))"
    )
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)


@pytest.mark.parametrize("game", ["sigil", "versus", "climb"])
def test_the_lobby(site, page, game):
    lobby(page, site, game).get_by_text("Options", exact=True).click()
    assert_accessible(page)


def test_a_form_with_an_error_on_a_phone(site, page):
    page.set_viewport_size(PHONE)
    lobby(page, site, "versus").get_by_label("Your name").fill("")
    press(page, "Play")
    page.get_by_role("alert").wait_for()
    assert_accessible(page)


def test_the_waiting_room_and_each_way_that_its_invite_opens(site, page, new_page):
    lobby(page, site, "sigil").get_by_label("A friend by link").check()
    press(page, "Play")
    link = page.get_by_label("The invite link").input_value()
    assert_accessible(page)

    page.goto(link)
    named(page, "Back to my seat").wait_for()
    assert_accessible(page)

    (guest := new_page(viewport=PHONE)).goto(link)
    named(guest, "Join").wait_for()
    assert_accessible(guest)

    site.join(*link.split("/")[-2:], "Bea")
    guest.reload()
    guest.get_by_text("This invite has been used").wait_for()
    expect_console_error(guest, 409)
    assert_accessible(guest)


def test_a_link_that_leads_nowhere(site, page):
    page.goto(f"{site.url}/#table/none")
    page.get_by_role("alert").wait_for()
    assert_accessible(page)


def test_the_checker(checker):
    assert_accessible(checker)
    forged = jsonl(edited(play_duel().log(), (ATTACK, "facts", 1, "amount"), 7))
    choose(
        checker, {"good.jsonl.gz": (ROOT / "logs/versus-hosted.jsonl.gz").read_bytes(), "bad.jsonl": forged}
    )
    verdicts(checker)
    checker.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
    assert_accessible(checker)
