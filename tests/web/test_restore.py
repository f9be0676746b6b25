"""The page, when the server comes back with less than it had signed."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.checker_page import choose, verdicts
from tests.web.match_page import pick
from tests.web.navigation import concede, downloaded, join
from tests.web.tabs import ignore_connection_errors

pytestmark = pytest.mark.parametrize("new_db", ["sqlite"], indirect=True)


@pytest.fixture
def pages(new_page):
    """Those of the seats a and b."""
    made = [new_page(fake_clock=True) for _ in "ab"]
    yield made
    for page in made:
        page.close()
        ignore_connection_errors(page)


def sit_down(host, pages, match, invites):
    """Gives the page that picks first, and the other."""
    for page, invite, name in zip(pages, invites.values(), ("Ada", "Grace"), strict=True):
        join(page, host.server, match, invite, name)
    view = host.server.get(f"/api/matches/{match}/view").json()
    return pages if view["to_act"] == ["a"] else pages[::-1]


def open_match(host):
    return host.open("sigil", options={"clock": 600, "setup_clock": 600}, watchers=True)


def hand_in(pages, folder):
    return [downloaded(page, "Download my receipt", folder / str(n)) for n, page in enumerate(pages)]


def expect_hold(pages, *, is_held=True):
    for page in pages:
        notice = page.get_by_role("alert").filter(has_text="This match is on hold")
        expect(notice).to_have_count(int(is_held))


def test_it_shows_its_receipt_tells_of_the_hold_and_plays_on_after_a_recovery(host, pages, tmp_path):
    match, invites = open_match(host)
    snapshot = host.snapshot()  # so the joins are lost too
    first, second = sit_down(host, pages, match, invites)
    pick(first, "Knight")
    expect(second.locator('[data-picked$=" Knight"]')).to_be_visible()
    host.roll_back(snapshot)
    expect_hold(pages)
    expect(first.locator(".match-status")).to_have_text("On hold")
    assert host.held() == [match]

    clocks = first.get_by_role("timer").all_text_contents()
    first.clock.run_for(5000)
    assert first.get_by_role("timer").all_text_contents() == clocks
    second.reload()
    expect_hold([second])
    assert host.recover(*hand_in(pages, tmp_path))["status"] == "playing"
    expect_hold(pages, is_held=False)
    pick(second, "Mage")
    concede(second)
    expect(first.locator(".match-result")).to_be_visible()
    verdict, _, findings = host.audit(match, *hand_in(pages, tmp_path))
    assert (verdict, findings["receipts"]["finding"]) == ("upheld", "holds")


def test_after_a_release_it_starts_afresh_and_keeps_the_old_receipt(host, pages, tmp_path, checker):
    match, invites = open_match(host)
    first, second = sit_down(host, pages, match, invites)
    host.back_up()
    second.context.set_offline(True)  # so that its receipt has nothing that the backup lacks
    pick(first, "Knight")
    host.restore()
    second.context.set_offline(False)
    expect_hold(pages)
    host.ok("operator", "release", match, "--reason", "The disk failed")
    expect_hold(pages, is_held=False)
    expect(first.locator("[data-picked]")).to_have_count(0)
    pick(first, "Mage")
    concede(second)
    expect(first.locator(".match-result")).to_be_visible()
    kept, other = hand_in([first, second], tmp_path)
    actions = [line["action"] for line in map(json.loads, kept.read_bytes().splitlines()) if "action" in line]
    assert [each["hero"] for each in actions] == ["Mage", "Knight"]
    verdict, summary, _ = host.audit(match, kept, other)
    assert (verdict, "undid lines of a receipt" in summary) == ("upheld", True)
    choose(checker, {"receipt": kept.read_bytes(), "log": Path(f"{match}.jsonl").read_bytes()})
    assert {verdict for _, verdict, _ in verdicts(checker)} == {"intact"}


def test_it_says_so_if_the_server_has_lost_the_whole_match(host, pages):
    host.back_up()
    sit_down(host, pages, *open_match(host))
    host.restore()
    expect(pages[0].get_by_role("alert")).to_contain_text("The server has no record of this match")
    for page in pages:
        page.close()
    pages[0].errors[:] = [error for error in pages[0].errors if "404" not in error]
