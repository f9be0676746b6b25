import pytest

from tests.domain.sigil.rules.openings import PICKS, RANGED, drafted, idle, offered
from tests.helpers import refused
from tests.rulebook import rule


@rule("SIG-014")
def test_the_order_of_picks():
    """The sides draft a skirmish's heroes one at a time. A has the first pick, then they take two each in
    turn, beginning with B, until B makes the tenth and last."""
    board = drafted([])
    for side, name in zip("abbaabbaab", PICKS, strict=True):
        team = board.position[side]["team"]
        assert board.match.to_act == [side]
        board.do("pick", seat=side, hero=name)
        assert board.position[side]["team"] == [*team, name]
    with refused("draft_over"):
        board.do("pick", hero="Warlock")


@rule("SIG-015")
@pytest.mark.parametrize(
    ("picks", "roster", "seat", "name", "code"),
    [
        ([], 11, "b", "Knight", "not_your_go"),
        (["Knight", "Mage"], 11, "a", "Druid", "not_your_go"),
        ([], 9, "a", "Sentinel", "not_in_roster"),
        ([], 9, "a", "Necromancer", "not_in_roster"),
        ([], 11, "a", "Bard", "unknown_hero"),
        (["Knight", "Mage"], 11, "b", "Mage", "already_on_team"),
        (PICKS[:5], 11, "b", "Paladin", "already_on_team"),  # though melee heroes may be doubled by now
        (
            ["Knight", "Mage", "Druid", "Paladin", "Assassin", "Sentinel", "Berserker"],
            11,
            "a",
            "Sentinel",
            "role_full",
        ),
        (["Ranger", "Knight", "Paladin", "Mage"], 11, "a", "Druid", "role_full"),
    ],
)
def test_picks_that_are_refused(picks, roster, seat, name, code):
    """A side may pick only when the pick is its own, and only from the match's roster. It can't take a hero
    that it has already, or go beyond three melee heroes or two ranged."""
    board = drafted(picks, roster=roster)
    before = board.position
    with refused(code):
        board.do("pick", seat=seat, hero=name)
    assert board.position == before


@rule("SIG-016")
@pytest.mark.parametrize(("roster", "picks"), [(11, PICKS[:5]), (9, PICKS[:4])])
def test_a_hero_is_doubled_only_when_its_role_runs_out(roster, picks):
    """A side can't pick a hero that its opponent has while the roster still holds an unpicked hero of the
    same role. Once there is none it can, and the two copies are separate units."""
    # `picks` takes every melee hero of the roster. Side b has the Paladin, and side a the Knight.
    with refused("hero_taken"):
        drafted(picks[:-1], roster=roster).do("pick", hero="Paladin")
    board = drafted(picks, roster=roster)
    name = {"a": "Paladin", "b": "Knight"}[board.go]
    board.do("pick", hero=name)
    assert name in board.position["a"]["team"]
    assert name in board.position["b"]["team"]


@rule("SIG-016")
def test_the_other_role_is_not_opened_up():
    board = drafted(PICKS[:7])  # every melee hero is picked, and b has the Ranger
    assert offered(board, "pick", "hero") == RANGED - {"Ranger"}


@rule("SIG-016")
def test_each_copy_is_its_own_unit():
    board = drafted()
    knights = {name[0]: name for name, unit in board.position["units"].items() if unit["hero"] == "Knight"}
    side = board.go
    other = "b" if side == "a" else "a"
    ours, theirs = knights[side], knights[other]
    idle(board, ours)
    board.do("activate", unit=other + ours[1])  # the unit opposite
    board.attack(ours)
    assert board.hp(ours) < board.hp(theirs) == 10
    assert (board[ours]["acted"], board[theirs]["acted"]) == (True, False)
