"""Real headless Chromium, against a real server."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.needs import missing
from tests.server.stage import PATIENCE, Server

DESKTOP = {"width": 1366, "height": 850}
# The shell comes first: a whole browser builds a window around each page, at twice the page's own cost.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Pages are laid out as usual, and painted at a quarter of the pixels.
FLAGS = ["--disable-gpu", "--force-device-scale-factor=0.5"]


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session: Playwright keeps an event loop running in this thread."""
    program = os.environ.get("TACTICS_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        missing("Chromium", "`apt-get install chromium-headless-shell`, or name a browser in TACTICS_BROWSER")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("site")
    server = Server(home, str(home / "matches.db")).start()
    yield server
    server.close()


def _open(browser, errors, **wishes):
    page = browser.new_page(**{"viewport": DESKTOP, "reduced_motion": "reduce"} | wishes)
    page.set_default_timeout(PATIENCE * 1000)
    page.errors = errors
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error.stack or error.message))
    return page


@pytest.fixture
def new_page(browser):
    """Each page is another person's browser, with nothing stored. An error in any console fails the test."""
    pages, errors = [], []

    def make(**wishes):
        pages.append(_open(browser, errors, **wishes))
        return pages[-1]

    yield make
    for page in pages:
        page.close()
    assert not errors


@pytest.fixture(scope="package")
def _open_tab(browser):
    return _open(browser, [], has_touch=True)


@pytest.fixture
def page(_open_tab):
    """The tab of somebody who plays one match after another, since loading costs more than most tests."""
    _open_tab.set_viewport_size(DESKTOP)
    _open_tab.emulate_media(reduced_motion="reduce")
    yield _open_tab
    try:
        _open_tab.evaluate("location.hash = 'new/sigil'")  # leaving a table closes its sockets
        _open_tab.wait_for_selector(".lobby-go")
        assert not _open_tab.errors
    finally:
        _open_tab.errors.clear()
