"""What a kill pays."""

import pytest

from tests.domain.battle.stage import HIT, MIDDLE, MISS, dummy, fight, hero, warrior
from tests.domain.climb.stage import climb, standing
from tests.rulebook import proves, rule

HUNTER = hero("Gunslinger", level=30, ascension="Bounty Hunter")


def paying(drawing, rolls=(), **units):
    return fight(drawing, rolls=rolls, scenario={"spoils": True, "floor": 1}, spare=dummy(), **units)


def gold(board):
    return board.match.view()["position"]["gold"]


@rule("LOOT-015")
@pytest.mark.parametrize(
    ("level", "size", "paid"),
    [
        (1, "normal", 3),
        (4, "normal", 4),
        (10, "normal", 8),
        (50, "normal", 32),
        (1, "elite", 8),  # 7.8: rounded last
        (10, "elite", 24),
        (1, "boss", 21),
        (12, "boss", 74),
    ],
)
def test_a_kill_pays_by_level_and_size(level, size, paid):
    """A slain monster is worth 2 gold and 0.6 a level. An elite is worth 3 times that, and a boss 8."""
    board = paying("a m . spare", a=warrior(), m=dummy(hp=1, level=level, size=size))
    assert board.attack("a", "m").of("earned", "gold") == [paid]
    assert gold(board) == paid


@rule("LOOT-015")
def test_a_wound_pays_nothing():
    board = paying("a m . spare", a=warrior(), m=dummy())
    assert board.attack("a", "m").hits()
    assert gold(board) == 0


@rule("LOOT-015")
def test_a_pet_s_kill_pays():
    pet = {"monster": "Wolf", "role": "pet", "owner": "a"}
    board = paying("a p m . spare", a=hero("Ranger"), p=pet, m=dummy(hp=1, level=10))
    assert board.attack("p", "m").of("earned", "gold") == [8]


@rule("LOOT-015")
def test_a_death_by_poison_pays_nothing():
    board = paying("a . m . spare", a=warrior(), m=dummy(hp=1, size="elite", statuses={"poison": 3}))
    facts = board.end_turn()
    assert facts.of("died", "unit") == ["m"]
    assert (gold(board), facts.of("found")) == (0, [])


@rule("LOOT-015")
def test_monsters_that_flee_pay_nothing():
    board = fight("a . . m", scenario={"spoils": True, "throne": [1, 0]}, a=warrior(), m=dummy(size="elite"))
    facts = board.move("a", 1, 0)
    assert facts.of("fled", "unit") == ["m"]
    assert (gold(board), facts.of("found")) == (0, [])


@rule("LOOT-015")
def test_a_hero_s_death_pays_nothing():
    board = paying("a m . spare . . b", a=warrior(hp=1), b=hero("Tank"), m=dummy(atk=99))
    assert board.end_turn().of("died", "unit") == ["a"]
    assert gold(board) == 0


@rule("LOOT-015")
@pytest.mark.parametrize(("level", "first", "again"), [(10, 8, 4), (5, 5, 3), (1, 3, 1)])
def test_a_cleared_floor_pays_half_before_rounding(level, first, again):
    run = climb()

    def win():
        run.start()
        with run.edited() as position:
            standing(position, "monster")[0]["level"] = level
        return run.win().of("earned", "gold")

    assert win() == [first]
    run.travel(1)
    assert win() == [again]
    assert (run.gold, run.run["summary"]["gold"]) == (first + again, again)


@rule("LOOT-015")
@proves(trait="bounty_hunter")
def test_a_bounty_hunter_doubles_its_own_kills_before_rounding():
    board = paying("a m . spare\nb n . .", a=HUNTER, b=warrior(), m=dummy(hp=1), n=dummy(hp=1))
    assert board.attack("a", "m").of("earned", "gold") == [5]  # 2.6 x 2
    assert board.attack("b", "n").of("earned", "gold") == [3]


def wanted(by):
    return dummy(hp=1, statuses={"wanted": {"count": 1, "source": by}})


@rule("LOOT-015")
@proves(ability="Wanted Poster", trait="wanted")
def test_a_bounty_triples_the_rounded_gold_and_adds_an_item_of_at_least_uncommon():
    board = paying("a . m . spare", a=HUNTER, m=dummy(hp=1))
    board.ability("a", "m")
    board.end_turn()
    facts = board.attack("a", "m")
    assert facts.of("earned", "gold") == [15]  # not 2.6 x 2 x 3 = 16
    assert facts.of("found", "rarity") == ["common", "uncommon"]


@rule("LOOT-015")
def test_a_bounty_s_item_comes_even_when_the_monster_drops_none():
    board = paying("a m . spare", rolls=[MISS] * 40, a=HUNTER, m=wanted("a"))
    assert board.attack("a", "m").of("found", "rarity") == ["uncommon"]


@rule("LOOT-015")
def test_a_bounty_is_only_for_the_hunter_who_posted_it():
    board = paying("b m . spare a", rolls=[HIT, MIDDLE], a=HUNTER, b=warrior(), m=wanted("a"))
    facts = board.attack("b", "m")
    assert (facts.of("earned", "gold"), len(facts.of("found"))) == ([3], 1)
