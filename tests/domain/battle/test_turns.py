import pytest

from tests.domain.battle.plain_units import brute, post, striker
from tests.domain.battle.stage import dummy, fight, hero
from tests.helpers import refused
from tests.rulebook import proves, rule


def ticks(status, max_hp):
    """What a monster loses as its turn starts."""
    board = fight("A . X", A=post(), X=dummy(max_hp=max_hp, statuses={status: 2}))
    board.end_turn()
    return max_hp - board.hp("X")


def phase(board):
    return board.match.view()["position"]["phase"]


def field(kind, side, tile, life=2):
    return {"kind": kind, "side": side, "tile": tile, "life": life}


@rule("TRN-013")
@proves(trait="poison")
def test_poison():
    """A poisoned unit starts its turn by losing 7% of its max HP, rounded, or 3 if that is more."""
    assert [ticks("poison", max_hp) for max_hp in (10, 49, 50, 100, 1000)] == [3, 3, 4, 7, 70]


@rule("TRN-014")
@proves(trait=["burn", "bleed"])
def test_burn_and_bleed():
    """A burning or bleeding unit starts its turn by losing 6% of its max HP, and twice that if it
    has both.
    """
    assert [ticks(status, max_hp) for status in ("burn", "bleed") for max_hp in (75, 1000)] == [5, 60] * 2
    board = fight("A . X", A=post(), X=dummy(statuses={"burn": 1, "bleed": 1}))
    board.end_turn()
    assert board.hp("X") == 880


@rule("TRN-015")
def test_dying_of_poison():
    """Poison can take a unit's last HP. It then falls before it can act, and the kill is nobody's."""
    board = fight("A X . Y", A=post(), X=brute(hp=70, statuses={"poison": 1}), Y=dummy())
    outcome = board.end_turn()
    assert outcome.of("died", "unit", "by") == [("X", None)]
    assert "X" not in board
    assert board.hp("A") == 1000


@rule("TRN-016")
@pytest.mark.parametrize(
    ("ground", "hp", "after"), [("t", 50, 61), ("T", 50, 61), ("t", 100, 105), ("f", 50, 50)]
)
def test_forts(ground, hp, after):
    """A unit of either side that starts its turn in a fort or on a throne regains 10% of its max HP."""
    board = fight(f"A:{ground} . X:{ground}", A=post(max_hp=105, hp=hp), X=dummy(max_hp=105, hp=hp))
    board.end_turn()
    assert (board.hp("A"), board.hp("X")) == (after, after)


@rule("TRN-017")
@proves(trait=["stun", "frozen"])
@pytest.mark.parametrize("status", ["stun", "frozen"])
def test_losing_a_turn(status):
    """A unit that starts its turn stunned or frozen can neither move nor act in it."""
    board = fight("A . X", A=post(), X=brute(move=3, statuses={status: 1}))
    assert board.end_turn().hits() == []
    assert board.tile("X") == (2, 0)
    assert board.end_turn().hits() == [("A", 100)]

    board = fight("A . X", A=post(statuses={status: 2}), X=dummy())
    board.end_turn()
    for action in (lambda: board.move("A", 1, 0), lambda: board.use("A", "Fireball", "X")):
        with refused("finished"):
            action()
    board.end_turn()
    assert board.use("A", "Fireball", "X").hits()


@rule("TRN-018")
def test_cooldowns():
    """Each cooldown drops by 1 as its owner's turn starts, but for one of 99, which means once a battle."""
    cooldowns = {"Heal Ally": 1, "Mend Self": 3, "Resurrection": 99}
    healer = hero("Healer", level=24, cooldowns=cooldowns, ability_cooldown=2)
    board = fight("A . X", A=healer, X=dummy(skills=["Savage Claw"], cooldowns={"Savage Claw": 2}))
    board.end_turn()
    assert board["A"]["cooldowns"] == {"Mend Self": 2, "Resurrection": 99}
    assert board["A"]["ability_cooldown"] == 1
    assert board["X"]["cooldowns"] == {"Savage Claw": 1}


@rule("TRN-019")
def test_timed_statuses():
    """A timed status loses 1 whenever its bearer's side ends a turn, the turn it came in too, and
    ends at 0.
    """
    board = fight("A X", A=post("Tank", skills=["Ironhide"]), X=brute(statuses={"rally": 1, "haste": 3}))
    board.use("A", "Ironhide")
    assert board.end_turn().damage == 75  # rally lasts through the monsters' turn
    assert (board.statuses("A"), board.statuses("X")) == ({"guard": 1}, {"haste": 2})
    assert board.end_turn().damage == 100  # guard has ended with the heroes' turn


@rule("TRN-020")
def test_winning():
    """The heroes win at the moment when the last monster leaves the board."""
    board = fight("X A B Y", A=striker(), B=striker(), X=dummy(hp=1), Y=dummy(hp=1))
    board.attack("A", "X")
    assert phase(board) == "battle"
    board.attack("B", "Y")
    assert phase(board) == "won"


@rule("TRN-020")
@pytest.mark.parametrize("statuses", [{"poison": 1}, {}], ids=["poison", "counter"])
def test_winning_in_the_monsters_turn_stops_the_round(statuses):
    board = fight("A X", A=post(statuses={"burn": 1}), X=dummy(hp=1, statuses=statuses))
    assert board.end_turn().of("turn_began", "side") == ["monsters"]
    assert phase(board) == "won"


def test_losing_the_last_hero_stops_the_monsters_though_a_summon_stands():
    pet = {"role": "pet", "owner": "A", "monster": "Goblin"}
    board = fight("X A . P Y", A=post(hp=1), X=brute(), Y=brute(), P=pet)
    assert board.end_turn().of("used_skill", "unit") == ["X"]
    assert phase(board) == "lost"


def test_the_order_of_a_round():
    spirit = {"role": "spirit", "owner": "A", "monster": "Goblin", "max_hp": 1000}
    board = fight("X A Y S", A=post(), Y=dummy(), X=dummy(), S=spirit)
    kinds = ("turn_began", "turn_ended", "used_skill")
    assert [(f["fact"], f.get("side") or f["unit"]) for f in board.end_turn() if f["fact"] in kinds] == [
        ("turn_ended", "player"),
        ("used_skill", "S"),
        ("turn_began", "monsters"),
        ("used_skill", "Y"),
        ("used_skill", "X"),
        ("turn_ended", "monsters"),
        ("turn_began", "player"),
    ]
    assert board.battle["turn"] == 2


def test_a_stunned_companion_misses_its_go():
    spirit = {"role": "spirit", "owner": "A", "monster": "Goblin", "max_hp": 1000}
    board = fight("A . S X", A=post(), X=dummy(size="elite", skills=["Shell Slam"]), S=spirit)
    assert ["S" in board.end_turn().of("used_skill", "unit") for _ in range(3)] == [True, False, True]


def test_the_order_of_a_turns_start():
    statuses = dict.fromkeys(["regen", "poison", "bleed", "burn", "sacred_vow"], 3)
    unit = post(hp=500, statuses=statuses, marks={"aftershock": 5}, bonuses={"regeneration": 2})
    outcome = fight("A:t . X", A=unit, X=dummy()).end_turn()
    assert [(fact["cause"], fact["hp"]) for fact in outcome if "cause" in fact] == [
        *[("aftershock", 495), ("burn", 435), ("bleed", 375), ("poison", 305)],
        *[("ground", 405), ("regeneration", 425), ("regen", 545), ("sacred_vow", 645)],
    ]


def test_no_heal_saves_a_unit_that_a_tick_brought_to_0():
    board = fight("A:t B . X", A=post(hp=70, statuses={"poison": 1, "regen": 3}), B=post(), X=dummy())
    outcome = board.end_turn()
    assert (outcome.of("healed"), outcome.of("died", "unit")) == ([], ["A"])


def test_everybody_ticks_before_anybody_falls():
    sick = {"statuses": {"poison": 1}}
    outcome = fight("A . X Y", A=post(), X=dummy(hp=1, **sick), Y=dummy(**sick)).end_turn()
    assert [(f["fact"], f["unit"]) for f in outcome if f["fact"] in ("hurt", "died")] == [
        ("hurt", "X"),
        ("hurt", "Y"),
        ("died", "X"),
    ]


def test_a_keg_blows_before_defend_clears_and_before_the_ticks():
    gunner = striker("Gunslinger", skills=["Powder Keg"])
    board = fight("A . . X", A=gunner, X=dummy(defending=True, statuses={"poison": 1}))
    board.use("A", "Powder Keg", (3, 0))
    assert [(f["fact"], f["hp"]) for f in board.end_turn() if "hp" in f] == [("hit", 920), ("hurt", 850)]


def test_wyrmbond_claws_before_statuses_run_out():
    rider = striker("Dragon Knight", statuses={"wyrmbond": 1, "rally": 1})
    board = fight("X A Y", A=rider, X=dummy(), Y=dummy(hp=999))
    assert board.end_turn().hits()[0] == ("Y", 113)  # 100 x 0.9 x 1.25


def test_a_static_field_shocks_after_the_countdown_so_the_shock_lasts_a_turn():
    board = fight("A . X", A=post(), X=dummy(), scenario={"fields": [field("static", "monsters", [0, 0])]})
    board.end_turn()
    assert board.statuses("A") == {"shock": 1}


def test_a_field_acts_once_more_as_it_ends():
    fields = [field("swamp", "player", [2, 0], life=1)]
    board = fight("A . X", A=post(), X=dummy(move=3), scenario={"fields": fields})
    outcome = board.end_turn()
    assert outcome.of("status", "status", "count") == [("poison", 2), ("snare", 1)]
    assert (board.tile("X"), board.hp("X"), board.battle["fields"]) == ((2, 0), 930, [])
