"""The page's main paths in a stock Firefox, which Playwright drives through WebDriver BiDi."""

import io
import json
import os
import shutil

import pytest
from playwright.sync_api import expect

import tactics
from tests import ROOT
from tests.application.logs.handling import ATTACK, edited, jsonl, play_duel
from tests.needs import missing
from tests.server.stage import OPERATOR, eventually
from tests.web import battle_page, sigil_page
from tests.web.checker_page import choose, verdicts
from tests.web.controls import expect_no_sideways_scrolling, press
from tests.web.navigation import choose_from_menu, concede, join, lobby, match_id, see_the_board
from tests.web.viewer_page import drawn, scrub

PREFERENCES = {
    "ui.prefersReducedMotion": 1,  # BiDi can't emulate it
    # It is to reach nothing but the tests' own server.
    "app.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "toolkit.telemetry.enabled": False,
}

# Playwright hears of no download from this Firefox, so a file is read as the page makes it.
KEEP_DOWNLOADS = """() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
        blob.text().then((text) => { window.downloaded = text; });
        return create(blob);
    };
}"""


@pytest.fixture(scope="module")
def browser(playwright):
    """In this file, `new_page`, `viewer` and `checker` open their tabs in Firefox."""
    program = os.environ.get("TACTICS_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        missing("Firefox", "`apt-get install firefox-esr`, or name it in TACTICS_FIREFOX")
    with playwright.firefox.launch(
        channel="moz-firefox", executable_path=program, firefox_user_prefs=PREFERENCES
    ) as launched:
        yield launched


def actions_in_log(page, site):
    """Ends the match, and gives the actions of its full log."""
    match = match_id(page)
    concede(page)
    log = site.get(f"/api/matches/{match}/full-log", OPERATOR).content
    return [line for line in map(json.loads, log.splitlines()) if line["type"] == "acted"]


def test_sigil_from_the_lobby_to_a_move(site, new_page):
    page = lobby(new_page(), site, "sigil")
    assert "Firefox" in page.evaluate("navigator.userAgent")
    press(page, "Play")
    sigil_page.draft(page)
    if sigil_page.phase(page) == "activate":
        sigil_page.marked(page, "activate").first.click()
    assert sigil_page.phase(page) == "turn"
    sigil_page.marked(page, "move").first.click()
    sigil_page.phase(page)
    expect_no_sideways_scrolling(page)
    assert ("a", "move") in {(line["seat"], line["action"]["do"]) for line in actions_in_log(page, site)}


@pytest.mark.parametrize(("game", "presses"), [("versus", ["Suggest a team", "Ready"]), ("climb", [])])
def test_a_battle_from_the_lobby_to_a_move(site, new_page, game, presses):
    page = lobby(new_page(), site, game)
    with page.expect_response("**/join") as joining:
        press(page, "Play" if presses else "Floor 1")
    for label in presses:
        press(page, label)
    page.wait_for_selector(".battle[data-playable=true]")
    legal = site.get(f"/api/matches/{match_id(page)}/actions", joining.value.json()["token"]).json()
    walk = next(
        each
        for each in legal
        if each["do"] == "move" and each["to"] != battle_page.tile_of(page, each["unit"])
    )
    battle_page.perform(page, walk)
    assert battle_page.tile_of(page, walk["unit"]) == walk["to"]
    expect_no_sideways_scrolling(page)


def test_a_guest_joins_signs_and_keeps_a_receipt(site, new_page):
    match, invites = site.open("sigil")
    site.join(match, invites["b"], "Bea")
    page = join(new_page(), site, match, invites["a"])
    page.reload()  # the key comes back from IndexedDB
    assert sigil_page.phase(page) == "draft"
    assert ["proof" in line for line in actions_in_log(page, site)] == [True]
    see_the_board(page)
    page.evaluate(KEEP_DOWNLOADS)
    choose_from_menu(page, "Download my receipt")
    receipt = eventually(lambda: page.evaluate("window.downloaded"))
    assert tactics.replay(io.BytesIO(receipt.encode())).verdict == "intact"


@pytest.mark.parametrize("log", ["sigil-skirmish.jsonl", "versus.jsonl.gz"])
def test_the_viewer(viewer, log):
    page = viewer("replay", ROOT / "logs" / log)
    scrub(page, 20)
    before = page.locator(".stage").inner_html()
    scrub(page, 40)
    press(page, "Next")
    drawn(page, 41)
    assert page.locator(".stage").inner_html() != before
    expect(page.locator("header.bar")).to_contain_text("verified")


def test_the_checker(checker):
    signed = (ROOT / "logs/versus-hosted.jsonl.gz").read_bytes()
    forged = jsonl(edited(play_duel().log(), (ATTACK, "facts", 1, "amount"), 7))
    choose(checker, {"signed.jsonl.gz": signed, "forged.jsonl": forged})
    expected = [("forged.jsonl", "tampered", ATTACK), ("signed.jsonl.gz", "intact", None)]
    assert sorted(verdicts(checker)) == expected
