"""Opening tabs, and sharing one between tests, since loading the page costs more than most tests."""

from contextlib import contextmanager

from tests.server.stage import PATIENCE, eventually
from tests.web.input_timing import STAMP_PRESSES

DESKTOP = {"width": 1366, "height": 850}

SLOWDOWN = 50
# After two seconds the page takes a slow server for a lost one, and soon after it takes messages away.
_SLOW_TIMEOUTS = f"""(() => {{
    const set = window.setTimeout;
    window.setTimeout = (task, ms, ...more) => set(task, ms >= 2000 ? ms * {SLOWDOWN} : ms, ...more);
}})()"""


def open_tab(browser, errors, *, fake_clock=False, **options):
    """With storage of its own. Whatever goes wrong in its console is added to `errors`.

    Its timeouts of two seconds or more take `SLOWDOWN` times as long, so that a busy machine meets none.
    With `fake_clock`, a test can move the page's time on through `page.clock`.
    """
    context = browser.new_context(**{"viewport": DESKTOP, "reduced_motion": "reduce"} | options)
    context.set_default_timeout(PATIENCE * 1000)
    if fake_clock:
        context.clock.install()
    page = context.new_page()
    for script in STAMP_PRESSES, _SLOW_TIMEOUTS:
        page.add_init_script(script)
    page.errors = errors
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
    context.on("weberror", lambda failure: errors.append(failure.error.stack or failure.error.message))
    return page


def expect_console_error(page, status):
    """Chromium notes every refused request in its console."""
    eventually(lambda: page.wait_for_timeout(1) or page.errors)
    assert f"status of {status}" in page.errors.pop()


def ignore_connection_errors(page):
    """Chromium notes each in its console."""
    page.errors[:] = [error for error in page.errors if "net::ERR_" not in error and "WebSocket" not in error]


@contextmanager
def frozen_animations(page):
    """Animations begin, and only skipping them ends them."""
    page.emulate_media(reduced_motion="no-preference")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    try:
        yield
    finally:
        devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
        devtools.detach()


@contextmanager
def borrowed(page):
    """Afterwards the tab leaves its match and closes its socket. A console error fails the test."""
    page.set_viewport_size(DESKTOP)
    page.emulate_media(reduced_motion="reduce")
    try:
        yield page
        if page.url != "about:blank":
            page.evaluate("localStorage.removeItem('tactics.prefers.story')")  # or it would stay open
            page.evaluate("location.hash = 'table/none'")
            page.get_by_text("holds no seat").wait_for()
        assert not page.errors, page.errors
    finally:
        page.errors.clear()
