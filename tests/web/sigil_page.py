"""Plays Sigil as a person would: by reading the page and clicking on it."""

from collections import Counter

from playwright.sync_api import expect

from tests.web.accessibility import assert_accessible
from tests.web.controls import expect_no_sideways_scrolling, named
from tests.web.navigation import lobby

_READY = '.sigil[aria-busy="false"]:not([data-phase="wait"])'
_LOOK = """board => {
    const tiles = selector => [...board.querySelectorAll(`.sg-tile${selector}`)]
        .map(tile => tile.dataset.tile.split(",").map(Number));
    const cards = selector => [...board.querySelectorAll(selector)].map(card => card.dataset.card);
    const far = board.querySelector(".sg-summary:last-child")?.dataset.side;
    return {
        phase: board.dataset.phase,
        move: tiles('[data-mark="move"]'),
        attack: tiles('[data-mark="attack"]'),
        enemies: tiles(`[data-holds^="${far}"]`),
        cards: cards(".sg-card.sg-open"),
        blows: cards('.sg-card.sg-open:has([data-kind^="dmg"], [data-kind="dash-attack"])'),
        acted: board.querySelector(".sg-controls .primary") !== null,
    };
}"""
# In one call, since a whole match asks dozens of times.
_AGREE = """async () => {
    const question = document.querySelector("dialog[open]");
    question?.querySelector(".primary").click();
    if (question) await new Promise((closed) => question.addEventListener("close", closed));
}"""


def phase(page):
    """Waits until the page wants a click, or the match is over."""
    return page.locator(_READY).get_attribute("data-phase")


def tile(page, row, column):
    return page.locator(f'.sg-tile[data-tile="{row},{column}"]')


def unit(page, name):
    """The tile that a unit stands on."""
    return page.locator(f'.sg-tile[data-holds="{name}"]')


def card(page, name):
    return page.locator(f'.sg-card[data-card="{name}"]').first


def marked(page, kind):
    """The tiles on which a click would `activate`, `move`, `attack`, `cast` or `step`."""
    return page.locator(f'.sg-tile[data-mark="{kind}"]')


def control(page, label):
    return page.locator(".sigil").get_by_role("button", name=label, exact=True)


def press(page, label):
    """Agrees, if the page asks whether to end the turn of a hero that has not acted."""
    control(page, label).click()
    if label == "End turn":
        page.evaluate(_AGREE)


def read_and_close(page, title, words):
    dialog = page.get_by_role("dialog", name=title)
    expect(dialog).to_contain_text(words)
    assert_accessible(page)
    expect_no_sideways_scrolling(page)
    named(dialog, "Close").click()


def begin_campaign(page, site):
    lobby(page, site, "sigil").evaluate("localStorage.removeItem('tactics.campaign')")
    for label in "Open the campaign", "Begin the campaign":
        named(page, label).click()
    expect(page.get_by_text("0 of 6 won")).to_be_visible()


def draft(page):
    while phase(page) == "draft":
        page.locator(".sg-hero.sg-open").first.click()


def play_match(page):
    """Plays the page's seat to the end, against a side that plays by itself.

    It fights until it has moved, attacked and cast. Then it stands its ground, which takes far fewer clicks.
    Counts its clicks as `pick`, `activate`, `move`, `attack`, `aim`, `cast`, `step` and `end_turn`.
    """
    done = Counter()
    while (seen := page.locator(_READY).evaluate(_LOOK))["phase"] != "over":
        kind, target = _next_click(page, seen, done)
        target.click(force=True)  # the board is at rest, so there is no need to watch it for two frames
        if kind == "end_turn":
            page.evaluate(_AGREE)
        done[kind] += 1
    return done


def _next_click(page, seen, done):
    if seen["phase"] == "draft":
        return "pick", page.locator(".sg-hero.sg-open").first
    if seen["phase"] != "turn":
        kind = "cast" if seen["phase"] == "aim" else seen["phase"]
        return kind, marked(page, kind).first

    def gap(to):
        return min(abs(to[0] - row) + abs(to[1] - column) for row, column in seen["enemies"])

    open_to_it = {}
    if cards := seen["blows"] or (not done["aim"] and seen["cards"]):
        open_to_it["aim"] = card(page, cards[0])
    if seen["attack"]:
        open_to_it["attack"] = tile(page, *seen["attack"][0])
    if seen["move"] and not (seen["acted"] and done["move"]):
        open_to_it["move"] = tile(page, *min(seen["move"], key=gap))
    if not open_to_it or (done["move"] and done["attack"] and done["cast"]):
        return "end_turn", control(page, "End turn")
    # Whatever it has yet to try goes first, so that even a short match uses everything.
    return min(open_to_it.items(), key=lambda option: done[option[0]] > 0)
