"""The page and the viewer with games that they have never heard of."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tactics
from tactics.application.content.registry import GAMES
from tests import ROOT
from tests.application.debugging.stage import saved
from tests.plugins import Plugins
from tests.server.stage import Server
from tests.web.controls import PHONE, expect_no_sideways_scrolling, named, press
from tests.web.navigation import choose_from_menu, concede, downloaded, join, lobby, terms_of
from tests.web.outside_games import MARKUP, SEATS
from tests.web.viewer_page import scrub

CLASSES = {
    "auction": "Auction",
    "no_default": "NoDefault",
    "clumsy": "Clumsy",
    "cannot_start": "CannotStart",
    "untitled": "BadTitle",
    "missing": "NoSuchClass",
    "bad_syntax": "BadSyntax",
    "battle": "Throws",  # the name of a folder that our own boards share
    "left_out": "LeftOut",
}
GUIDE = ROOT / "docs/guides/write-a-board.md"
FILES = {
    "bad_syntax/board.js": "export function (",
    "bad_syntax/game.js": "export default { art() { throw new Error('No paint'); } };",
    "throws/board.js": """export const createBoard = () => (
        { element: document.createElement("p"), show() { throw new Error("No chalk"); } });""",
    "throws/units.js": "",
    "throws/notes.py": "",
    "throws/.hidden.js": "",
    "throws/other_package/a.js": "",
    "beside.js": "",
    "stones/board.js": re.findall("```js\n(.*?)```", GUIDE.read_text("utf-8"), re.S)[0],
}
NIM_WITH_A_BOARD = """
    from pathlib import Path
    from nim import Nim

    class Stones(Nim):
        web_folder = Path(__file__).parent / "boards/stones"
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        plugins = Plugins(tmp_path_factory.mktemp("outside") / "site-packages", patch)
        (plugins.site / "awkward.py").write_bytes(Path(__file__).with_name("outside_games.py").read_bytes())
        for name, text in FILES.items():
            (file := plugins.site / "boards" / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        plugins.register("awkward", {name: f"awkward:{cls}" for name, cls in CLASSES.items()})
        plugins.example("nim", "liars-dice", "grid")
        plugins.source("stones", NIM_WITH_A_BOARD, "Stones")
        yield plugins
    plugins.forget_modules()
    GAMES.refresh()


@pytest.fixture(scope="module")
def site(installed):
    home = installed.site.parent
    with closing(Server(home, str(home / "matches.db")).start()) as server:
        yield server


def labelled(page, label):
    return page.get_by_role("combobox", name=label, exact=True)


def choices(page, label):
    return labelled(page, label).locator("option")


def auction(page, site, own="White", game="auction", **options):
    """The page takes one seat. Gives the others, which play over HTTP."""
    match, invites = site.open(game, options=options)
    others = {seat: site.join(match, each, f"P{seat}") for seat, each in invites.items() if seat != own}
    join(page, site, match, invites[own])
    return others


def test_three_people_play_liars_dice_and_the_audit_upholds_it(site, new_page, cli, tmp_path):
    host = lobby(new_page(), site, "liars_dice")
    host.get_by_label("Your name").fill("Ada")
    host.get_by_label("Players").fill("3")
    host.get_by_role("spinbutton", name="Dice").fill("2")
    host.get_by_label("Clock").fill("900")
    for seat in "bc":
        labelled(host, f"Side {seat}").select_option(label="A friend by link")
    press(host, "Play")
    pages = {"a": host}
    for seat, name in ("c", "Cy"), ("b", "Bea"):
        *_, match, invite = host.get_by_label(f"Side {seat}'s invite link").input_value().split("/")
        pages[seat] = join(new_page(viewport=PHONE), site, match, invite, name)
        expect(host.get_by_label(f"Side {seat}'s invite link")).to_have_count(0)
    expect(pages["c"].locator(".match-name")).to_have_text(["Ada", "Bea", "Cy"])

    def dice(seat):
        return pages[seat].locator(".generic-card", has_text="Dice").get_by_role("listitem")

    def bid_and_lose(seat, challenger):
        """Bids that every die shows a face which the bidder's first die doesn't."""
        page = pages[seat]
        expect(named(page, "Challenge")).to_have_count(0)  # the last round's controls have gone
        labelled(page, "Count").select_option(choices(page, "Count").last.text_content())
        labelled(page, "Face").select_option("2" if dice(seat).first.inner_text() == "1" else "1")
        page.get_by_role("button", name="Bid: count").click()
        press(pages[challenger], "Challenge")

    expect(dice("a")).to_have_count(2)
    bid_and_lose("a", "b")
    expect(dice("a")).to_have_count(1)
    bid_and_lose("a", "b")
    expect(dice("a")).to_have_count(0)
    bid_and_lose("b", "c")
    expect(dice("b")).to_have_count(1)
    expect_no_sideways_scrolling(pages["b"])
    bid_and_lose("b", "c")

    receipts = []
    for seat, outcome in ("a", "Third place"), ("b", "Second place"), ("c", "Victory"):
        page = pages[seat]
        expect(page.locator(".match-result h2")).to_have_text(outcome)
        expect(page.get_by_label("Places").locator("li")).to_have_text(["1. Cy", "2. Bea", "3. Ada"])
        expect(page.locator(".story li", has_text="calls it a lie")).to_have_count(4)
        receipts.append(downloaded(page, "Download my receipt", tmp_path))
    log = downloaded(host, "Download the full log", tmp_path)
    (key := tmp_path / "referee.pub").write_text(site.get("/api/keys").json()["current"])
    assert cli("audit", log, *receipts, "--key", key, "--json").json["verdict"] == "upheld"
    acted = [line for line in map(json.loads, log.read_bytes().splitlines()) if line["type"] == "acted"]
    assert ["proof" in line for line in acted] == [True] * 8

    press(host, "Rematch")
    press(pages["b"], "Accept")
    expect(pages["c"].locator(".match-rematch")).to_contain_text("Ada and Bea want a rematch.")
    press(pages["c"], "Accept")
    expect(host.locator(".match-name")).to_have_text(["Cy", "Ada", "Bea"])
    assert terms_of(host, site)["options"] == {"players": 3, "dice": 2, "clock": 900}
    host.get_by_role("link", name="Lobby").click()
    expect(host.locator(".lobby-matches .tag")).to_have_text(["Resume", "Third place"])
    expect(host.locator(".lobby-matches small").last).to_contain_text("Against Bea and Cy")


def test_the_lobby_lists_what_works_and_names_what_is_broken(site, page):
    page.set_viewport_size(PHONE)
    lobby(page, site, "auction")
    titles = page.locator(".lobby-game strong").all_inner_texts()
    assert titles[:3] == ["Sigil", "Versus", "The climb"]
    assert {"Liar's Dice", "Nim", "Grid", "No default", "Bad syntax", "Left out"} < set(titles)
    assert not {"Missing", "Cannot start"} & set(titles)
    expect(page.locator("[aria-current]")).to_contain_text("the most coins win. <b>No bluffing.</b>")
    faults = "".join(page.locator(".lobby-fault").all_inner_texts())
    for named_fault in (
        "game missing",
        "game cannot_start",
        "game untitled",
        "game.js of Bad syntax",
        "Left out has no board",
    ):
        assert named_fault in faults
    assert "awkward.py" not in faults  # a public server keeps its paths to itself
    expect_no_sideways_scrolling(page)


def test_the_form_follows_the_schema_and_the_seats_follow_the_form(site, page):
    lobby(page, site, "auction")
    chairs = page.get_by_label("Chairs")
    expect(chairs).to_have_accessible_description(f"How many play. {MARKUP} From 1 to 8.")
    players = ["Easy bot", "A friend here", "A friend by link"]  # this game has no better bot
    expect(choices(page, "Side 7")).to_have_text(players)
    labelled(page, "Side 7").select_option(label="A friend by link")
    chairs.fill("1")
    expect(page.get_by_label("Your side")).to_be_hidden()
    chairs.fill("5")
    expect(choices(page, "Your side")).to_have_text(["White", "Side 7", "Constructor", "Side 0", "ToString"])
    labelled(page, "Your side").select_option("0")
    page.get_by_label("Teams").check()
    labelled(page, "Pace").select_option(label="Very fast")
    page.get_by_label("Motto").fill("12")
    for label, bad, good in ("Lucky", "[1,", "[1, 2]"), ("Chairs", "9", "5"):
        page.get_by_label(label).fill(bad)
        press(page, "Play")
        expect(page.locator("form input:invalid").first).to_be_focused()
        page.get_by_label(label).fill(good)
    press(page, "Play")

    terms = terms_of(page, site)
    chosen = {"chairs": 5, "teams": True, "pace": "very_fast", "motto": "12", "stake": None, "lucky": [1, 2]}
    assert terms["options"] == chosen | {"clock": "off"}
    bots = {"White": "random", "7": None, "constructor": "random", "0": None, "toString": "random"}
    assert {seat: each["bot"] for seat, each in terms["seats"].items()} == bots
    page.goto(page.get_by_label("The invite link").input_value())
    expect(named(page, "Take this seat too")).to_be_visible()


def test_an_option_without_a_default_is_asked_for_and_an_open_game_needs_no_hand_over(site, page):
    lobby(page, site, "no_default").get_by_label("Players").fill("2")
    labelled(page, "Side b").select_option(label="A friend here")
    press(page, "Play")
    for seat in "ab":
        expect(page.get_by_label("The board")).to_contain_text(f"{seat} sees")
        press(page, "Pass")


def test_few_actions_are_buttons_which_the_keyboard_can_play(site, page):
    lobby(page, site, "nim")
    press(page, "Play")
    buttons = page.get_by_label("Your actions").get_by_role("button")
    expect(buttons).to_have_text(["Take 1", "Take 2", "Take 3"])
    buttons.last.focus()
    page.keyboard.press("Enter")
    expect(page.locator(".story li", has_text="Took")).to_have_count(2)
    expect(page.locator(".generic-figure dd")).to_have_text(re.compile(r"^(9|10|11)$"))
    expect(buttons).to_have_count(3)
    expect(page.locator(".generic-actions:focus-within")).to_have_count(1)


def test_a_half_made_choice_outlasts_other_seats_actions(site, page):
    others = auction(page, site, own="constructor", clock=600, teams=True)
    expect(page.locator(".match-name")).to_have_text(["PWhite", "P7", "Ada", "P0"])
    expect(page.get_by_role("timer")).to_have_text([re.compile(r"^\d:\d\d$")] * 4)
    expect(choices(page, "Action")).to_have_text(["Offer", "Steal"])
    expect(choices(page, "Coins")).to_have_text([str(coins) for coins in range(1, 13)])
    labelled(page, "Coins").select_option("10")
    expect(choices(page, "On")).to_have_text(["rye"])
    labelled(page, "Coins").select_option("9")
    labelled(page, "On").select_option(label=MARKUP)
    labelled(page, "On").focus()

    others["7"].act({"do": "offer", "coins": 8, "on": "rye"})
    others["0"].act({"do": "concede"})
    expect(page.get_by_label("The board")).to_contain_text("2 done")
    expect(page.locator(".match-player.out")).to_have_text(re.compile("^P0.*Conceded$"))
    expect(labelled(page, "On")).to_be_focused()
    press(page, f"Offer: coins 9, on {MARKUP}")
    expect(page.locator(".match-status")).to_have_text("Waiting for PWhite")
    expect(page.locator(".story li").last).to_contain_text(MARKUP)
    expect(page.locator('img[src="x"]')).to_have_count(0)

    others["White"].act({"do": "pass"})
    expect(page.locator(".match-result")).to_contain_text("VictoryRichest")  # 9 + 0 against 8 - 1
    expect(page.get_by_label("Places")).to_contain_text("1. Ada (Sun)")


@pytest.mark.parametrize(
    ("options", "coins", "seen", "watched"),
    [
        ({"chairs": 4, "teams": True}, (1, 2, 1, 2), "Defeat", "Team Moon wins"),
        ({"chairs": 4, "teams": True}, (1, 2, 2, 1), "A draw", "A draw"),
        ({"chairs": 3}, (2, 2, 1), "Joint first place", "P7 and Ada share first place"),
    ],
)
def test_a_result_with_no_winner_is_a_draw_only_if_all_are_level(site, page, options, coins, seen, watched):
    match, invites = site.open("auction", options=options, watchers=True)
    others = [site.join(match, invites[seat], f"P{seat}") for seat in SEATS[1 : len(coins)]]
    join(page, site, match, invites["White"])
    for other, amount in zip(others, coins[1:], strict=True):
        other.act({"do": "steal", "coins": amount})
    expect(page.get_by_label("The board")).to_contain_text(f"{len(others)} done")
    labelled(page, "Action").select_option(label="Steal")
    labelled(page, "Coins").select_option(str(coins[0]))
    press(page, f"Steal {coins[0]}")
    expect(page.locator(".match-result h2")).to_have_text(seen)
    page.goto(f"{site.url}/#watch/{match}")
    expect(page.get_by_label("The board")).to_contain_text("watcher sees")
    expect(page.locator(".match-result h2")).to_have_text(watched)
    expect(page.locator(".match-result")).not_to_contain_text("native code")


def test_one_of_eight_concedes_and_watches_the_rest_play_on(site, page):
    page.set_viewport_size(PHONE)
    others = auction(page, site, own="toString", chairs=8, clock=600)
    expect(page.get_by_role("timer")).to_have_count(8)
    page.get_by_text("The position in detail").click()
    position = page.get_by_label("The position")
    expect(position.locator(".generic-seat > :first-child")).to_have_text(list(SEATS))
    expect(position.get_by_role("row", name="toString Ada no")).to_be_visible()
    expect(position.get_by_role("row", name="rye 3")).to_be_visible()
    expect(named(page, "Pass")).to_be_in_viewport()
    expect(position.get_by_role("row", name=f"{MARKUP} yes", exact=True)).to_be_visible()
    expect(position.get_by_role("row", name="1 · 4")).to_be_visible()
    expect_no_sideways_scrolling(page)

    page.set_viewport_size({"width": 1000, "height": 700})
    expect_no_sideways_scrolling(page)

    choose_from_menu(page, "Concede")
    press(page.get_by_role("dialog"), "Concede")
    expect(page.locator(".match-notices")).to_have_text("You conceded, and the others play on.")
    expect(position.get_by_role("row", name="toString Ada yes")).to_be_visible()
    expect(named(page, "Concede").or_(named(page, "Pass"))).to_have_count(0)
    for other in others.values():
        other.act({"do": "pass"})
    expect(page.locator(".match-result h2")).to_have_text("Eighth place")


def test_three_at_one_screen_hand_it_over_and_wait_together_for_a_guest(site, page):
    lobby(page, site, "auction").get_by_label("Your name").fill("Ada")
    for side in "Side 7", "Constructor":
        labelled(page, side).select_option(label="A friend here")
    labelled(page, "Side 0").select_option(label="A friend by link")
    press(page, "Play")
    *_, match, invite = page.get_by_label("The invite link").input_value().split("/")
    guest = site.join(match, invite, "Gus")

    names, passed = {"Ada": "White", "Friend 2": "7", "Friend 3": "constructor"}, []
    for _ in names:
        expect(named(page, "Show my side")).to_be_visible()
        expect(page.locator(".generic, .story")).to_have_count(0)
        passed.append(page.locator(".lobby-card h2 bdi").inner_text())
        press(page, "Show my side")
        expect(page.get_by_label("The board")).to_contain_text(f"{names[passed[-1]]} sees")
        press(page, "Pass")
    assert sorted(passed) == list(names)
    expect(page.locator(".match-status")).to_have_text("Waiting for Gus")

    page.reload()
    expect(page.get_by_role("heading", name="Waiting for Gus")).to_be_visible()
    expect(page.locator(".generic, .story")).to_have_count(0)
    press(page, "Show Friend 2's side")
    expect(page.get_by_label("The board")).to_contain_text("7 sees")
    guest.act({"do": "steal", "coins": 1})
    expect(page.locator(".match-result h2")).to_have_text("Gus wins")


@pytest.mark.parametrize(
    ("game", "fault"),
    [("bad_syntax", "SyntaxError"), ("battle", "No chalk"), ("left_out", "has no board.js")],
)
def test_a_board_that_fails_is_named_and_replaced_by_the_generic_one(site, page, game, fault):
    auction(page, site, game=game, chairs=1)
    expect(page.get_by_role("alert")).to_contain_text(fault)
    press(page, "Pass")
    expect(page.locator(".match-result h2")).to_have_text("Victory")


def test_a_game_that_can_neither_draw_nor_word_is_still_played(site, page):
    auction(page, site, game="clumsy", chairs=1)
    expect(page.get_by_label("The position")).to_contain_text("Your coins")
    press(page, "Pass")
    expect(page.locator(".match-result h2")).to_have_text("Victory")
    expect(page.locator(".story")).to_contain_text("could not put this into words")


def test_only_a_games_own_web_files_are_served(site):
    assert site.get("/page/plugins/battle/board.js").headers["content-type"].startswith("text/javascript")
    assert (
        site.get("/page/plugins/battle/units.js").text == "" != site.get("/page/games/battle/units.js").text
    )
    for path in (
        "notes.py",
        ".hidden.js",
        "other_package/a.js",
        "%2e%2e/beside.js",
        "%2e%2e/bad_syntax/board.js",
    ):
        assert site.get(f"/page/plugins/battle/{path}").status_code == 404
    for game in ("nim", "missing", "chess", "sigil"):
        assert site.get(f"/page/plugins/{game}/board.js").status_code == 404


def test_the_server_says_which_seats_options_give(site):
    route = "/api/games/liars_dice/seats"
    assert site.post(route, options={"players": 4, "clock": 60}).json() == {"seats": ["a", "b", "c", "d"]}
    refused = site.post(route, options={"players": 7})
    assert (refused.status_code, "players" in refused.json()["message"]) == (400, True)
    assert [site.post(f"/api/games/{game}/seats").status_code for game in ("chess", "missing")] == [400, 400]


def test_the_guides_board_plays_nim(site, page):
    match, invites = site.open("stones")
    site.join(match, invites["b"], "Bea")
    press(join(page, site, match, invites["a"]), "Remove 3")
    expect(page.locator(".stage")).to_have_text("●" * 12)


def test_the_grid_is_played_on_its_own_board_and_replayed_on_it(site, page, viewer, tmp_path):
    lobby(page, site, "grid")
    press(page, "Play")
    press(page, "Unit 0")
    press(page, "Move to 10, 2")
    expect(page.locator(".story li").last).to_have_text("Unit 0 moves to 10, 2.")
    expect(page.locator(".grid-unit")).to_have_count(8)
    expect(page.locator(".grid-board")).to_have_css("display", "grid")
    concede(page)

    replay = viewer("replay", downloaded(page, "Download the full log", tmp_path))
    eyes = replay.get_by_role("group", name="Whose eyes")
    expect(eyes.get_by_role("button")).to_have_text(["Watcher", "0", "1"])
    expect(replay.locator(".stage")).to_have_text("The match begins once every seat has joined.")
    press(eyes, "0")
    scrub(replay, int(replay.get_by_role("slider").get_attribute("max")))
    expect(replay.locator(".grid-unit").first).to_have_attribute("transform", "translate(10 2)")
    expect(replay.locator(".grid-board")).to_have_css("display", "grid")


@pytest.mark.usefixtures("installed")
def test_the_viewer_holds_each_seats_drawings(viewer):
    match = tactics.new("auction", options={"chairs": 3})
    match.act("White", {"do": "pass"})
    page = viewer("replay", saved(match.log()))
    eyes = page.get_by_role("group", name="Whose eyes")
    expect(eyes.get_by_role("button")).to_have_text(["Watcher", "White", "7", "Constructor"])
    press(eyes, "Constructor")
    for n, done in (4, 1), (3, 0):
        scrub(page, n)
        expect(page.get_by_label("The board")).to_have_text(f"{done} done constructor sees {MARKUP}")
    expect(page.get_by_text("0 done")).to_have_css("font-weight", "700")
    expect(page.get_by_label("Your actions")).to_be_hidden()


def test_the_viewer_opens_the_logs_of_a_game_that_is_not_installed(plugins, viewer):
    plugins.register("gone-game", {"gone": "tests.web.outside_games:Auction"})
    match = tactics.new("gone", options={"chairs": 2})
    match.act("7", {"do": "steal", "coins": 2})
    full, own = saved(match.log()), saved(match.log("7"), "own.jsonl")
    plugins.uninstall("gone-game")

    page = viewer("replay", full, status=2)
    expect(page.locator(".viewer-fault")).to_contain_text(re.compile("gone.*not installed.*gone-game"))
    expect(page.locator("body")).not_to_contain_text("bad line")

    page = viewer("replay", own)
    expect(page.locator("header.bar")).to_contain_text("The game gone is not installed.")
    scrub(page, 3)
    expect(page.locator(".generic-figure")).to_have_text("Your coins2")


@pytest.mark.usefixtures("installed")
def test_play_serves_a_plug_in_and_refuses_a_broken_one(cli, monkeypatch):
    monkeypatch.setattr(
        "tactics.server.process.serve.serve", lambda settings, host, port, ready: ready("http://here")
    )
    url = cli("play", "liars_dice", "--no-browser", "--port=0", "--json").json["url"]
    assert url == "http://here/#new/liars_dice"
    refused = cli("play", "missing", "--no-browser", "--port=0")
    assert (refused.status, "NoSuchClass" in refused.err) == (2, True)
