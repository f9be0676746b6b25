"""Every way from the lobby to a match, and `tactics play`, which leads to the lobby."""

import json
import re
import socket
import subprocess
import sys
from base64 import b64encode
from hashlib import sha256

import httpx
import pytest
from playwright.sync_api import expect

import tactics
from tactics.cli.commands import play as play_command
from tactics.server.process import serve
from tests.server.stage import OPERATOR, PATIENCE, eventually
from tests.web import sigil_page
from tests.web.controls import PHONE, SIZES, expect_no_sideways_scrolling, named, press
from tests.web.navigation import concede, lobby, match_id, terms_of
from tests.web.tabs import expect_console_error

WITHOUT_MOTION = pytest.mark.parametrize("double_clicks", ["reduce"], indirect=True)  # the lobby has none


@WITHOUT_MOTION
@pytest.mark.usefixtures("double_clicks")
def test_a_match_with_options_is_resumed_and_played_again(site, new_page):
    page = lobby(new_page(), site, "sigil")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Your side").select_option("b")
    page.get_by_label("Easy").check()
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Draft from").select_option("9 heroes")
    page.get_by_label("Clock").fill("900")
    page.get_by_label("High ground").fill("9,9")
    press(page, "Play")
    expect(page.get_by_role("alert")).to_contain_text("off the board")
    expect_console_error(page, 400)

    page.get_by_label("High ground").fill("0,0 3,4")
    press(page, "Play")
    first = terms_of(page, site)
    assert first["options"].items() >= {"roster": 9, "clock": 900, "suite": "small"}.items()
    assert first["options"]["high_ground"] == [[0, 0], [3, 4]]
    assert (first["seats"]["a"]["bot"], first["seats"]["b"]["name"]) == ("random", "Ada")

    page.get_by_role("link", name="Lobby").click()
    page.get_by_role("link", name="Resume").click()
    assert (match_id(page), sigil_page.phase(page)) == (first["match"], "draft")
    concede(page)
    expect(page.locator(".match-result h2")).to_have_text("Defeat")

    press(page, "Rematch")
    expect(page.locator(".match-result")).to_have_count(0)
    second = terms_of(page, site)
    assert second["commitment"] != first["commitment"]
    assert second["options"] == first["options"]
    assert (second["seats"]["a"]["name"], second["seats"]["b"]["bot"]) == ("Ada", "random")

    page.get_by_role("link", name="Lobby").click()
    expect(page.locator(".lobby-matches .tag")).to_have_text(["Resume", "Defeat"])
    named(page, "Forget").last.click()
    press(page, "Forget it")
    expect(page.locator(".lobby-matches .tag")).to_have_text(["Resume"])


def test_a_guest_reads_the_terms_and_joins_while_another_watches(site, page, new_page):
    host = lobby(page, site, "sigil")
    host.get_by_label("Your name").fill("Ada")
    host.get_by_label("A friend by link").check()
    host.get_by_text("Options", exact=True).click()
    host.get_by_label("Let anybody with the link watch").check()
    press(host, "Play")
    link = host.get_by_label("The invite link").input_value()

    host.goto(link)  # as a host does, to see that it works
    expect(host.get_by_role("alert")).to_contain_text("if you join with it, your guest can't")
    expect(named(host, "Join")).to_have_count(0)
    press(host, "Back to my seat")

    guest = new_page(viewport=PHONE)
    guest.goto(link)
    expect(guest.locator("dl")).to_contain_text("Anybody with the match's link may watch")
    expect(guest.locator("main")).to_contain_text("Blue: Ada")
    expect_no_sideways_scrolling(guest)
    assert not terms_of(host, site)["seats"]["b"]["joined"]
    guest.get_by_label("Your name").fill("Bea")
    press(guest, "Join")
    expect(guest.locator(".match-status")).to_have_text("Waiting for Ada")
    assert guest.url == f"{site.url}/#table/{match_id(host)}/b"
    expect(host.locator(".match-name")).to_have_text(["Ada", "Bea"])
    expect(host.locator(".match-status")).to_have_text("Your go")

    guest.goto(link)  # the same browser finds its seat again
    guest.wait_for_url("**/b")

    stranger = new_page()
    stranger.goto(link)
    expect(stranger.get_by_role("heading", name="This invite has been used")).to_be_visible()
    expect(stranger.get_by_label("Your name")).to_have_count(0)
    expect_console_error(stranger, 409)
    stranger.goto(host.url)
    expect(stranger.get_by_role("alert")).to_contain_text("holds no seat")

    lobby(stranger, site, "sigil").get_by_label("Its link or id").fill(host.url)
    press(stranger, "Watch")
    expect(stranger.locator(".match-status")).to_have_text("Waiting for Ada")
    expect(named(stranger, "Concede")).to_have_count(0)
    concede(guest)
    expect(host.locator(".match-result h2")).to_have_text("Victory")
    expect(stranger.locator(".match-result h2")).to_have_text("Ada wins")

    private, _ = site.open("sigil")
    stranger.goto(f"{site.url}/#watch/{private}")
    expect(stranger.get_by_role("alert")).to_have_text("This match is not open to watchers.")


def test_a_guest_can_join_without_scrolling_and_still_read_the_last_of_the_terms(site, page):
    match, invites = site.open("sigil", options={"clock": 600, "increment": 5}, watchers=True)
    page.goto(f"{site.url}/#join/{match}/{invites['a']}")
    name, last_term = page.get_by_label("Your name"), page.locator("dd").last
    for size in SIZES:
        page.set_viewport_size(size)
        page.evaluate("scrollTo(0, 0)")
        for control in name, named(page, "Join"):
            expect(control).to_be_in_viewport(ratio=1)
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        expect(last_term).to_be_in_viewport(ratio=0.99)
        assert last_term.bounding_box()["y"] < page.locator("form").bounding_box()["y"]


def test_an_invite_to_a_match_that_is_over_says_so(site, page):
    match, invites = site.open("sigil")
    site.post(f"/api/matches/{match}/void", OPERATOR, reason="A test").raise_for_status()
    assert site.post(f"/api/matches/{match}/join", invite=invites["a"], name="Ada").status_code == 409
    page.goto(f"{site.url}/#join/{match}/{invites['a']}")
    expect(page.get_by_role("heading", name="This match is over")).to_be_visible()


def test_a_host_who_has_been_warned_may_play_both_sides(site, page):
    lobby(page, site, "sigil").get_by_label("A friend by link").check()
    press(page, "Play")
    page.goto(page.get_by_label("The invite link").input_value())
    press(page, "Play both sides")
    page.get_by_label("Your name").fill("Myself")
    press(page, "Join")
    assert terms_of(page, site)["seats"]["b"]["name"] == "Myself"


@pytest.mark.parametrize(
    ("opponent", "limit", "seconds"),
    [
        ("A friend by link", "3 min, if timed", 180),
        ("A friend by link", "5 minutes", 300),
        ("A friend by link", "No limit", None),
        ("A friend here", None, None),
    ],
)
def test_a_setup_clock_is_offered_for_a_match_by_link(site, page, opponent, limit, seconds):
    lobby(page, site, "versus").get_by_label(opponent).check()
    if limit:
        page.get_by_label("Time to choose a team").select_option(label=limit)
    else:
        expect(page.get_by_label("Time to choose a team")).to_be_hidden()
    press(page, "Play")
    first = terms_of(page, site)
    assert first["options"].get("setup_clock") == seconds


def test_a_refused_name_is_not_remembered_and_the_guest_tries_another(site, page):
    match, invites = site.open("sigil")
    site.join(match, invites["a"], "Ada")
    page.goto(f"{site.url}/#join/{match}/{invites['b']}")
    for name, complaint, status in (
        ("ada", "Choose a different one", 409),
        ("Bea\u200b", "U+200B", 400),
    ):
        page.get_by_label("Your name").fill(name)
        press(page, "Join")
        expect(page.get_by_role("alert")).to_contain_text(complaint)
        expect_console_error(page, status)
        assert page.evaluate("localStorage.getItem('tactics.name')") != name
    expect(lobby(page, site, "sigil").get_by_label("Your name")).not_to_have_value(name)
    page.go_back()
    named(page, "Join").wait_for()
    page.get_by_label("Your name").fill("Bea")
    press(page, "Join")
    expect(page.locator(".match-name")).to_have_text(["Ada", "Bea"])
    expect(page.locator(".match-status")).to_have_text("Waiting for Ada")
    lobby(page, site, "sigil").reload()
    expect(page.get_by_label("Your name")).to_have_value("Bea")


def test_a_practice_fight_and_a_save(site, page, tmp_path):
    page.set_viewport_size(PHONE)
    lobby(page, site, "climb")
    expect_no_sideways_scrolling(page)
    press(page, "Floor 4")
    assert standing(page, site) == ("battle", 4)
    concede(page)
    press(page, "Play again")
    expect(page.locator(".match-result")).to_have_count(0)
    assert standing(page, site) == ("battle", 4)

    (tmp_path / "notes.txt").write_text("no save")
    lobby(page, site, "climb").locator("[type=file]").set_input_files(tmp_path / "notes.txt")
    expect(page.get_by_role("alert")).to_contain_text("save")
    expect_console_error(page, 400)

    climb = tactics.new("climb", seed=1)
    climb.act("player", {"do": "start"})
    climb.save(tmp_path / "tower.save")
    with page.expect_file_chooser() as chooser:
        press(page, "Load a save")
    chooser.value.set_files(tmp_path / "tower.save")
    assert standing(page, site) == ("battle", 1)


def standing(page, site):
    position = site.get(f"/api/matches/{match_id(page)}/view", OPERATOR).json()["position"]
    return position["phase"], position["battle"]["floor"]


def test_a_mission_is_played_by_clicks_and_counted(site, page):
    sigil_page.begin_campaign(page, site)
    press(page, "Begin the mission")
    assert sigil_page.play_match(page)["activate"]
    result = terms_of(page, site)["result"]
    assert result["reason"] in ("last_standing", "round_limit")

    press(page, "Back to the campaign")
    expect(page.get_by_text(f"{int(result['winner'] == 'a')} of 6 won")).to_be_visible()
    token = page.evaluate("localStorage.getItem('tactics.campaign')")
    assert site.get("/api/campaign", token).json()["running"] == []


@WITHOUT_MOTION
@pytest.mark.usefixtures("double_clicks")
def test_a_beaten_boss_may_join_the_next_team(site, page):
    sigil_page.begin_campaign(page, site)
    expect(page.get_by_role("button", name="The Wild Heart")).to_be_disabled()
    press(page, "Begin the mission")
    match = match_id(page)
    page.goto(f"{site.url}/#campaign")
    page.get_by_role("link", name="Resume the attempt").click()
    assert match_id(page) == match
    site.post(f"/api/matches/{match}/award", OPERATOR, seat="a", reason="A test").raise_for_status()
    press(page, "Back to the campaign")

    expect(page.get_by_role("heading", name="Mission 2: The Wild Heart")).to_be_visible()
    expect(page.get_by_text("Your melee heroes: 3 of 3 (1 may be a guest)")).to_be_visible()
    page.locator('[data-hero="Berserker"]', has_text="Guest").click()
    press(page, "Begin the mission")
    expect(page.get_by_role("alert")).to_contain_text("this one has 4")
    expect_console_error(page, 409)
    page.locator('[data-hero="Assassin"]', has_text="Guest").click()
    press(page, "Begin the mission")
    options = terms_of(page, site)["options"]
    assert options["mission"] == 2
    assert sorted(options["team"]) == ["Assassin", "Knight", "Mage", "Paladin", "Ranger"]


@pytest.mark.slow
def test_the_page_may_load_nothing_from_elsewhere_and_run_only_its_import_map_inline(site):
    header = site.get("/").headers["Content-Security-Policy"]
    policy = dict(rule.strip().split(" ", 1) for rule in header.split(";"))
    for rule in "default-src", "base-uri", "form-action", "frame-ancestors":
        assert policy[rule] == "'none'"
    import_map = re.search(r'"importmap">(.*?)</script>', site.get("/").text)[1]
    digest = b64encode(sha256(import_map.encode()).digest()).decode()
    assert policy.pop("script-src") == f"'self' 'sha256-{digest}'"
    assert set(policy.values()) == {"'none'", "'self'"}


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for a browser is a shell script.")
def test_play_opens_a_browser_one_click_from_a_bot(new_page, tmp_path, monkeypatch):
    opener, opened = tmp_path / "opener", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\nprintf %s "$1" >"{opened}"\n')
    opener.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(opener))
    command = [sys.executable, "-m", "tactics", "play", "versus", "--port=0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            assert eventually(lambda: opened.exists() and opened.read_text()) == url
            page = new_page()
            page.goto(url)
            press(page, "Play")
            expect(page.locator(".match-status")).to_have_text("Your go")
            route = url.replace("#new/versus", f"api/matches/{match_id(page)}")
            terms = httpx.get(route, trust_env=False, timeout=PATIENCE).json()
            assert (terms["game"], terms["seats"]["red"]["bot"]) == ("versus", "greedy")
            page.close()
        finally:
            server.terminate()
    assert server.returncode == 0


def test_play_keeps_to_its_port_unless_that_is_taken(cli, monkeypatch):
    served = []
    monkeypatch.setattr(serve, "serve", lambda settings, *at: served.append((settings.local, *at[:2])))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(play_command, "USUAL_PORT", port := taken.getsockname()[1])
        assert f"Port {port} is taken" in cli("play", "sigil").err
        refused = cli("play", "sigil", "--port", port)
        assert (refused.status, "Choose another --port" in refused.err) == (2, True)
    assert cli("play", "sigil").err == ""
    assert served == [(True, "127.0.0.1", 0), (True, "127.0.0.1", port)]


def test_play_names_the_games(cli):
    run = cli("play", "chess")
    assert (run.status, run.out) == (2, "")
    assert "sigil" in run.err
