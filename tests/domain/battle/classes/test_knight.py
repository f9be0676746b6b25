from functools import partial

import pytest

from tests.domain.battle.classes.trials import (
    FIELD,
    Attack,
    ascended,
    attacks,
    check_attack,
    cooldown,
    fighter,
    furthest_walk,
    lessons,
    reached,
    refusal,
    tiles_offered,
    use_ability,
)
from tests.domain.battle.stage import MISS, duel, dummy, fight
from tests.rulebook import proves, rule

knight = partial(fighter, "Knight")
ally = partial(fighter, "Assassin")


def charged(user, skill, tiles, *, ability=False):
    """The damage after a ride of that many tiles."""
    battle = fight("H" + " ." * tiles + " T", H=user, T=dummy())
    if ability:
        battle.ability("H")
    battle.move("H", tiles, 0)
    return battle.use("H", skill, "T").damage


@attacks(
    Attack("Lance Strike", 90, (1, 1)),
    Attack("Charge", 80, (1, 1)),
    Attack("Grand Charge", 160, (1, 1), 3, ultimate=True),
    Attack("Lance Break", 110, (1, 1), 2, {"break": 2}),
    Attack("Running Thrust", 130, (1, 2), 2),
    Attack("Unhorse", 100, (1, 1), 3, {"snare": 1}),
    Attack("Cavalry Breaker", 240, (1, 1), 5, ultimate=True),
    Attack("Relentless Charge", 110, (1, 1), 3),
    Attack("Crusade", 200, (1, 1), 4, element="light", ultimate=True),
    Attack("Doom Lance", 280, (1, 2), 5, ultimate=True),
    Attack("Lightning Charge", 180, (1, 1), 4, {"shock": 1}, element="lightning", ultimate=True),
)
def test_attacks(attack):
    check_attack("Knight", attack)


def test_the_level_of_each_skill():
    assert lessons("Knight") == {
        **{"Lance Strike": 1, "Charge": 1, "Grand Charge": 1, "Lance Break": 3, "Running Thrust": 6},
        **{"Valor": 9, "Trample": 12, "Shield of Faith": 15, "Unhorse": 18, "Cavalry Breaker": 20},
        **{"Lance Wall": 21, "Rescue": 24, "Relentless Charge": 27},
    }


@proves(trait="charge")
@pytest.mark.parametrize(
    ("skill", "tiles", "damage"),
    [
        *[("Charge", 1, 112), ("Charge", 4, 148), ("Charge", 5, 160), ("Charge", 7, 160)],
        *[("Running Thrust", 5, 240), ("Relentless Charge", 5, 208), ("Lance Strike", 5, 110)],
    ],
)
def test_a_charge_grows_with_the_ride(skill, tiles, damage):
    assert charged(knight(skill), skill, tiles) == damage


@proves(trait="charge")
@pytest.mark.parametrize(
    ("skill", "damage"),
    [
        ("Grand Charge", 288),
        ("Cavalry Breaker", 416),
        ("Crusade", 352),
        ("Lightning Charge", 320),
        ("Doom Lance", 300),
    ],
)
def test_the_ultimates_that_charge(skill, damage):
    assert charged(knight(ultimate=skill), skill, 5) == damage


@proves(skill="Valor")
def test_valor():
    battle = fight("H A . T", H=knight("Valor"), A=ally(), T=dummy())
    battle.use("H", "Valor")
    assert (battle.statuses("H"), battle.statuses("A")) == ({"guard": 2, "rally": 2}, {})
    assert cooldown(battle, "Valor") == 4


@rule("HIT-113")
@proves(skill="Trample")
def test_trample():
    """Trample takes the Knight to an open tile up to 4 away in its row or column, and hits each enemy on the
    way without moving it. An ally or closed ground bars the ride."""
    battle = fight("H T . U . V", H=knight("Trample"), T=dummy(defense=20), U=dummy(), V=dummy())
    assert battle.use("H", "Trample", (4, 0)).of("hit", "unit", "damage") == [("T", 60), ("U", 80)]
    assert [battle.tile(each) for each in "HTU"] == [(4, 0), (1, 0), (3, 0)]
    assert cooldown(battle, "Trample") == 3

    drawing = ". A H T . . . .\n. . w . . . . .\n. . . . . . . ."
    battle = fight(drawing, H=knight("Trample"), A=ally(), T=dummy())
    assert tiles_offered(battle, "Trample") == [(4, 0), (5, 0), (6, 0)]


@rule("HIT-114")
@proves(skill="Shield of Faith")
@pytest.mark.parametrize(("before", "after"), [(0, 200), (150, 200), (250, 250)])
def test_shield_of_faith(before, after):
    """Shield of Faith raises the shield of another ally, up to 3 tiles away, to a fifth of the Knight's own
    max HP."""
    user = knight("Shield of Faith", hp=10)
    battle = fight("H . . A T", H=user, A=ally(max_hp=50, shield=before), T=dummy())
    battle.use("H", "Shield of Faith", "A")
    assert (battle["A"]["shield"], battle["H"]["shield"], cooldown(battle, "Shield of Faith")) == (
        after,
        0,
        3,
    )
    assert reached(user, "Shield of Faith", ally()) == [1, 2, 3]


@rule("HIT-115")
@proves(skill="Unhorse")
@pytest.mark.parametrize(
    ("drawing", "rolls", "x", "statuses"),
    [("H T . .", [], 2, {"snare": 1}), ("H T w .", [], 1, {"snare": 1}), ("H T . .", [MISS], 1, {})],
)
def test_unhorse(drawing, rolls, x, statuses):
    """An enemy hit by Unhorse is snared for a turn, and pushed back a tile if that tile is open."""
    battle = fight(drawing, H=knight("Unhorse"), T=dummy(), rolls=rolls)
    battle.use("H", "Unhorse", "T")
    assert (battle.tile("T"), battle.statuses("T")) == ((x, 0), statuses)


@rule("HIT-116")
@proves(skill="Lance Wall", trait="lance_wall")
def test_lance_wall():
    """During Lance Wall, each enemy whose walk ends beside the Knight is hit before it can act. One that was
    there already, or stops further off, is not."""
    foes = {"T": dummy(move=1, defense=20), "U": dummy(move=1, hp=1), "S": dummy(), "F": dummy(move=1)}
    battle = fight("T . H . U\n. . S . .\n. . . . .\n. . F . .", H=knight("Lance Wall"), **foes)
    battle.use("H", "Lance Wall")
    assert (battle.statuses("H"), cooldown(battle, "Lance Wall")) == ({"lance_wall": 2}, 4)
    hits = battle.end_turn().of("hit", "unit", "skill", "damage")
    assert hits[0] == ("T", "Lance Wall", 70)
    assert [hit for hit in hits if hit[1] == "Lance Wall"] == [
        ("T", "Lance Wall", 70),
        ("U", "Lance Wall", 90),
    ]
    assert battle.hp("H") == 998


@rule("HIT-116")
def test_lance_wall_meets_a_rivals_walk_but_not_its_jump():
    rivals = {"R": ally(side="red"), "S": ally("Shadowstep", side="red")}
    battle = duel("R . H . S\n. . . . .", H=knight("Lance Wall"), **rivals)
    battle.use("H", "Lance Wall")
    battle.end_turn()
    assert "Lance Wall" not in battle.use("S", "Shadowstep", "H").of("hit", "skill")
    assert battle.move("R", 2, 1).of("hit", "unit", "damage") == [("R", 90)]


@rule("HIT-117")
@proves(skill="Rescue", trait="cover")
def test_rescue():
    """Rescue brings an ally from 2 to 4 tiles away to the Knight's side, if there is room, and for 2 turns
    that ally takes 80% of any hit's damage."""
    battle = fight("H . w w A\n. T . . .", H=knight("Rescue"), A=ally(), T=dummy(atk=100))
    battle.use("H", "Rescue", "A")
    assert (battle.tile("A"), battle.statuses("A"), cooldown(battle, "Rescue")) == ((1, 0), {"cover": 2}, 4)
    assert [battle.end_turn().hits() for _ in range(2)] == [[("A", 80)], [("A", 100)]]
    assert reached(knight("Rescue"), "Rescue", ally()) == [2, 3, 4]


@rule("HIT-117")
def test_rescue_covers_an_ally_that_it_has_no_room_for():
    battle = fight("H T A", H=knight("Rescue"), A=ally(), T=dummy())
    battle.use("H", "Rescue", "A")
    assert (battle.tile("A"), battle.statuses("A")) == ((2, 0), {"cover": 2})


@rule("HIT-118")
@proves(skill="Relentless Charge", trait="relentless")
def test_relentless_charge():
    """After Relentless Charge the Knight may walk once more, with its Move less the tiles that it has walked
    this turn. It cannot act again."""
    battle = fight(". . . . H . . . T", H=knight("Relentless Charge"), T=dummy())
    battle.move("H", 7, 0)
    battle.use("H", "Relentless Charge", "T")
    assert (refusal(battle.attack, "H", "T"), refusal(battle.move, "H", 2, 0)) == ("finished", "too_far")
    battle.move("H", 3, 0)
    assert (battle.tile("H"), battle["H"]["finished"]) == ((3, 0), True)


@rule("HIT-118")
def test_relentless_charge_ends_the_turn_with_no_move_left():
    battle = fight("H . . . . . . . T", H=knight("Relentless Charge"), T=dummy())
    battle.move("H", 7, 0)
    battle.use("H", "Relentless Charge", "T")
    assert battle["H"]["finished"]


@proves(trait="vow_of_honor")
@pytest.mark.parametrize(
    ("name", "who", "turns", "move", "damages", "beside"),
    [
        pytest.param(name, *rest, marks=proves(ability=name), id=name)
        for name, *rest in [
            ("Vow of Honor", {"level": 4}, 3, 5, [130, 161, 208], 100),
            ("Vow of Honor+", {"level": 5}, 3, 5, [135, 184, 257], 100),
            ("Vow of Honor II", {"level": 20}, 3, 6, [140, 190, 266], 115),
            # The Storm Rider's own charge is doubled again: 0.48 a tile, up to 2.4.
            ("Thunderous Oath", {"ascension": "Storm Rider"}, 4, 7, [150, 294, 510], 120),
        ]
    ],
)
def test_vow_of_honor(name, who, turns, move, damages, beside):
    battle = fight(FIELD, H=knight(move=7, **who), T=dummy())
    use_ability(battle, name, 5)
    assert (battle.statuses("H"), furthest_walk(battle)) == ({"vow_of_honor": turns}, 7 + move)
    assert [charged(knight(**who), "Charge", tiles, ability=True) for tiles in (0, 2, 8)] == damages

    battle = fight("H A T B", H=knight(**who), A=ally(), B=ally(), T=dummy())
    battle.ability("H")
    assert [battle.attack(each, "T").damage for each in "AB"] == [beside, 100]


@pytest.mark.parametrize(
    ("ascension", "numbers"),
    [
        ("Templar", (171, 53, 19, 8, "light", "Crusade")),
        ("Black Knight", (149, 61, 17, 8, "dark", "Doom Lance")),
        ("Storm Rider", (149, 53, 17, 10, "lightning", "Lightning Charge")),
    ],
)
def test_ascensions(ascension, numbers):
    assert ascended("Knight", ascension) == numbers


@proves(trait="templar")
@pytest.mark.parametrize(("start", "heals"), [(0, [("H", 150), ("A", 30)]), (1, [])])
def test_a_templars_attack_after_three_tiles_heals_those_beside_the_target(start, heals):
    units = {"A": ally(max_hp=200, hp=1), "B": ally(hp=1), "T": dummy()}
    battle = fight(". . . . T A B", H=knight(ascension="Templar", hp=100, at=[start, 0]), **units)
    battle.move("H", 3, 0)
    assert battle.attack("H", "T").of("healed", "unit", "amount") == heals


@proves(skill="Crusade")
def test_crusade_mends_the_templar_and_its_neighbours_even_on_a_miss():
    units = {"H": knight(ascension="Templar", hp=100), "A": ally(max_hp=200, hp=1), "B": ally(hp=1)}
    battle = fight("A H T B", **units, T=dummy(), rolls=[MISS])
    assert battle.use("H", "Crusade", "T").of("healed", "unit", "amount") == [("H", 200), ("A", 40)]


@proves(ability="Sacred Vow", trait="sacred_vow")
@pytest.mark.parametrize(
    ("drawing", "hp", "shield", "lost", "borne"),
    [
        ("H . A T", 500, 0, 39, [38]),
        ("H . A T", 500, 20, 29, [28]),
        ("H . A T", 10, 0, 39, [9]),
        ("H . . A T", 500, 0, 81, []),
    ],
)
def test_sacred_vow(drawing, hp, shield, lost, borne):
    units = {
        "H": knight(ascension="Templar", hp=hp),
        "A": ally(defense=20, shield=shield),
        "T": dummy(atk=101),
    }
    battle = fight(drawing, **units)
    use_ability(battle, "Sacred Vow", 5)
    assert battle.statuses("H") == {"sacred_vow": 3}
    outcome = battle.end_turn()
    assert (battle.hp("A"), outcome.of("hurt", "amount")) == (1000 - lost, borne)
    assert outcome.of("healed", "unit", "amount") == [("H", 100)]


@proves(trait="sacred_vow")
def test_sacred_vow_bears_no_counter_and_adds_nothing_to_the_templars_own_defense():
    battle = fight("H T A", H=knight(ascension="Templar", defense=20), A=ally(), T=dummy(atk=100))
    battle.ability("H")
    battle.attack("A", "T")
    battle.attack("H", "T")
    assert (battle.hp("A"), battle.hp("H")) == (900, 920)


@proves(trait="black_knight")
@pytest.mark.parametrize(("skill", "damage"), [("Strike", 120), ("Doom Lance", 400)])
def test_a_black_knight_hits_single_targets_harder(skill, damage):
    battle = fight("H T", H=knight(ascension="Black Knight"), T=dummy(defense=20))
    assert battle.use("H", skill, "T").damage == damage


@proves(trait="black_knight")
def test_a_black_knights_kill_stuns_the_enemies_beside_the_victim():
    battle = fight("H T U V", H=knight(ascension="Black Knight"), T=dummy(hp=1), U=dummy(), V=dummy())
    battle.attack("H", "T")
    assert (battle.statuses("U"), battle.statuses("V"), battle["H"]["finished"]) == ({"stun": 1}, {}, True)


@proves(ability="Oath of Ruin", trait="oath_of_ruin")
def test_oath_of_ruin():
    foes = {"T": dummy(hp=1), "U": dummy(hp=1), "V": dummy(hp=1), "W": dummy()}
    battle = fight("H T U V W", H=knight(ascension="Black Knight"), **foes)
    use_ability(battle, "Oath of Ruin", 5)
    assert battle.statuses("H") == {"oath_of_ruin": 3}
    battle.attack("H", "T")
    assert [battle.statuses(each) for each in "UVW"] == [{"stun": 1}, {"stun": 1}, {}]
    for x, target in enumerate("UVW", 1):
        battle.move("H", x, 0)
        battle.attack("H", target)
    assert (battle.hp("W"), battle["H"]["finished"]) == (860, True)


@proves(trait="storm_rider")
@pytest.mark.parametrize(("tiles", "damage"), [(1, 124), (5, 220), (8, 220)])
def test_a_storm_riders_charge_is_doubled(tiles, damage):
    assert charged(knight(ascension="Storm Rider"), "Charge", tiles) == damage
