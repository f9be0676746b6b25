"""Real headless Chromium, against a real server."""

import os
import re
import shutil
from itertools import cycle
from pathlib import Path

import pytest
from playwright.sync_api import Locator, expect, sync_playwright

from tests.needs import missing
from tests.server.stage import PATIENCE, Server
from tests.web.input_timing import GAPS, click_again
from tests.web.navigation import join_with_client
from tests.web.tabs import borrowed, open_tab

# The shell comes first: a whole browser builds a window around each page, at twice the page's own cost.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Pages are laid out as usual, and painted at a quarter of the pixels.
FLAGS = ["--disable-gpu", "--force-device-scale-factor=0.5"]

# The tests stage their fights in saves, with stats that no play could reach.
TAKES_ANY_SAVE = """
from tactics.cli.main import main
from tactics.games.climb.plugin import ClimbPlugin
ClimbPlugin.exceeded_save_limit = staticmethod(lambda run: None)
main()
"""


@pytest.fixture(scope="package")
def playwright():
    """Not for the whole session: Playwright keeps an event loop running in this thread."""
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    program = os.environ.get("TACTICS_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        missing("Chromium", "`apt-get install chromium-headless-shell`, or name a browser in TACTICS_BROWSER")
    with playwright.chromium.launch(executable_path=program, args=FLAGS) as launched:
        yield launched


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("site")
    server = Server(home, str(home / "matches.db"), program=("-c", TAKES_ANY_SAVE)).start()
    yield server
    server.close()


@pytest.fixture
def new_page(browser):
    """Each page is another person's browser, with nothing stored. An error in any console fails the test."""
    pages, errors = [], []

    def make(**options):
        pages.append(open_tab(browser, errors, **options))
        return pages[-1]

    yield make
    for page in pages:
        page.context.close()
    assert not errors


@pytest.fixture
def viewer(cli, new_page):
    """Runs a command with --html, and opens what it wrote. The file must fetch nothing."""
    page, fetched = new_page(), []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("dialog", lambda dialog: page.errors.append(dialog.message))

    def open_file(*command, status=0):
        file = Path(f"viewer-{len(fetched)}.html").absolute()
        assert cli(*command, "--html", file).status == status
        page.goto(file.as_uri())
        return page

    yield open_file
    assert all(re.fullmatch(r"file:.*/viewer-\d+\.html(#\d+)?", url) for url in fetched), fetched


@pytest.fixture
def checker(cli, new_page):
    """The page that `tactics checker` writes. It must fetch nothing."""
    page, fetched, file = new_page(), [], Path("checker.html").absolute()
    page.on("request", lambda request: fetched.append(request.url))
    assert cli("checker", "--out", file).status == 0
    page.goto(file.as_uri())
    page.get_by_role("textbox").wait_for()
    yield page
    assert all(re.fullmatch(r"file:.*/checker\.html", url) for url in fetched), fetched


@pytest.fixture(scope="package")
def _shared_tab(browser):
    return open_tab(browser, [], has_touch=True)


@pytest.fixture
def page(_shared_tab):
    """The tab of somebody who plays one match after another."""
    with borrowed(_shared_tab):
        yield _shared_tab


@pytest.fixture(params=["reduce", "no-preference"])
def double_clicks(request, page, monkeypatch):
    """Makes each click of a test a double click, which must do no more, with reduced motion and without."""
    page.emulate_media(reduced_motion=request.param)
    click, gaps = Locator.click, cycle(GAPS)

    def double_click(control, **how):
        click(control, **how)
        assert not click_again(control.page, next(gaps)), f"The second click on {control} was heard."

    monkeypatch.setattr(Locator, "click", double_click)


@pytest.fixture
def open_battle(site, page, tmp_path):
    """Seats a browser at a practice fight, or at a staged one. Gives the page, and its seat over HTTP."""

    def take_seat(battle):
        if isinstance(battle, str):
            match, invites = site.open("climb", scenario=battle)
        else:
            battle.match.save(save := tmp_path / "fight.save")
            opened = site.http.post("/api/saves", content=save.read_bytes()).raise_for_status().json()
            match, invites = opened["match"], opened["invites"]
        seat = join_with_client(page, site, match, invites["player"])
        page.wait_for_selector(".battle[data-playable=true][aria-busy=false]")
        return page, seat

    return take_seat
