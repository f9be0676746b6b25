"""How a monster picks its skill, its tile and its target."""

import pytest

from tests.domain.battle.plain_units import brute, post
from tests.domain.battle.stage import HIGH, LOW, MIDDLE, dummy, fight, monster, roll
from tests.rulebook import rule

SPECIAL, PLAIN = roll(0.449), roll(0.451)


def played(drawing, floor=1, **more):
    """The board after the monsters' turn, and what X used on whom."""
    board = fight(drawing, scenario={"floor": floor}, **more)
    labels = {number: label for label, number in board.ids.items()}
    used = [
        (skill, *(tuple(each) if isinstance(each, list) else labels[each] for each in picks))
        for unit, skill, picks in board.end_turn().of("used_skill", "unit", "skill", "picks")
        if unit == "X"
    ]
    return board, used


def uses(drawing, floor=1, **more):
    return played(drawing, floor, **more)[1]


def stops_at(drawing, floor=1, **more):
    return played(drawing, floor, **more)[0].tile("X")


def victim(floor, first, second, attacker=None):
    """Which of two heroes, both in range, is attacked."""
    [(_, target)] = uses("A X B", floor, A=first, B=second, X=attacker or brute())
    return target


def sturdy(kind, **overrides):
    return monster(kind, **{"max_hp": 1000} | overrides)


@rule("AI-001")
def test_closing_in():
    """A melee monster walks up to a hero if it can, and otherwise towards whichever is the shortest
    walk away.
    """
    assert stops_at("B . . . . . . X . . . A", A=post(), B=post(hp=1), X=sturdy("Goblin")) == (10, 0)
    assert stops_at("B . . . . . . . X . . . . . . A", A=post(), B=post(), X=sturdy("Goblin")) == (12, 0)


@rule("AI-001")
def test_it_goes_round_a_wall_even_if_that_leads_away():
    drawing = """
        A w X
        . w .
        . w .
        . . .
        """
    assert stops_at(drawing, A=post(), X=brute(move=2)) == (2, 2)


@rule("AI-001")
def test_cut_off_it_comes_as_near_as_it_can():
    assert stops_at("A w . . X", A=post(), X=brute(move=4)) == (2, 0)


@rule("AI-001")
def test_of_equal_tiles_it_takes_the_first_in_reading_order():
    assert stops_at(". . .\n. A .\n. . X", A=post(), X=brute(move=4)) == (1, 0)


@rule("AI-001")
def test_it_ignores_a_hidden_hero():
    cloaked = post("Assassin", statuses={"cloak": 3})
    assert stops_at("A . X . . . . B", A=cloaked, B=post(), X=brute(move=2)) == (4, 0)
    assert stops_at("A . X", A=cloaked, X=brute(move=2)) == (2, 0)


@rule("AI-002")
@pytest.mark.parametrize(("start", "stop"), [(9, 6), (12, 8), (4, 6), (1, 5)])
def test_keeping_its_distance(start, stop):
    """A ranged monster takes the furthest tile from which its skill reaches the nearest hero,
    backing off if need be.
    """
    drawing = " ".join({0: "A", start: "X"}.get(x, ".") for x in range(13))
    assert stops_at(drawing, A=post(), X=sturdy("Spider")) == (stop, 0)


@rule("AI-003")
@pytest.mark.parametrize("status", ["snare", "shock", "lock"])
def test_a_held_monster(status):
    """A monster under snare, shock or lock stays on its tile, and attacks from there if it can."""
    board, used = played("A . X", A=post(), X=sturdy("Goblin", statuses={status: 1}))
    assert (board.tile("X"), used) == ((2, 0), [])
    board, used = played("A . X . .", A=post(), X=sturdy("Spider", statuses={status: 1}))
    assert (board.tile("X"), used) == ((2, 0), [("Shot", "A")])


@rule("AI-004")
def test_the_weakest():
    """Among the heroes in range after its walk, a monster picks the one with the fewest HP left."""
    assert victim(1, post(hp=300), post(max_hp=299)) == "B"
    assert victim(1, post(hp=299), post(max_hp=300)) == "A"
    assert victim(1, post(), post()) == "A"
    assert uses("A X . B", A=post(), B=post(hp=1), X=brute()) == [("Strike", "A")]


@rule("AI-004")
def test_a_taunt_outranks_an_oath_which_outranks_a_clone():
    units = {
        "A": post(hp=1),
        "B": post("Tank"),
        "C": post(statuses={"oath_of_protection": 2}),
        "D": {"role": "clone", "owner": "A", "max_hp": 500, "statuses": {"clone": 3}},
    }
    drawing = ". A .\nB X C\n. D ."
    taunted = brute(statuses={"taunted": {"count": 1, "source": "B"}})
    assert uses(drawing, X=taunted, **units) == [("Strike", "B")]
    assert uses(drawing, X=brute(), **units) == [("Strike", "C")]
    board = fight(drawing, X=brute(), **units | {"C": post()})
    assert board.end_turn().hits()[0][0] == "D"


@rule("AI-005")
def test_healing():
    """A monster Healer heals when another monster is below 75% HP, with the last ranged heal on its bar."""
    assert uses("A . X Y", A=post(), X=sturdy("Slime"), Y=dummy(hp=749)) == [("Divine Grace", "Y")]
    assert uses("A . X Y", A=post(), X=sturdy("Slime"), Y=dummy(hp=750)) == [("Spore Bolt", "A")]
    assert uses("A . X Y", A=post(), X=sturdy("Slime", hp=100), Y=dummy()) == [("Spore Bolt", "A")]


@rule("AI-005")
def test_it_walks_to_its_patients_and_heals_the_one_with_least_hp():
    healer = sturdy("Slime", skills=["Spore Bolt", "Heal Ally", "Mend Self", "Cleanse"], ultimate=None)
    board, used = played("A X . . . . Y\n. . . . . Z .", A=post(), X=healer, Y=dummy(hp=600), Z=dummy(hp=500))
    assert used == [("Heal Ally", "Z")]
    assert board.hp("Z") == 510  # 1.2 x 8


@rule("AI-005")
@pytest.mark.parametrize(("hp", "skill"), [(499, "Last Light"), (500, "Mass Mend")])
def test_last_light_is_for_when_somebody_is_below_half(hp, skill):
    [used] = uses("A . X Y", A=post(), X=sturdy("Slime", level=20), Y=dummy(hp=hp))
    assert used[0] == skill


@rule("AI-005")
def test_a_heal_drawn_as_a_special_is_dropped():
    used = uses("A . X Y", A=post(), X=sturdy("Slime"), Y=dummy(hp=900), rolls=[SPECIAL])
    assert used == [("Spore Bolt", "A")]


@rule("AI-006")
@pytest.mark.parametrize(
    ("cooldowns", "first", "skill"),
    [
        ({}, roll(0.33), "Claw Swipe"),
        ({}, roll(0.34), "Flame Breath"),
        ({}, roll(0.67), "Tail Slam"),
        ({}, HIGH, "Tail Slam"),
        ({"Flame Breath": 2}, roll(0.49), "Claw Swipe"),
        ({"Flame Breath": 2}, MIDDLE, "Tail Slam"),
    ],
)
def test_a_boss_draws_its_skill(cooldowns, first, skill):
    """A boss draws evenly from its own skills that are ready. It uses Strike only when none is."""
    assert uses("A X", A=post(), X=monster("Elder Dragon", cooldowns=cooldowns), rolls=[first]) == [
        (skill, "A")
    ]


@rule("AI-006")
def test_a_boss_with_nothing_ready_strikes():
    waiting = dict.fromkeys(["Constrict", "Venom Wave", "Tidal Crush"], 2)
    assert uses("A X", A=post(), X=monster("Abyss Serpent", cooldowns=waiting)) == [("Strike", "A")]


@rule("AI-006")
@pytest.mark.parametrize(("size", "used"), [("boss", []), ("elite", [("Wing Slash", "A")])])
def test_only_a_boss_wastes_a_skill_that_finds_nobody(size, used):
    assert (
        uses("A X", A=post(), X=monster("Bat Lord", size=size), rolls=[HIGH]) == used
    )  # Dive Strike, from 2


@rule("AI-007")
@pytest.mark.parametrize("kind", ["Goblin", "Spider", "Slime", "Dark Knight", "Lich King"])
def test_silence(kind):
    """Under silence a monster, even a boss, has only Strike, and walks up to a hero to use it."""
    silenced = sturdy(kind, level=24, statuses={"silence": 1})
    assert uses("A . X Y", A=post(), X=silenced, Y=dummy(hp=1), rolls=[LOW]) == [("Strike", "A")]


@rule("AI-008")
def test_reviving():
    """With Resurrection ready and a monster fallen, a Healer revives it in place of any heal or attack."""
    healer = sturdy("Slime", level=24)
    board, used = played("A . . X Y", A=post(), X=healer, Y=dummy(hp=1), Z=dummy(fallen=True))
    assert used == [("Resurrection",)]
    assert board.hp("Z") == 400


@rule("AI-008")
def test_with_nobody_fallen_resurrection_is_never_drawn():
    healer = sturdy("Slime", skills=["Spore Bolt", "Resurrection"], ultimate=None)
    board, used = played("A . X", A=post(), X=healer, rolls=[LOW])
    assert used == [("Spore Bolt", "A")]
    assert board.rolled[0] == "hit"


@rule("AI-009")
@pytest.mark.parametrize("kind", ["Goblin", "Skeleton", "Spider", "Ghost", "Slime"])
def test_falling_back_on_strike(kind):
    """Strike is on every monster's bar at every level, so one whose skills are all cooling still attacks."""
    bar = fight("A X", A=post(), X=monster(kind, level=30))["X"]
    cooling = dict.fromkeys([*bar["skills"], bar["ultimate"]], 3)
    assert uses("A . X", A=post(), X=monster(kind, level=30, cooldowns=cooling)) == [("Strike", "A")]


@pytest.mark.parametrize(
    ("rolls", "skill"),
    [([PLAIN], "Slash"), ([SPECIAL, roll(0.49)], "Whirlwind"), ([SPECIAL, MIDDLE], "Power Strike")],
)
def test_a_normal_monster_draws_a_special_skill_45_times_in_100(rolls, skill):
    assert uses("A X", A=post(), X=sturdy("Goblin", level=3), rolls=rolls) == [(skill, "A")]


def test_a_special_that_finds_nobody_gives_way_to_the_plain_attack():
    attacker = brute(skills=["Crescent Wave", "Slash"])
    assert uses("A X", A=post(), X=attacker, rolls=[SPECIAL]) == [("Slash", "A")]


def test_a_buff_walks_by_the_plain_attacks_range_and_a_roar_by_its_area():
    def after(*skills):
        return stops_at("A . . . . . . . X", A=post(), X=brute(move=7, skills=[*skills]), rolls=[SPECIAL])

    assert after("Ironhide") == (1, 0)
    assert after("Shot", "Ironhide") == (6, 0)
    assert after("Taunting Roar") == (3, 0)


@pytest.mark.parametrize(("gap", "skills"), [(6, ["Steady Aim", "Shot"]), (7, ["Shot"])])
def test_steady_aim_comes_first_if_there_is_a_target_already(gap, skills):
    used = uses(f"A {'. ' * (gap - 1)}X", A=post(), X=brute(move=4, skills=["Shot", "Steady Aim"]))
    assert [each[0] for each in used] == skills


def test_echo_waits_for_a_spell():
    def drawn(**overrides):
        return uses("A . X", A=post(), X=brute(skills=["Fireball", "Echo"], **overrides), rolls=[SPECIAL])

    assert drawn() == [("Fireball", "A")]
    assert drawn(last_spell="Frost Bolt") == [("Echo", "A")]


def test_a_line_skill_takes_the_line_through_most_heroes_without_walking():
    drawing = """
        . . . . . . .
        . A X B C . .
        . . . . . . .
        """
    rider = brute(move=3, skills=["Unstoppable"])
    assert uses(drawing, A=post(), B=post(), C=post(), X=rider, rolls=[SPECIAL]) == [("Unstoppable", (6, 1))]
    assert uses("A . .\n. . X", A=post(), X=rider, rolls=[SPECIAL]) == [("Strike", "A")]


def test_a_momentum_kill_gives_one_more_go():
    units = {"A": post(hp=1), "B": post(hp=1), "C": post()}
    used = uses("A X . . B C", X=brute(move=2, skills=["Momentum"]), rolls=[SPECIAL], **units)
    assert used == [("Momentum", "A"), ("Strike", "B")]


@rule("AI-010")
def test_the_lower_floors():
    """Up to floor 19 a normal monster goes by HP alone, and passes over a kill, a healer or a weakness."""
    weakest = post(hp=50, defense=90)
    assert victim(19, post(hp=100), weakest) == "B"
    assert victim(19, post("Healer"), weakest) == "B"
    assert victim(19, post("Knight"), weakest, sturdy("Goblin")) == "B"


@rule("AI-011")
def test_going_for_the_kill():
    """From floor 20, a monster's first choice is a hero whose HP its middling damage would use up."""
    assert victim(20, post("Healer", hp=50, defense=90), post(hp=100)) == "B"
    assert victim(20, post(hp=50, defense=90), post(hp=101)) == "A"
    assert victim(20, post(hp=50, defense=90), post(hp=100, shield=500)) == "B"


@rule("AI-011")
@pytest.mark.parametrize(("floor", "target"), [(19, "A"), (20, "B")])
def test_it_walks_to_the_kill(floor, target):
    assert uses("A X . . . B", floor, A=post(), B=post(hp=100), X=brute(move=4)) == [("Strike", target)]


@rule("AI-011")
def test_a_kill_outweighs_a_healer_who_is_also_at_a_disadvantage():
    spellcaster = brute(element="fire", skills=["Fireball"])
    healer = post("Healer", hp=100, defense=200, element="ice")
    assert uses("A . X . B", 20, A=healer, B=post(hp=120), X=spellcaster) == [("Fireball", "B")]


@rule("AI-011")
def test_an_echo_is_judged_at_its_own_power():
    echoing = brute(skills=["Echo"], last_spell="Frost Bolt")
    for hp, target in ((60, "B"), (61, "A")):
        heroes = {"A": post("Healer"), "B": post(hp=hp)}
        assert uses("A . X . B", 20, X=echoing, rolls=[SPECIAL], **heroes) == [("Echo", target)]


@rule("AI-012")
def test_going_for_the_healer():
    """From floor 20, a monster with no kill on offer prefers a Healer to any other hero, however weak."""
    assert victim(20, post(hp=101), post("Healer")) == "B"
    assert victim(20, post("Knight", hp=500), post("Healer"), sturdy("Goblin")) == "B"


@rule("AI-013")
@pytest.mark.parametrize(("floor", "target"), [(19, "A"), (20, "B")])
def test_going_for_a_weakness(floor, target):
    """From floor 20, after a kill or a Healer, a monster prefers a hero that its element or weapon beats."""
    used = uses("A . X . B", floor, A=post(hp=500), B=post(element="ice"), X=sturdy("Flame Spirit", move=0))
    assert used == [("Fireball", target)]
    assert victim(floor, post(hp=500), post("Knight"), sturdy("Goblin")) == target


@rule("AI-014")
@pytest.mark.parametrize(
    ("size", "floor", "target"),
    [("boss", 9, "A"), ("boss", 10, "B"), ("elite", 9, "A"), ("elite", 10, "B"), ("normal", 10, "A")],
)
def test_champions_learn_sooner(size, floor, target):
    """Elites and bosses weigh kills, Healers and weaknesses from floor 10, ten floors before the others."""
    assert victim(floor, post(hp=500), post("Healer"), brute(size=size)) == target


@rule("AI-014")
def test_a_companion_is_never_smart():
    spirit = {"role": "spirit", "owner": "A", "monster": "Goblin", "max_hp": 1000, "atk": 100}
    board = fight(
        "X S Y A", A=post(), X=dummy(hp=100), Y=dummy(hp=50, defense=90), S=spirit, scenario={"floor": 60}
    )
    assert board.end_turn().hits()[0] == ("Y", 10)


@rule("AI-015")
@pytest.mark.parametrize(
    ("floor", "move", "second", "stop"), [(49, 2, "B", 1), (50, 2, "B", 2), (50, 3, "B", 0), (50, 2, ".", 1)]
)
def test_wariness(floor, move, second, stop):
    """From floor 50, a monster shuns a tile that has no hero in range but two or more within 2 tiles."""
    heroes = {"A": post(), "B": post()} if second == "B" else {"A": post()}
    assert stops_at(f"A m m m\n. . . X\n{second} m m m", floor, X=brute(move=move), **heroes) == (stop, 1)


def test_an_oath_draws_only_monsters_that_start_within_4():
    paladin = post(statuses={"oath_of_protection": 2})
    board = fight("m B m m m m\nA . . . . X", A=paladin, B=post(hp=500), X=brute(move=4))
    assert board.end_turn().hits() == [("B", 100)]
