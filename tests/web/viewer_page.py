"""Moving along the viewer's timeline."""

from playwright.sync_api import expect


def scrub(page, n):
    page.get_by_role("slider", name="Timeline").fill(str(n))
    drawn(page, n)


def drawn(page, n):
    expect(page.locator(f'.stage[data-n="{n}"]')).to_be_visible()
