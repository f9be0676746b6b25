"""The replay viewer, opened from disk."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tactics
from tests.application.debugging.stage import DUEL, HOSTILE, first_with, golden, saved
from tests.application.logs.handling import ATTACK, edited, jsonl, play_duel
from tests.helpers import rechained
from tests.web.accessibility import assert_accessible
from tests.web.controls import SIZES, expect_no_sideways_scrolling, named, size_id
from tests.web.viewer_page import drawn, scrub


def press(page, name):
    page.locator(".viewer-controls").get_by_role("button", name=name, exact=True).click()


def board(page):
    return page.locator(".stage").inner_html()


@pytest.mark.parametrize(
    ("log", "fact", "amount", "workings"),
    [
        ("sigil-skirmish.jsonl", "damaged", "amount", ["damage: "]),
        ("versus.jsonl.gz", "hit", "damage", ["(atk) x", "(damage roll)", "hit: ", " of 100, below "]),
        ("climb.jsonl.gz", "hit", "damage", ["(atk)", "(damage roll)", "hit: ", " of 100, below "]),
    ],
)
def test_a_whole_match_can_be_scrubbed_and_played(viewer, log, fact, amount, workings):
    lines = golden(log)
    page, last = viewer("replay", saved(lines)), lines[-2]["n"]
    expect(page.locator("header.bar")).to_contain_text("verified")
    line, told = first_with(lines, fact)
    scrub(page, line["n"] - 1)
    before = board(page)
    press(page, "Next")
    drawn(page, line["n"])
    assert board(page) != before
    for words in (f" {told[amount]} ", *workings):
        expect(page.locator("aside.viewer-side > [aria-live]")).to_contain_text(words, use_inner_text=True)

    assert_accessible(page)

    kinds = {each["action"]["do"]: each["n"] for each in lines if "action" in each}
    for n in [*sorted(kinds.values(), reverse=True), 0, last - 2]:  # every screen, and backwards
        scrub(page, n)
    press(page, "Play")
    drawn(page, last)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    page.wait_for_url(f"**#{last}")
    page.reload()
    drawn(page, last)


def test_it_follows_the_address_and_the_keys(viewer):
    page = viewer("replay", saved(lines := golden("sigil-skirmish.jsonl")))
    drawn(page, 0)
    page.evaluate("location.hash = 30")
    drawn(page, 30)
    for key, n in ("l", 31), ("L", 32), ("ArrowLeft", 31), ("End", lines[-2]["n"]), ("Home", 0):
        page.keyboard.press(key)
        drawn(page, n)
    scrub(page, 30)
    page.keyboard.press("ArrowRight")  # on the timeline, which would take a step of its own
    drawn(page, 31)
    page.locator(".stage [tabindex='0']").first.focus()
    page.keyboard.press("ArrowRight")  # the board's own
    page.keyboard.press("J")
    drawn(page, 30)
    page.keyboard.press("S")
    expect(page.get_by_role("complementary", name="The story")).to_be_hidden()


def test_it_names_players_and_steps_in_words(viewer):
    match = tactics.new("sigil", names={"a": "Ada", "b": "Bea"})
    match.act("a", {"do": "pick", "hero": "Knight"})
    page = viewer("replay", saved(match.log()))
    scrub(page, 3)
    expect(page.locator(".viewer-heading bdi")).to_have_text(["Ada", "Bea"])
    expect(page.locator(".viewer-side h2")).to_have_text("Ada: Pick Step 3")
    expect(page.get_by_role("button", name="Step 2", exact=True)).to_be_visible()
    expect(page.locator("body")).not_to_contain_text(re.compile(r"n=\d|\([ab]\)"), use_inner_text=True)


def test_the_story_lights_units_and_opens_cards(viewer):
    lines = golden("sigil-skirmish.jsonl")
    line = next(each for each in lines if each.get("action", {}).get("do") == "cast")
    page, card = viewer("replay", saved(lines)), line["action"]["card"]
    scrub(page, line["n"])
    paragraph, unlit = page.locator(".viewer-side > [aria-live] .story-text"), board(page)
    paragraph.hover()
    assert board(page) != unlit
    page.locator("header.bar").hover()
    assert board(page) == unlit
    paragraph.get_by_role("button", name=card).first.click()
    expect(page.get_by_role("dialog")).to_contain_text(card)


@pytest.mark.parametrize("size", SIZES, ids=size_id)
def test_the_board_has_most_of_the_window(viewer, size):
    page = viewer("replay", saved(play_duel().log()))
    page.set_viewport_size(size)
    page.reload()
    drawn(page, 0)
    stage = page.locator(".stage").bounding_box()
    assert stage["width"] * stage["height"] > 0.6 * size["width"] * size["height"]
    expect(page.get_by_role("button", name="Next")).to_be_in_viewport(ratio=1)


def test_each_seat_sees_only_its_own_part(viewer):
    lines = golden("versus.jsonl.gz")
    line, _ = first_with(lines, "walked")  # the first move, far beyond the other side's sight
    other = "Red" if line["seat"] == "blue" else "Blue"
    page, boards = viewer("replay", saved(lines)), set()
    scrub(page, line["n"])
    for seat, words in (("Watcher", "walks"), (other, "saw nothing"), (line["seat"].title(), "walks")):
        press(page, seat)
        drawn(page, line["n"])
        expect(page.locator("aside.viewer-side > [aria-live]")).to_contain_text(words)
        boards.add(board(page))
    assert len(boards) == 3
    page.set_viewport_size({"width": 390, "height": 800})
    page.screenshot(full_page=True)  # which resizes the map on its way
    expect_no_sideways_scrolling(page)
    for viewpoint in "Watcher", "Blue", "Red":
        expect(named(page.get_by_label("Whose eyes"), viewpoint)).to_be_in_viewport(ratio=0.99)


def test_a_seat_log_holds_only_that_seat(viewer):
    fight = {
        "game": "sigil",
        "map": ". . b1 . . \n . . . . . \n . . a1 . . \n . . . . .",
        "units": {"a1": {"hero": "Knight"}, "b1": {"hero": "Ranger"}},
        "hands": {"a": ["Cleave"], "b": ["Longbow"]},
    }
    match = tactics.new("sigil", scenario=fight)
    page = viewer("replay", saved(match.log("a")))
    expect(page.locator("header.bar")).to_contain_text("only what Player A was told")
    expect(page.get_by_role("group", name="Whose eyes").get_by_role("button")).to_have_count(0)
    scrub(page, 2)
    expect(page.locator(".stage")).to_contain_text("Cleave")
    data = re.search(r'id="replay">(.*?)</script>', Path("viewer-0.html").read_text("utf-8"))[1]
    held = json.dumps(json.loads(data) | {"answers": None})  # which word every card of the game
    assert ("Cleave" in held, "Longbow" in held, match.log()[0]["secret"] in held) == (True, False, False)


@pytest.mark.parametrize(("forge", "verdict"), [(rechained, "diverged"), (list, "tampered")])
def test_a_bad_log_opens_at_its_first_bad_line_with_both_sides(viewer, forge, verdict):
    lines = forge(edited(play_duel().log(), (ATTACK, "facts", 1, "amount"), 7))
    page = viewer("replay", saved(lines), status=1)
    drawn(page, ATTACK)
    expect(page.locator("header.bar")).to_contain_text(verdict)
    for side, amount in ("Recorded", 7), ("Recomputed", 2):
        marked = page.get_by_role("group", name=side).locator("mark")
        expect(marked).to_have_text([f"amount: {amount}"])
    expect(page.locator("aside.viewer-side")).to_contain_text("2 (atk) x 1 (front arc)")
    assert_accessible(page)
    press(page, "Back")
    expect(page.locator(".viewer-fault")).to_have_count(0)


@pytest.mark.parametrize(
    ("cut", "status", "words"),
    [(lambda log: log[:-300], 1, "cut short"), (lambda log: b"Hi", 2, "not a match log")],
)
def test_a_broken_file_still_gives_its_verdict(viewer, cut, status, words):
    Path("match.jsonl").write_bytes(cut(jsonl(play_duel().log())))
    expect(viewer("replay", "match.jsonl", status=status).locator(".viewer-fault")).to_contain_text(words)


def test_an_audits_findings_are_on_the_timeline(viewer):
    receipt = saved(play_duel().log("b"), "b.jsonl")
    rewritten = play_duel(finish=False)
    rewritten.act("a", {"do": "concede"}, ms=4000)  # where b's receipt says that b did
    page = viewer("audit", saved(rewritten.log()), receipt, status=1)
    expect(page.locator("header.bar")).to_contain_text("failed")
    expect(page.locator(".viewer-findings details[open]").first).to_contain_text("b.jsonl")
    assert_accessible(page)
    page.locator(".viewer-mark.bad").first.click()
    drawn(page, ATTACK + 1)


@pytest.mark.parametrize("names", [HOSTILE[:2], HOSTILE[2:]])
def test_hostile_names_stay_text(viewer, names):
    match = tactics.new("sigil", names=dict(zip("ab", names, strict=True)))
    page = viewer("replay", saved(match.log()))
    for name in names:
        expect(page.locator("header.bar")).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)


def test_a_hostile_bad_line_stays_text(viewer):
    text = f"<!--<script>{HOSTILE[0]}"
    lines = edited(tactics.new("climb", scenario=DUEL).log(), (2, "facts", 1, "how"), text)
    page = viewer("replay", saved(rechained(lines)), status=1)
    expect(page.get_by_role("group", name="Recorded")).to_contain_text(text)
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "folders"),
    [("sigil", {"sigil"}), ("versus", {"versus", "battle"}), ("climb", {"climb", "battle"})],
)
def test_the_file_holds_only_its_own_games_board(cli, game, folders):
    cli("replay", saved(tactics.new(game).log()), "--html", "viewer.html")
    held = re.findall(r'"web/(?:games/)?([\w-]+)/', Path("viewer.html").read_text("utf-8"))
    assert set(held) == {"shared", "viewer", "generic-board", *folders}


def test_the_policy_runs_no_other_script_and_loads_no_other_style(viewer):
    page = viewer("replay", saved(play_duel().log()))
    drawn(page, 0)
    blocked = page.evaluate("""() => new Promise((done) => {
        const blocked = [];
        addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
            if (blocked.push(effectiveDirective) === 3) done(blocked.sort());
        });
        document.body.append(document.createRange().createContextualFragment(`<script>0</script>
            <script src="data:text/javascript,0"></script><link rel="stylesheet" href="data:text/css,">`));
        setTimeout(done, 10000, blocked);
    })""")
    assert blocked == ["script-src-elem", "script-src-elem", "style-src-elem"]
    page.errors[:] = [error for error in page.errors if "Content Security Policy" not in error]
