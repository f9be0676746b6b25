"""Plays Sigil as a person would: by reading the page and clicking on it."""

from collections import Counter

READY = '.sigil[aria-busy="false"]:not([data-phase="wait"])'


def phase(page):
    """Waits until the page wants a click, or the match is over."""
    return page.locator(READY).get_attribute("data-phase")


def tile(page, row, column):
    return page.locator(f'.sg-tile[data-tile="{row},{column}"]')


def marked(page, kind):
    """The tiles on which a click would `activate`, `move`, `attack`, `cast` or `step`."""
    return page.locator(f'.sg-tile[data-mark="{kind}"]')


def press(page, label):
    page.locator(".sigil").get_by_role("button", name=label, exact=True).click()


def draft(page):
    while phase(page) == "draft":
        page.locator(".sg-hero.sg-open").first.click()


def play_match(page):
    """Plays the page's seat to the end, and counts the kinds of thing that it did.

    It waits for the other side, which must play by itself. It fights hard, but may lose.
    """
    done = Counter()
    while (now := phase(page)) != "over":
        done[_MOVES[now](page)] += 1
    return done


def _pick(page):
    page.locator(".sg-hero.sg-open").first.click()
    return "pick"


def _choose_a_hero(page):
    marked(page, "activate").first.click()
    return "activate"


def _take_the_turn(page):
    blows = page.locator('.sg-card.sg-open:has([data-kind^="dmg"], [data-kind="dash-attack"])')
    for kind, choices in ("aim", blows), ("attack", marked(page, "attack")):
        if choices.count():
            choices.first.click()
            return kind
    if (moves := _tiles(marked(page, "move"))) and not page.get_by_text("Action spent").count():
        enemies = _tiles(page.locator(f'.sg-tile[data-holds^="{_enemy(page)}"]'))
        nearest = min(moves, key=lambda to: min(abs(to[0] - r) + abs(to[1] - c) for r, c in enemies))
        tile(page, *nearest).click()
        return "move"
    press(page, "End turn")
    return "end_turn"


def _aim(page):
    marked(page, "cast").first.click()
    return "cast"


def _step(page):
    marked(page, "step").first.click()
    return "step"


def _enemy(page):
    """The side at the head of the board."""
    return page.locator(".sg-camp").first.get_attribute("data-side")


def _tiles(locator):
    return locator.evaluate_all("tiles => tiles.map(tile => tile.dataset.tile.split(',').map(Number))")


_MOVES = {"draft": _pick, "activate": _choose_a_hero, "turn": _take_the_turn, "aim": _aim, "step": _step}
