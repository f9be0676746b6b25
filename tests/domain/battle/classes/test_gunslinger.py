from functools import partial

import pytest

from tests.domain.battle.classes.trials import (
    Attack,
    ascended,
    attacks,
    check_attack,
    cooldown,
    fighter,
    lessons,
    plains,
    reached,
    refusal,
    tiles_offered,
    use_ability,
)
from tests.domain.battle.stage import MISS, duel, dummy, fight
from tests.rulebook import proves, rule

gunslinger = partial(fighter, "Gunslinger")


@attacks(
    Attack("Quick Shot", 80, (2, 6)),
    Attack("Double Tap", 40, (2, 6), hits=2),
    Attack("Hollow Point", 150, (2, 6), 3, {"break": 2}, ultimate=True),
    Attack("Ricochet", 60, (2, 6), 2, targets=2),
    Attack("Flash Bang", 20, (2, 6), 3, {"stun": 1}),
    Attack("Scatter Shot", 70, (1, 3), 2, area=1),
    Attack("Boot Shot", 70, (1, 1), 2),
    Attack("Disarming Shot", 60, (2, 6), 3, {"weak": 2}),
    Attack("Bullet Hell", 30, (2, 6), 4, targets=6, ultimate=True),
    Attack("High Noon", 123, (2, 6), 3),
    Attack("Six Shooter", 25, (2, 6), 4, hits=6, ultimate=True),
    Attack("Dead or Alive", 240, (2, 6), 4, ultimate=True),
    Attack("Ricochet Storm", 70, (2, 6), 4, targets=5, ultimate=True),
)
def test_attacks(attack):
    check_attack("Gunslinger", attack)


def test_the_level_of_each_skill():
    assert lessons("Gunslinger") == {
        **{"Quick Shot": 1, "Double Tap": 1, "Hollow Point": 1, "Ricochet": 3, "Flash Bang": 6},
        **{"Scatter Shot": 9, "Boot Shot": 12, "Disarming Shot": 15, "Roll Out": 18, "Bullet Hell": 20},
        **{"Powder Keg": 21, "Lucky Coin": 24, "High Noon": 27},
    }


@proves(skill="Dead or Alive")
def test_dead_or_alive_hits_the_badly_hurt_harder():
    battle = fight("H . T", H=gunslinger(ultimate="Dead or Alive"), T=dummy(hp=399))
    assert battle.use("H", "Dead or Alive", "T").damage == 390


@rule("HIT-107")
@proves(skill="Boot Shot")
@pytest.mark.parametrize(
    ("drawing", "rolls", "x"),
    [("H T . . .", [], 3), ("H T . w .", [], 2), ("H T w . .", [], 1), ("H T . . .", [MISS], 1)],
)
def test_boot_shot(drawing, rolls, x):
    """An adjacent enemy that Boot Shot hits is driven back 2 tiles, or as far as there is room."""
    battle = fight(drawing, H=gunslinger("Boot Shot"), T=dummy(), rolls=rolls)
    outcome = battle.use("H", "Boot Shot", "T")
    assert (battle.tile("T"), "counter" in outcome.of("hit", "how")) == ((x, 0), x == 1)


@rule("HIT-108")
@proves(skill="Disarming Shot", trait="weak")
def test_disarming_shot():
    """Disarming Shot leaves its target weak, attacking at 70%, for its next 2 turns."""
    battle = fight("H . T A", H=gunslinger("Disarming Shot"), A=gunslinger(), T=dummy(atk=100))
    battle.use("H", "Disarming Shot", "T")
    assert [battle.end_turn().damage for _ in range(3)] == [70, 70, 100]


@rule("HIT-109")
@proves(skill="Roll Out")
def test_roll_out():
    """Roll Out takes two picks: an open tile up to 3 away, where the Gunslinger lands, and an enemy 2 to 6
    tiles from that one, which it shoots."""
    units = {"H": gunslinger("Roll Out"), "N": dummy(), "T": dummy(defense=20), "F": dummy()}
    battle = fight("H . w . N . . . . T F", **units)
    assert tiles_offered(battle, "Roll Out") == [(1, 0), (3, 0)]
    assert {refusal(battle.use, "H", "Roll Out", (3, 0), each) for each in "NF"} == {"bad_target"}
    assert battle.use("H", "Roll Out", (3, 0), "T").hits() == [("T", 70)]
    assert (battle.tile("H"), cooldown(battle, "Roll Out")) == ((3, 0), 3)


@rule("HIT-110")
@proves(skill="Powder Keg")
def test_powder_keg():
    """A Powder Keg is set on a tile up to 4 away, and does nothing until the enemy's turn starts. It then
    hits each unit on or next to that tile, the Gunslinger's own side included."""
    units = {"A": gunslinger(), "T": dummy(defense=20), "U": dummy(element="ice"), "V": dummy()}
    battle = fight("H . . A T U V", H=gunslinger("Powder Keg"), **units)
    assert tiles_offered(battle, "Powder Keg") == [(1, 0), (2, 0), (3, 0), (4, 0)]
    assert not battle.use("H", "Powder Keg", (4, 0)).of("hit")
    assert cooldown(battle, "Powder Keg") == 4
    assert battle.end_turn().hits() == [("A", 160), ("T", 140), ("U", 240), ("A", 1)]
    assert battle.end_turn().hits() == [("A", 1)]


@rule("HIT-110")
def test_a_keg_is_a_dud_once_its_owner_has_fallen():
    units = {"H": gunslinger(fallen=True), "A": gunslinger(), "T": dummy()}
    keg = {"side": "player", "owner": 1, "tile": [3, 0], "skill": "Powder Keg"}
    battle = fight("A . . T", **units, scenario={"kegs": [keg]})
    outcome = battle.end_turn()
    assert (len(outcome.of("keg_fizzled")), battle.hp("T")) == (1, 1000)


@rule("HIT-110")
def test_a_keg_that_fells_its_own_side_earns_nothing():
    units = {"H": gunslinger("Powder Keg"), "A": gunslinger(hp=1), "T": dummy()}
    battle = fight("H . A . . T", **units, scenario={"level_cap": 10})
    battle.use("H", "Powder Keg", (2, 0))
    outcome = battle.end_turn()
    assert (outcome.of("died", "unit"), outcome.of("gained_xp")) == (["A"], [])


@rule("HIT-111")
@proves(skill="Lucky Coin", trait="lucky_coin")
def test_lucky_coin():
    """After Lucky Coin, which leaves the Gunslinger free to act, its next 2 hits that land are critical,
    however long it waits."""
    battle = fight("H . T", H=gunslinger("Lucky Coin", "Quick Shot", "Double Tap"), T=dummy())
    battle.use("H", "Lucky Coin")
    assert cooldown(battle, "Lucky Coin") == 5
    assert battle.use("H", "Quick Shot", "T").damage == 150
    for _ in range(3):
        battle.end_turn()
    assert battle.use("H", "Double Tap", "T").of("hit", "damage", "crit") == [(90, True), (60, False)]


@rule("HIT-111")
def test_a_miss_or_a_counter_spends_no_luck():
    battle = fight("H T", H=gunslinger(statuses={"lucky_coin": 2}), T=dummy(), rolls=[MISS])
    battle.attack("H", "T")
    assert battle.end_turn().of("hit", "unit", "damage") == [("H", 1), ("T", 100)]
    assert battle.statuses("H") == {"lucky_coin": 2}


@rule("HIT-112")
@proves(skill="High Noon", trait="high_noon")
@pytest.mark.parametrize(("in_range", "damage"), [(1, 143), (3, 169), (8, 234)])
def test_high_noon(in_range, damage):
    """High Noon's attack grows by a tenth for each enemy within its range, the target among them, and has
    no limit."""
    crowd = {f"C{n}": dummy(at=[2 + n % 4, n // 4]) for n in range(in_range)}
    units = {"H": gunslinger("High Noon", at=[0, 0]), "N": dummy(at=[1, 0]), "F": dummy(at=[7, 0])}
    assert fight(plains(8, 2), **units, **crowd).use("H", "High Noon", "C0").hits() == [("C0", damage)]


@proves(trait="quick_draw")
@pytest.mark.parametrize(
    ("name", "who", "damages"),
    [
        pytest.param(name, *rest, marks=proves(ability=name), id=name)
        for name, *rest in [
            ("Quick Draw", {"level": 4}, [100, 60]),
            ("Quick Draw+", {"level": 5}, [100, 75]),
            ("Quick Draw II", {"level": 20}, [120, 72]),
            ("Dead Man's Hand", {"ascension": "Outlaw"}, [75, 75, 75]),
        ]
    ],
)
def test_quick_draw(name, who, damages):
    battle = fight(". H . T", H=gunslinger(**who), T=dummy())
    use_ability(battle, name, 3)
    dealt = [battle.use("H", "Quick Shot", "T").damage]
    assert refusal(battle.move, "H", 0, 0) == "cannot_move"
    dealt += [battle.use("H", "Double Tap", "T").damage for _ in damages[1:]]
    assert (dealt, battle["H"]["finished"]) == (damages, True)


@proves(trait="quick_draw")
def test_quick_draw_repeats_a_skill_only_from_its_third_stage():
    def after_one_shot(level):
        battle = fight("H . T", H=gunslinger(level=level), T=dummy())
        battle.ability("H")
        battle.use("H", "Quick Shot", "T")
        return battle

    assert [refusal(after_one_shot(level).use, "H", "Quick Shot", "T") for level in (1, 19)] == ["used"] * 2
    assert after_one_shot(20).use("H", "Quick Shot", "T").damage == 120


@proves(trait="quick_draw")
def test_quick_draw_lapses_with_the_turn():
    battle = fight("H . T", H=gunslinger(level=20), T=dummy())
    battle.ability("H")
    battle.end_turn()
    assert (battle.use("H", "Quick Shot", "T").damage, battle["H"]["finished"]) == (100, True)


@proves(trait="quick_draw")
def test_quick_draw_bars_walking_after_the_first_attack_even_with_quick_hands():
    battle = fight(". H . T", H=gunslinger(powers=["quick_hands"]), T=dummy())
    battle.ability("H")
    battle.use("H", "Quick Shot", "T")
    assert refusal(battle.move, "H", 0, 0) == "cannot_move"


@pytest.mark.parametrize(
    ("ascension", "numbers"),
    [
        ("Outlaw", (136, 55, 12, 5, "fire", "Six Shooter")),
        ("Bounty Hunter", (136, 50, 12, 5, "dark", "Dead or Alive")),
        ("Trickshot", (136, 50, 12, 6, "lightning", "Ricochet Storm")),
    ],
)
def test_ascensions(ascension, numbers):
    assert ascended("Gunslinger", ascension) == numbers


@proves(trait="outlaw")
@pytest.mark.parametrize(
    ("skill", "hits"),
    [
        ("Quick Shot", [("T", 48), ("T", 48)]),
        ("Double Tap", [("T", 40), ("T", 40)]),
        ("Ricochet", [("T", 60), ("U", 80)]),
        ("Scatter Shot", [("T", 42), ("T", 42), ("U", 90)]),
    ],
)
def test_an_outlaw_fires_single_shots_twice(skill, hits):
    battle = fight("H . T U", H=gunslinger(skill, ascension="Outlaw"), T=dummy(defense=20), U=dummy())
    assert battle.use("H", skill, "T").hits() == hits


@proves(trait="bounty_hunter")
@pytest.mark.parametrize(("size", "damage"), [("normal", 80), ("elite", 130), ("boss", 130)])
def test_bounty_hunter(size, damage):
    hunter = gunslinger(ascension="Bounty Hunter")
    assert (
        fight("H . T", H=hunter, T=dummy(size=size, defense=20)).use("H", "Quick Shot", "T").damage == damage
    )
    assert reached(hunter, "Quick Shot") == [2, 3, 4, 5, 6, 7]


@proves(ability="Wanted Poster", trait="wanted")
def test_wanted_poster():
    units = {"H": gunslinger(ascension="Bounty Hunter"), "A": gunslinger(), "T": dummy(hp=300, defense=20)}
    battle = fight("H A . T . U", **units, U=dummy(), rolls=[MISS])
    use_ability(battle, "Wanted Poster", 4, "T")
    assert battle.use("H", "Quick Shot", "T").damage == 130
    assert battle.use("A", "Quick Shot", "T").damage == 80
    battle.end_turn()
    battle.end_turn()
    assert battle["H"]["ability_cooldown"] == 2
    battle.use("H", "Quick Shot", "T")
    assert ("T" in battle, battle["H"]["ability_cooldown"]) == (False, 0)


@proves(trait="wanted")
def test_a_poster_names_an_enemy_anywhere_and_only_its_hunter_claims_it():
    units = {"H": gunslinger(ascension="Bounty Hunter"), "A": gunslinger(), "T": dummy(hp=1), "U": dummy()}
    battle = fight("H" + " ." * 20 + " A T U", **units)
    battle.ability("H", "T")
    battle.attack("A", "T")
    assert ("T" in battle, battle["H"]["ability_cooldown"]) == (False, 4)


@proves(trait="trickshot")
@pytest.mark.parametrize(
    ("drawing", "hits"), [("H . T . V U", [("T", 100), ("U", 48)]), ("H . T . . . U V", [("T", 100)])]
)
def test_a_trickshots_attack_bounces_to_the_first_enemy_within_three(drawing, hits):
    battle = fight(drawing, H=gunslinger(ascension="Trickshot"), T=dummy(), U=dummy(defense=20), V=dummy())
    assert battle.use("H", "Quick Shot", "T").hits() == hits


@proves(ability="Overwatch", trait="overwatch")
@pytest.mark.parametrize("turned", [False, True])
def test_overwatch_shoots_once_at_each_enemy_standing_in_its_cone(turned):
    def tile(ahead, aside):
        return [3 + aside, 5 - ahead] if turned else [1 + ahead, 3 + aside]

    inside = {"A": (1, 1), "B": (2, -1), "C": (3, 2), "D": (4, -2), "E": (4, 0)}
    outside = {"M": (1, 2), "N": (2, -2), "O": (3, 3), "P": (4, -3), "Q": (5, 0), "R": (0, 2), "S": (-1, 1)}
    foes = {label: dummy(at=tile(*place), defense=20) for label, place in (inside | outside).items()}
    user = gunslinger("Lucky Coin", "Ricochet", ascension="Trickshot", at=tile(0, 0))
    battle = fight(plains(7, 7), H=user, **foes)
    use_ability(battle, "Overwatch", 4, tile(1, 0))
    assert battle.end_turn().hits() == [(label, 42) for label in inside]
    assert cooldown(battle, "Ricochet") == 0
    assert not battle.end_turn().hits()


@proves(trait="overwatch")
def test_overwatch_shoots_a_rival_whose_walk_ends_in_the_cone():
    battle = duel("H . . . . . R", H=gunslinger(ascension="Trickshot"), R=fighter("Warrior", side="red"))
    assert refusal(battle.ability, "H", (2, 0)) == "bad_target"
    battle.ability("H", (1, 0))
    battle.end_turn()
    assert battle.move("R", 4, 0).hits() == [("R", 70)]
    assert refusal(battle.do, "undo", "R") == "nothing_to_undo"
    assert not battle.end_turn().hits()
