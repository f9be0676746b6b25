import pytest

from tests.domain.battle.plain_units import brute, chance, counters, striker
from tests.domain.battle.stage import dummy, fight, warrior
from tests.rulebook import rule


def under(ground):
    return fight(f"A:{ground} X", A=warrior(), X=dummy()).ask("ground", "A")


def shot(ours, theirs):
    """The hit chance and damage of a shot that has 90 and 80 on the flat."""
    board = fight(f"A:{ours} . X:{theirs}", A=striker("Gunslinger"), X=dummy(defense=20))
    return chance(board, "Quick Shot"), board.use("A", "Quick Shot", "X").damage


@rule("HIT-052")
def test_a_forest():
    """For a unit in a forest, the `ground` question names the 15% of damage that it is spared."""
    assert under("f") == {"ground": "forest", "notes": ["Takes 15% less damage here."]}


@rule("HIT-053")
@pytest.mark.parametrize(("letter", "name"), [("t", "fort"), ("T", "throne")])
def test_a_fort(letter, name):
    """For a unit in a fort or on a throne, the `ground` question gives its shelter and its 10% heal
    a turn.
    """
    notes = ["Takes 25% less damage here.", "Heals 10% of max HP each turn."]
    assert under(letter) == {"ground": name, "notes": notes}


@rule("HIT-054")
def test_a_hill():
    """For a unit on a hill, the `ground` question gives its shelter and what the high ground adds."""
    shelter, height = under("h")["notes"]
    assert shelter == "Takes 10% less damage here."
    assert height == "High ground: hits lower ground 10% harder, with 10 more hit chance."


@rule("HIT-055")
@pytest.mark.parametrize(("letter", "name"), [("g", "plains"), ("r", "road"), ("b", "bridge")])
def test_plain_ground(letter, name):
    """On plains, a road or a bridge, the `ground` question names the ground and has no notes."""
    assert under(letter) == {"ground": name, "notes": []}


@rule("HIT-056")
def test_downhill():
    """From a hill, an attack on a unit that is not on one has +10 to hit and x1.1 attack."""
    assert shot("g", "g") == (90, 80)
    assert shot("h", "g") == (100, 90)


@rule("HIT-056")
def test_a_counter_has_the_high_ground_too():
    board = fight("A X:h", A=striker(), X=brute())
    assert board.forecast("A", "Strike", "X")["counter"]["hit_chance"] == 100
    assert counters(board.attack("A", "X")) == [("A", 110)]


@rule("HIT-057")
def test_uphill():
    """An attack from below on a unit on a hill has -10 to hit. Its damage loses only the hill's shelter."""
    assert shot("g", "h") == (80, 72)


@rule("HIT-058")
def test_hill_to_hill():
    """When both units are on hills, height changes neither hit chance nor attack. The shelter still
    counts.
    """
    assert shot("h", "h") == (90, 72)
