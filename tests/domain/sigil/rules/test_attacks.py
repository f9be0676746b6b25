import pytest

from tests.domain.sigil.rules.openings import TILES, offered, placed
from tests.domain.sigil.stage import hero, stage
from tests.helpers import refused
from tests.rulebook import rule

DUEL = placed(a1=(2, 2), b1=(1, 2))
# For b1 in `DUEL`, whose attacker stands to its south.
FACING = {"front": "south", "side": "east", "rear": "north"}


def damage(attacker, arc, *, drawing=DUEL, card=None, **options):
    defender = hero("Paladin", max_hp=99, facing=FACING[arc])
    board = stage(drawing, a1=attacker, b1=defender, hand=[card] if card else [], options=options)
    board.cast(card, "b1") if card else board.attack("b1")
    return 99 - board.hp("b1")


@rule("SIG-034")
def test_the_direction_of_every_tile():
    """One tile lies east or west of another only if they are more columns apart than rows. In every other
    case, a perfect diagonal included, it lies north or south."""
    ways = """
        west  north north north east
        west  west  .     east  east
        west  south south south east
        south south south south south
    """
    for tile, way in zip(TILES, ways.split(), strict=True):
        if way != ".":
            board = stage(placed(a1=(1, 2), b1=tile), a1=hero("Paladin", range=4))
            assert board.attack("b1").of("attacked", "facing") == [way], tile


@rule("SIG-035")
@pytest.mark.parametrize(
    ("name", "targets"), [("Paladin", {"b1"}), ("Druid", {"b1", "b2"}), ("Warlock", {"b1", "b2", "b3"})]
)
def test_a_basic_attack(name, targets):
    """For its action a unit can attack a single enemy within its Range, even past other units. The attack
    always lands, and there is no counter-attack."""
    drawing = placed(a1=(2, 0), b1=(2, 1), b2=(2, 2), b3=(2, 3), b4=(2, 4))
    for target in targets:
        board = stage(drawing, a1=name, b4="Mage")
        assert offered(board, "attack", "target") == targets
        assert board.attack(target).of("damaged", "unit", "by") == [(target, "a1")]
        assert board.hp(target) < board[target]["max_hp"]
        assert board.hp("a1") == board["a1"]["max_hp"]
        assert (board.turn["action_spent"], board.turn["move_spent"]) == (True, False)


@rule("SIG-035")
def test_allies_are_neither_targets_nor_cover():
    board = stage(placed(a1=(2, 2), a2=(1, 2), b1=(0, 2)), a1="Scout")
    for ally in ("a1", "a2"):
        with refused("bad_target"):
            board.attack(ally)
    assert board.attack("b1").of("damaged", "unit", "amount") == [("b1", 1)]


@rule("SIG-035")
def test_an_attack_rolls_no_dice():
    board = stage(DUEL, scenario={"rolls": []})  # any roll would fail
    assert board.attack("b1").of("damaged", "amount") == [1]


@rule("SIG-036")
@pytest.mark.parametrize(
    ("attacker", "arcs"),
    [  # against a defender on (1,2) that faces north, south, east and west
        ((0, 2), "front rear side side"),
        ((2, 2), "rear front side side"),
        ((1, 3), "side side front rear"),
        ((1, 1), "side side rear front"),
        ((0, 3), "front rear side side"),
        ((2, 1), "rear front side side"),
        ((2, 4), "side side front rear"),
    ],
)
def test_the_arc_of_an_attack(attacker, arcs):
    """An attack's arc depends on the direction in which the attacker lies, seen from the defender: front if
    the defender is looking that way, rear if it has its back to it, and side in the other two cases."""
    for facing, arc in zip(["north", "south", "east", "west"], arcs.split(), strict=True):
        drawing = placed(a1=attacker, b1=(1, 2))
        board = stage(drawing, a1="Warlock", b1=hero("Paladin", facing=facing))
        assert board.attack("b1").of("attacked", "arc") == [arc], facing


@rule("SIG-037")
@pytest.mark.parametrize(
    ("name", "damages"),
    [
        ("Paladin", [20, 30, 40]),
        ("Berserker", [20, 30, 40]),
        ("Scout", [20, 30, 40]),
        ("Assassin", [20, 40, 50]),
    ],
)
def test_the_arc_multipliers(name, damages):
    """Attacks do normal damage to the front, half as much again to the side and double to the rear. The
    Assassin's do double to the side and two and a half times to the rear."""
    assert [damage(hero(name, atk=20), arc) for arc in ("front", "side", "rear")] == damages


@rule("SIG-037")
def test_a_defending_assassin_is_hit_like_anybody():
    board = stage(DUEL, a1=hero("Paladin", atk=2), b1=hero("Assassin", facing="east"))
    assert board.attack("b1").of("damaged", "amount") == [3]


@rule("SIG-038")
@pytest.mark.parametrize(
    ("name", "atk", "high", "arc", "card", "due"),
    [
        ("Paladin", 1, False, "side", None, 2),  # 1.5
        ("Paladin", 3, False, "side", None, 5),  # 4.5, which rounding to even would make 4
        ("Assassin", 1, False, "rear", None, 3),  # 2.5
        ("Paladin", 1, True, "rear", None, 4),  # (1 + 1) * 2
        ("Paladin", 2, True, "side", None, 5),  # (2 + 1) * 1.5
        ("Paladin", 1, False, "rear", "Thorns", 4),  # 1 * 2 + 2
        ("Assassin", 2, True, "rear", "Eldritch Blast", 11),  # (2 + 1) * 2.5 + 3
    ],
)
def test_the_damage_of_an_attack(name, atk, high, arc, card, due):
    """To work out an attack's damage, add any high-ground bonus to ATK, multiply for the arc and round to the
    nearest whole number, taking a half upwards. If a card makes the attack, its bonus is added last."""
    options = {"card_damage": "attack", "high_ground": [[2, 2]] if high else []}
    assert damage(hero(name, atk=atk), arc, card=card, **options) == due


@rule("SIG-039")
@pytest.mark.parametrize(
    ("target", "way"),
    [((0, 2), "north"), ((2, 2), "south"), ((1, 4), "east"), ((1, 1), "west"), ((2, 3), "south")],
)
@pytest.mark.parametrize("facing", ["north", "east"])
def test_only_the_attacker_turns(target, way, facing):
    """Attacking turns a unit towards its target. Being damaged, by whatever means, leaves a unit facing as it
    was."""
    drawing = placed(a1=(1, 2), b1=target)
    board = stage(drawing, a1=hero("Druid", facing=facing), b1=hero("Paladin", facing=facing))
    board.attack("b1")
    assert (board["a1"]["facing"], board["b1"]["facing"]) == (way, facing)


@rule("SIG-039")
@pytest.mark.parametrize(
    ("card", "causes"), [("Cleave", {"hit", "splash", "strike"}), ("Greatsword", {"hit", "impact"})]
)
def test_no_other_damage_turns_a_unit(card, causes):
    turned = hero("Paladin", facing="west")
    board = stage(placed(a1=(2, 2), b1=(1, 2), b2=(0, 2)), a1="Knight", b1=turned, b2=turned, hand=[card])
    assert set(board.cast(card, "b1").of("damaged", "cause")) == causes
    assert board["b1"]["facing"] == board["b2"]["facing"] == "west"


@rule("SIG-040")
@pytest.mark.parametrize("hp", [2, 1])
def test_a_unit_dies_for_good(hp):
    """Damage that takes all of a unit's HP, or more, kills it on the spot, before anything else in the effect
    happens. Its tile is free from then on, and nothing brings it back."""
    board = stage(placed(a1=(2, 2), b1=(1, 2), b2=(0, 0)), a1="Berserker", b1=hero("Paladin", hp=hp))
    assert board.attack("b1").of("died", "unit") == ["b1"]
    board.move(1, 2)
    board.do("activate", unit="b2")
    board.do("end_turn")
    assert (board.position["round"], board.tile("b1"), board.hp("b1")) == (2, None, 0)
    assert offered(board, "activate", "unit") == {"b2"}


@rule("SIG-040")
def test_one_hp_is_enough_to_live():
    board = stage(DUEL, a1="Berserker", b1=hero("Paladin", hp=3))
    assert board.attack("b1").of("died") == []
    assert board.tile("b1") == (1, 2)


@rule("SIG-040")
def test_death_comes_before_the_rest_of_the_effect():
    drawing = placed(a1=(2, 2), b1=(1, 2), b2=(1, 3), b3=(2, 1))
    facts = stage(drawing, a1="Knight", b1=hero("Paladin", hp=2), hand=["Cleave"]).cast("Cleave", "b1")
    # The Knight's assist strikes the weakest enemy beside him, and b1 is no longer one.
    assert [(fact["fact"], fact["unit"]) for fact in facts if fact["fact"] in ("damaged", "died")] == [
        ("damaged", "b1"),
        ("died", "b1"),
        ("damaged", "b2"),
        ("damaged", "b3"),
    ]


@rule("SIG-041")
@pytest.mark.parametrize(
    ("name", "card", "aim"),
    [
        ("Scout", "Mend", "a1"),
        ("Scout", "Sigil of Sanctuary", "a1"),
        ("Scout", "Living Wood", None),
        ("Scout", "Drain Soul", "b1"),
        ("Paladin", "Divine Wrath", "b1"),  # a healing assist
        ("Necromancer", "Reaper's Scythe", "b1"),  # a draining assist
        ("Warlock", "Dagger", "b2"),  # Soul Drain
        ("Berserker", "Bloodthirster", "b1"),  # Bloodthirst, twice
        ("Paladin", "Mend", "a1"),  # and then Guardian
        ("Druid", "Holy Word", "a1"),  # and then Symbiosis
    ],
)
def test_healing_stops_at_max_hp(name, card, aim):
    """No kind of healing can lift a unit above its max HP, or do anything for one that has died."""
    board = stage(
        placed(a1=(2, 2), b1=(1, 2), b2=(0, 2)),
        a1=hero(name, hp=5, max_hp=6),
        b1=hero("Knight", max_hp=99),
        b2=hero("Scout", hp=1) if aim == "b2" else "Paladin",
        hand=[card],
    )
    board.cast(card, aim)
    assert board.hp("a1") == 6


@rule("SIG-041")
def test_the_dead_are_not_healed():
    # The Druid is passed over by the card, by Guardian, by her Symbiosis and by her assist.
    board = stage(DUEL, a1=hero("Paladin", hp=1), a2=hero("Druid", hp=0), hand=["Mend", "Living Wood"])
    with refused("unit_dead"):
        board.cast("Mend", "a2")
    assert set(board.cast("Living Wood").of("healed", "unit")) == {"a1"}
    assert (board.hp("a2"), board.tile("a2")) == (0, None)
