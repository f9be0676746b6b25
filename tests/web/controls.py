"""Finding and pressing buttons, and checking the layout."""

import time

from tests.server.stage import PATIENCE

PHONE = {"width": 390, "height": 800}
LAPTOPS = [{"width": 1280, "height": 800}, {"width": 1366, "height": 625}]
PHONES = [{"width": 390, "height": 720}, {"width": 720, "height": 390}]
"""Upright and sideways."""
SIZES = LAPTOPS + PHONES


def size_id(size):
    return "{width}x{height}".format_map(size)


def named(within, name):
    return within.get_by_role("button", name=name, exact=True)


def press(within, name):
    named(within, name).click()


def expect_value(read, expected, *notes):
    """A waiting assertion, for what `expect` can't read."""
    give_up = time.monotonic() + PATIENCE
    while (found := read()) != expected and time.monotonic() < give_up:
        time.sleep(0.02)
    assert found == expected, (found, *notes)


def expect_no_sideways_scrolling(page):
    """In the page, the stage or an open dialog."""
    boxes = page.locator("html, .stage, dialog[open]")
    too_wide = "all => all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.tagName)"
    expect_value(lambda: boxes.evaluate_all(too_wide), [], page.viewport_size)


def expect_large_targets(buttons):
    """Each is at least 44 pixels both ways."""
    small = """(all) =>
        all.filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44).map((it) => it.outerHTML)"""
    buttons.first.wait_for()
    expect_value(lambda: buttons.evaluate_all(small), [], buttons.page.viewport_size)
