"""Real headless Chromium, against a real server."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.needs import missing
from tests.server.stage import PATIENCE, Server

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: Playwright keeps an event loop running in this thread."""
    program = os.environ.get("TACTICS_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        missing("Chromium", "`apt-get install chromium`, or name a browser in TACTICS_BROWSER")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("site")
    server = Server(home, str(home / "matches.db")).start()
    yield server
    server.close()


@pytest.fixture
def new_page(browser):
    """Each page is another person's browser. An error in the console of any fails the test."""
    contexts, errors = [], []

    def make(**wishes):
        usual = {"viewport": {"width": 1366, "height": 850}, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**usual | wishes))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.errors = errors
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        return page

    yield make
    for context in contexts:
        context.close()
    assert not errors
