"""A match of Sigil, for tests of the screen around its board."""

from tests.web.navigation import join


def duel(page, site, opponent="Bea", **options):
    """Sigil, with the page as side a. Gives side b, which plays over HTTP."""
    match, invites = site.open("sigil", **options)
    other = site.join(match, invites["b"], opponent)
    join(page, site, match, invites["a"])
    return other


def click_hero(page, hero="Knight"):
    """In the draft, once the board is at rest. The pick may be refused."""
    page.locator(f'.sigil[aria-busy=false] .sg-open[data-hero="{hero}"]').click()


def pick(page, hero="Knight"):
    """It returns once the server has taken the pick."""
    page.wait_for_selector(".stage:not(.match-offline)")
    click_hero(page, hero)
    page.wait_for_selector(f'.sigil[aria-busy=false] [data-picked$=" {hero}"]')


def told(page, words):
    return page.locator(".story li", has_text=words)
