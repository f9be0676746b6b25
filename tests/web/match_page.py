"""A match of Sigil, for tests of the screen around its board."""

from tests.web.navigation import join


def duel(page, site, opponent="Bea", **options):
    """Sigil, with the page as side a. Gives side b, which plays over HTTP."""
    match, invites = site.open("sigil", **options)
    other = site.join(match, invites["b"], opponent)
    join(page, site, match, invites["a"])
    return other


def pick(page, hero="Knight"):
    page.locator(".sg-hero.sg-open", has_text=hero).click()


def told(page, words):
    return page.locator(".story li", has_text=words)
