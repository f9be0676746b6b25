import pytest

from tests.domain.battle.plain_units import brute, counters, holding, post, striker
from tests.domain.battle.stage import MISS, dummy, fight, monster
from tests.rulebook import proves, rule


def archer(**overrides):
    return monster("Spider", **{"atk": 100, "max_hp": 1000} | overrides)


def apart(gap):
    return f"A {'. ' * (gap - 1)}X"


@rule("HIT-030")
def test_a_counter():
    """A unit that is attacked and still stands answers with one Strike at full strength, hit or miss."""
    for rolls in ([], [MISS]):
        board = fight("A X", A=striker(defense=30), X=brute(), rolls=rolls)
        outcome = board.attack("A", "X")
        assert counters(outcome) == [("A", 70)]
        assert outcome.of("hit", "skill")[-1] == "Strike"


@rule("HIT-030")
def test_many_hits_draw_one_counter_after_the_last():
    board = fight("A . X", A=striker("Gunslinger"), X=archer())
    assert board.use("A", "Double Tap", "X").of("hit", "how") == ["skill", "skill", "counter"]


@rule("HIT-030")
def test_each_attacker_is_countered():
    board = fight("A X B", A=striker(), B=striker(), X=brute())
    assert counters(board.attack("A", "X")) + counters(board.attack("B", "X")) == [("A", 100), ("B", 100)]


@rule("HIT-031")
def test_a_duelist():
    """A Duelist never counters. It answers a hit from the next tile with a riposte: a Slash at 60% damage."""
    duelist = striker(level=30, ascension="Duelist")
    outcome = fight("A X", A=duelist, X=brute()).end_turn()
    assert outcome.of("hit", "unit", "how", "damage") == [("A", "skill", 100), ("X", "riposte", 60)]
    assert fight("A X", A=duelist, X=brute(), rolls=[MISS]).end_turn().of("hit") == []


@rule("HIT-032")
def test_a_heros_counter():
    """In the monsters' turn, a hero counters just as a monster does."""
    board = fight("A X", A=striker(), X=dummy(defense=10))
    assert counters(board.end_turn()) == [("X", 90)]


@rule("HIT-033")
def test_the_fallen():
    """An attack that fells its target draws no counter."""
    board = fight("A X Y", A=striker(), X=brute(hp=100), Y=dummy())
    assert board.attack("A", "X").of("hit", "unit") == ["X"]


@rule("HIT-034")
def test_out_of_reach():
    """A unit that fights in melee counters only an attacker on the next tile."""
    board = fight("A . X", A=striker("Ranger"), X=monster("Goblin", max_hp=1000))
    assert board.forecast("A", "Shot", "X")["no_counter"] == "out_of_range"
    assert board.use("A", "Shot", "X").of("hit", "unit") == ["X"]
    outcome = fight("A . X", A=striker(), X=brute(skills=["Shot"])).end_turn()
    assert outcome.of("hit", "unit") == ["A"]


@rule("HIT-034")
def test_a_shove_can_put_the_attacker_out_of_reach():
    board = fight("A X . .", A=striker(skills=["Shoulder Check"]), X=brute())
    assert board.use("A", "Shoulder Check", "X").of("hit", "unit") == ["X"]


@rule("HIT-035")
@pytest.mark.parametrize(("gap", "answers"), [(1, False), (2, True), (6, True), (7, False)])
def test_counters_at_range(gap, answers):
    """A hero with a bow, gun, staff or wand, or a monster Ranger, Mage or Healer, counters from 2
    to 6 tiles.
    """
    skill = "Strike" if gap == 1 else "Shot"
    for kind in ("Spider", "Ghost", "Slime"):
        shooter = striker("Ranger", powers=["eagle_eye"])
        board = fight(apart(gap), A=shooter, X=monster(kind, atk=100, max_hp=1000))
        assert counters(board.use("A", skill, "X")) == [("A", 100)] * answers
    attacker = brute(skills=[] if gap == 1 else ["Shot"], statuses={"steady_aim": 1})
    outcome = fight(apart(gap), A=striker("Ranger", gear=holding("bow")), X=attacker).end_turn()
    assert outcome.hits() == [("A", 100)]
    assert counters(outcome) == [("X", 100)] * answers


@rule("HIT-036")
@proves(trait=["stun", "frozen", "snare"])
@pytest.mark.parametrize(
    ("status", "reason"), [("stun", "stunned"), ("frozen", "frozen"), ("snare", "rooted")]
)
def test_statuses_that_stop_a_counter(status, reason):
    """Stun, frozen, snare and cloak each stop a counter, even when they came during the attack itself."""
    board = fight("A X", A=striker(), X=brute(statuses={status: 1}))
    assert board.forecast("A", "Strike", "X")["no_counter"] == reason
    assert board.attack("A", "X").of("hit", "unit") == ["X"]


@rule("HIT-036")
@pytest.mark.parametrize(("powers", "countered"), [([], [("X", 100)]), (["shadowstep"], [])])
def test_a_cloak_stops_the_counter(powers, countered):
    # Nobody can pick a cloaked unit, so it must vanish mid-attack: its riposte's ricochet kills Y.
    assassin = striker("Assassin", powers=["ricochet", *powers], statuses={"riposte_stance": 2})
    outcome = fight("A X Y", A=assassin, X=brute(), Y=dummy(hp=1)).end_turn()
    assert outcome.of("died", "unit") == ["Y"]
    assert counters(outcome) == countered


@rule("HIT-036")
def test_a_fresh_stun_stops_the_counter():
    assert fight("A X", A=striker("Tank"), X=brute()).use("A", "Shield Bash", "X").of("hit", "unit") == ["X"]


@rule("HIT-036")
@proves(trait=["shock", "lock"])
@pytest.mark.parametrize("status", ["shock", "lock", "silence"])
def test_statuses_that_leave_the_counter(status):
    board = fight("A X", A=striker(), X=brute(statuses={status: 1}))
    assert counters(board.attack("A", "X")) == [("A", 100)]


@rule("HIT-037")
@pytest.mark.parametrize(
    ("name", "skill", "picks", "reason"),
    [
        ("Warrior", "Whirlwind", ["X"], "area_attack"),
        ("Assassin", "Twin Fangs", ["X"], "area_attack"),
        ("Warrior", "Power Strike", ["X"], "ultimate"),
        ("Healer", "Heal Ally", ["B"], "not_an_attack"),
        ("Tank", "Ironhide", [], "not_an_attack"),
    ],
)
def test_skills_that_draw_no_counter(name, skill, picks, reason):
    """No counter follows an ultimate, an attack with an area or several targets, or a skill that is
    no attack.
    """
    attacker = striker(name) if reason == "ultimate" else striker(name, skills=[skill])
    board = fight("B A X", A=attacker, B=post(hp=1), X=brute())
    assert board.forecast("A", skill, *picks)["no_counter"] == reason
    board.use("A", skill, *picks)
    assert board.hp("A") == 1000


@rule("HIT-037")
def test_a_piercing_shot_draws_no_counter():
    board = fight("A . X", A=striker("Ranger", skills=["Piercing Shot"]), X=archer())
    assert board.use("A", "Piercing Shot", "X").of("hit", "unit") == ["X"]


@rule("HIT-038")
@pytest.mark.parametrize("statuses", [{}, {"riposte_stance": 2}, {"dragon_scales": 2}])
def test_the_exchange_ends(statuses):
    """A counter ends the exchange: it draws no counter, riposte or thrown-back damage of its own."""
    board = fight("A X", A=striker(statuses=statuses), X=brute())
    assert board.attack("A", "X").of("hit", "unit", "how") == [("X", "skill"), ("A", "counter")]
