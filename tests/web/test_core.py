"""The page's core knows no game: it loads each from its folder, by the name that the server lists."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tactics.application.content.registry import GAMES
from tests import ROOT

WEB = ROOT / "web"


def test_no_file_of_the_core_names_a_game():
    folders = [WEB, *(each for each in WEB.iterdir() if each.name not in ("games", "node_modules"))]
    core = [
        file for folder in folders for file in folder.glob("*.*") if file.suffix in (".js", ".css", ".html")
    ]
    assert {"index.html", "lobby.js", "games.js", "viewer.css"} <= {file.name for file in core}
    core += [ROOT / "application/debugging/viewer.py", ROOT / "projections/viewer_timeline.py"]
    names = re.compile("|".join([*GAMES, "battle", "campaign", "hero", "floor_", "sg-"]), re.IGNORECASE)
    assert {file: found for file in core if (found := names.findall(file.read_text("utf-8")))} == {}


def test_the_lobby_keeps_the_games_own_order_and_fetches_no_board(site, new_page):
    page, fetched = new_page(), set()
    page.on("request", lambda request: fetched.add(Path(request.url).name))
    page.goto(site.url)
    expect(page.locator(".lobby-game strong")).to_have_text(["Sigil", "Versus", "The climb"])
    expect(page.get_by_role("heading", name="Sigil: a new match")).to_be_visible()
    assert "game.js" in fetched
    assert "board.js" not in fetched
