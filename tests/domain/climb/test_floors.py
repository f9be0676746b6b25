"""Floors 1 to 120, as they are built."""

from collections import Counter
from math import floor as down
from typing import NamedTuple

import pytest

from tests.domain.climb.stage import ROSTER, climb, standing, with_chest
from tests.rulebook import rule

BOSSES = [
    *("Bat Lord", "Lich King", "Elder Dragon", "Grave Lord", "Abyss Serpent", "Demon Lord"),
    *("Bone Hydra", "Fallen Seraph", "Brood Matron", "Ash Colossus"),
]
ELITES = [
    *("Dark Knight", "Golden Drake", "Shadow Assassin", "Orc Brute", "Dread Brute", "Orc Chieftain"),
    *("Plague Reaper", "Bone Gargoyle", "Frost Titan", "Crowned Slime", "Goblin Captain", "Grave Knight"),
    *("Dire Wolf", "Iron Minotaur", "Blight Reaper"),
]
HEALERS = ["Slime", "Man-Eater", "Mushroom"]
FIXED_ELEMENTS = {
    **dict.fromkeys(("Scorpion", "Rogue", "Ghost", "Reaper", "Sludge", "Horned Skull"), "dark"),
    **{"Bomb": "fire", "Flame Spirit": "fire", "Eyeball": "lightning", "Ice Drop": "ice", "Crystal": "ice"},
}
COMMON = [
    *("Goblin", "Zombie", "Wolf", "Minotaur", "Rat", "Bone Hound", "Skeleton", "Rock Golem", "Hedgehog"),
    *("Lizardman", "Mimic", "Worm", "Carrion Strider", "Imp Bat", "Spider", "Bone Wyvern"),
    *HEALERS,
    *FIXED_ELEMENTS,
]


class Floor(NamedTuple):
    number: int
    slots: int
    hero_level: int
    position: dict

    @property
    def map(self):
        return self.position["battle"]["map"]

    @property
    def top_middle(self):
        return [len(self.map) // 2, 1]

    @property
    def memory(self):
        return self.position["run"]["floors"][str(self.number)]

    def monsters(self, size=None):
        return [each for each in standing(self.position, "monster") if size in (None, each["size"])]

    def is_open(self, tile):
        return self.map[tile[1]][tile[0]] not in "wm"


@pytest.fixture(scope="module")
def floors():
    """Four runs, each seeing every floor with the hero slots that a climber would have there."""
    found = []
    for seed, level in enumerate((1, 9, 23, 60), 1):
        for slots, (first, last) in enumerate([(1, 24), (25, 49), (50, 74), (75, 120)], 5):
            run = climb(2, seed=seed, level=level)
            with run.edited() as position:  # forget floor 1, which was made for heroes of level 1
                del position["run"]["floors"]["1"]
                position["run"]["highest"] = last
            for number in range(first, last + 1):
                if run.travel(number).of("shop_opened"):
                    run.do("continue")
                found.append(Floor(number, slots, level, run.position))
    return found


def monster_count(floor, slots):
    return min(16, 4 + (floor - 1) // 4) + slots - 5


def monster_level(floor, strength, slots):
    even = max(1, down(1 + 0.7 * (floor - 1) + 0.4 * max(0, floor - 30) + 0.63 * (strength - 1) + 0.5))
    return max(1, even - down(1.5 * (monster_count(floor, slots) - 3) + 0.5))


def layout(run):
    monsters = [(each["name"], each["element"], each["level"], each["tile"]) for each in run.monsters]
    return run.battle["map"], run.memory["biome"], monsters, run.position["chests"]


@rule("FLR-001")
def test_a_floor_is_the_same_at_every_visit():
    """Within a run a floor never changes: coming back, or loading a save, gives the same ground,
    monsters and chests."""
    run = climb(12, seed=4)
    first = layout(run)
    run.lose()  # by way of a save
    run.do("continue")
    assert layout(run) == first
    run.travel(11)
    assert layout(run)[0] != first[0]
    run.travel(12)
    assert layout(run) == first
    assert layout(climb(12, seed=4)) == first
    assert layout(climb(12, seed=5))[0] != first[0]


@rule("FLR-001")
def test_the_ground_and_biome_do_not_depend_on_the_team():
    small, large = climb(12), climb(12, highest=80, level=50)
    assert layout(small)[:2] == layout(large)[:2]


@rule("FLR-002")
@pytest.mark.slow
def test_map_sizes(floors):
    """Floors 1 to 4 are 14 tiles square. Each further four floors add a row and a column, until the
    map is 32 square from floor 73 on."""
    sizes = {floor.number: len(floor.map) for floor in floors}
    assert [sizes[number] for number in (1, 4, 5, 72, 73, 120)] == [14, 14, 15, 31, 32, 32]
    for floor in floors:
        assert {len(floor.map), *map(len, floor.map)} == {min(32, 14 + (floor.number - 1) // 4)}


@rule("FLR-003")
@pytest.mark.slow
def test_bosses_and_elites(floors):
    """A boss waits in the middle of the second row on floors 10, 20, 30 and so on. One elite joins the
    monsters on floors 5, 15, 25 and so on, and also beside the boss of every 50th floor."""
    for floor in floors:
        assert [boss["tile"] for boss in floor.monsters("boss")] == [floor.top_middle] * (
            floor.number % 10 == 0
        )
        assert len(floor.monsters("elite")) == (floor.number % 10 == 5 or floor.number in (50, 100))


@rule("FLR-004")
@pytest.mark.parametrize("number", [7, 14])
def test_a_shop_floor_has_its_fight(number):
    """A floor with a shop still has its battle, which must be won to climb on."""
    run = climb(number)
    run.do("continue")
    assert (run.phase, run.run["floor"], run.run["highest"]) == ("prepare", number, number)
    assert len(run.monsters) == monster_count(number, 5)
    run.win()
    assert run.run["highest"] == number + 1


@rule("FLR-005")
def test_thrones(floors):
    """Floor 5 and every third floor after it, unless it has a boss, holds a throne in the middle of the
    second row. A hero that reaches it wins the floor."""
    for floor in floors:
        boss = floor.number % 10 == 0
        throne = floor.number in range(5, 121, 3) and not boss
        assert floor.position["battle"]["throne"] == (floor.top_middle if throne else None)
        assert "".join(floor.map).count("T") == (floor.map[1][len(floor.map) // 2] == "T") == (throne or boss)
    run = climb(5)
    assert run.step_on([7, 1]).of("seized", "unit") == [1]
    assert (run.phase, run.run["highest"], run.gold) == ("won", 6, 0)


@rule("FLR-005")
def test_a_throne_floor_is_won_by_killing_too():
    run = climb(8)
    run.win()
    assert run.phase == "won"


@rule("FLR-005")
def test_the_throne_of_a_boss_cannot_be_seized():
    run = climb(20, level=50)
    run.kill(run.monsters[0]["id"])
    step = run.step_on([9, 1])
    assert (step.of("seized"), run.heroes[0]["tile"], run.phase) == ([], [9, 1], "battle")


@rule("FLR-006")
def test_a_road_joins_the_ends(floors):
    """Water and mountains never cut a floor in two: a hero on foot can always walk from the middle of
    the bottom row to the middle of the top one."""
    for floor in floors:
        size = len(floor.map)
        road = {(x, y) for y, row in enumerate(floor.map) for x, letter in enumerate(row) if letter in "rbtT"}
        frontier = [(size // 2, size - 1)]
        for x, y in frontier:
            onward = road & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            road -= onward
            frontier += onward
        assert (size // 2, 0) in frontier


def test_the_ends_of_a_map_are_clear(floors):
    for floor in floors:
        assert set("".join(floor.map[:3])) <= set("gfrT")
        assert set("".join(floor.map[-3:])) <= set("gr")
        assert "".join(floor.map).count("t") <= (3 if len(floor.map) >= 20 else 2)
    top = "".join(row for floor in floors for row in floor.map[:3])
    assert top.count("f") / len(top) == pytest.approx(0.12, abs=0.015)


def test_rivers_lakes_and_ridges_come_as_often_as_they_should(floors):
    def share(test, among=floors):
        return sum(map(test, among)) / len(among)

    def has_river(floor):
        return all({"w", "b"} & set(column) for column in zip(*floor.map, strict=True))

    assert share(has_river) == pytest.approx(0.65, abs=0.07)
    dry = [floor for floor in floors if not has_river(floor)]
    assert share(lambda floor: "w" in "".join(floor.map), dry) == pytest.approx(0.4, abs=0.12)
    assert share(lambda floor: "m" in "".join(floor.map), [each for each in floors if each.number > 4]) == 1
    assert (
        0 < share(lambda floor: "m" in "".join(floor.map), [each for each in floors if each.number <= 4]) < 1
    )


def test_every_biome_turns_up(floors):
    biomes = {"Grasslands", "Forest", "Swamp", "Desert", "Tundra", "Volcanic", "Crypt"}
    assert {floor.memory["biome"] for floor in floors} == biomes


@rule("FLR-007")
def test_one_healer_at_most(floors):
    """No floor is given two monsters of the Healer type."""
    assert {sum(each["name"] in HEALERS for each in floor.monsters()) for floor in floors} == {0, 1}


@rule("FLR-008")
def test_monster_counts(floors):
    """A floor has 4 monsters and another for every 4 floors climbed, up to 16. Each hero slot beyond the
    fifth adds one more."""
    for floor in floors:
        assert len(floor.monsters()) == monster_count(floor.number, floor.slots)


@rule("FLR-008")
def test_the_count_follows_the_slots_on_a_floor_seen_before():
    assert [len(climb(1, highest=highest).monsters) for highest in (24, 25, 50, 75)] == [4, 5, 6, 7]


def test_monsters_stand_on_open_tiles_of_the_top_three_rows(floors):
    for floor in floors:
        tiles = [each["tile"] for each in floor.monsters() if each["size"] != "boss"]
        assert all(floor.is_open(tile) and tile[1] < 3 and tile != floor.top_middle for tile in tiles)
        assert len(set(map(tuple, tiles))) == len(tiles)


def test_every_common_kind_turns_up_with_its_elements(floors):
    elements = {}
    for each in (each for floor in floors for each in floor.monsters("normal")):
        elements.setdefault(each["name"], set()).add(each["element"])
    rolled = {"fire", "ice", "lightning", "light", "dark"}
    assert elements == {name: {FIXED_ELEMENTS[name]} if name in FIXED_ELEMENTS else rolled for name in COMMON}


@rule("FLR-009")
def test_monster_levels(floors):
    """The monsters' level rises with the floor, and with the levels of the roster's highest-level heroes,
    whoever fights, and the best gear that they could wear of all that the team holds. It is lower
    where the monsters are many."""
    for floor in floors:
        level = monster_level(floor.number, floor.hero_level, floor.slots)
        assert floor.memory["level"] == level
        assert all(each["level"] == level + (each["size"] == "boss") for each in floor.monsters())


@rule("FLR-009")
def test_the_bench_counts_if_it_is_stronger():
    run = climb(2, highest=2, heroes={"Knight": {"level": 51}})
    run.do("choose_team", team=ROSTER[:5])
    run.win()
    run.do("continue")
    assert (run.run["team"], run.memory["level"]) == (ROSTER[:5], 7)  # a strength of 11


@rule("FLR-009")
@pytest.mark.parametrize(
    ("charm", "points"),
    [
        ({"atk": 30, "defense": 20}, 50),
        ({"hp": 150}, 50),
        ({"move": 25}, 50),
        ({"bonuses": {"cooldown": 10}}, 120),  # on floor 40, a bonus counts double
        ({"bonuses": {"move": 10}}, 60),
        *(
            ({"bonuses": dict.fromkeys(names.split(), 100)}, 200 * weight * len(names.split()))
            for weight, names in [
                (0.8, "regeneration"),
                (0.5, "reduction"),
                (0.4, "crit evade strike_twice stun_chance"),
                (0.35, "damage"),
                (0.3, "physical added_fire added_lightning"),
                (0.25, "hp"),
                (0.1, "crit_damage boss_damage healing thorns bleed_chance poison_chance"),
                (0.2, "fire ice lightning light dark defense hit"),
            ]
        ),
        ({"powers": ["retaliate", "ambush", "valor"]}, 2 * 0.2 * (30 + 30 + 1)),
    ],
)
def test_gear_counts_towards_strength(charm, points):
    gear = {"gear": {"charm": {"name": "Charm", "piece": "charm", **charm}}}
    run = climb(40, heroes=dict.fromkeys(ROSTER, gear))
    assert run.memory["level"] == monster_level(40, 1 + points / 2.5, 6)


@rule("FLR-009")
def test_a_weapon_counts_though_it_is_not_in_hand():
    axe = {"name": "Axe", "piece": "weapon", "weapon": "axe", "atk": 250}
    run = climb(2, heroes={"Warrior": {"gear": {"weapon2": axe}}})
    assert run.memory["level"] == 12  # a strength of 21


@rule("FLR-010")
@pytest.mark.slow
def test_starting_tiles(floors):
    """Heroes may start on any open tile of the last two rows, which always leaves room to spare."""
    for floor in floors:
        size = len(floor.map)
        tiles = [[x, y] for x in range(size) for y in (size - 2, size - 1)]
        assert sorted(floor.position["start_tiles"]) == tiles


def test_heroes_are_spread_along_the_bottom_row(floors):
    for floor in floors:
        size = len(floor.map)
        spread = [[(2 * place + 1) * size // (2 * floor.slots), size - 1] for place in range(floor.slots)]
        assert [hero["tile"] for hero in standing(floor.position, "hero")] == spread


def test_chests(floors):
    kinds = Counter()
    for floor in floors:
        chests = floor.position["chests"]
        taken = [each["tile"] for each in (*floor.monsters(), *chests)]
        for tile in (chest["tile"] for chest in chests):
            assert (floor.is_open(tile), taken.count(tile)) == (True, 1)
            assert 2 <= tile[1] <= len(floor.map) - 4
        assert len({chest["kind"] for chest in chests}) == len(chests)
        kinds.update(chest["kind"] for chest in chests)
    for kind, chance, slack in ("wood", 0.4, 0.06), ("silver", 0.18, 0.05), ("gold", 0.06, 0.03):
        assert kinds[kind] / len(floors) == pytest.approx(chance, abs=slack)


def test_a_few_floors_without_a_boss_have_one_spirit(floors):
    haunted = [(floor, each) for floor in floors for each in floor.monsters() if "spirit" in each["marks"]]
    assert all(floor.number % 10 and spirit["size"] == "normal" for floor, spirit in haunted)
    assert len({id(floor) for floor, _ in haunted}) == len(haunted)
    assert len(haunted) / (0.9 * len(floors)) == pytest.approx(0.06, abs=0.03)


@rule("FLR-011")
@pytest.mark.parametrize("highest", [1, 75])
def test_an_opened_chest_is_gone_for_good(highest):
    """A chest can be opened once in a run. It is gone at every later visit, even by a larger team."""
    run = with_chest()
    chest, *others = run.position["chests"]
    assert run.step_on(chest["tile"]).of("chest_opened", "chest") == [chest["kind"]]
    with run.edited() as position:
        position["run"]["highest"] = highest
    run.travel(1)
    assert [each["kind"] for each in run.position["chests"]] == [each["kind"] for each in others]
    assert run.step_on(chest["tile"]).of("chest_opened") == []
    assert len(run.bag) == 1


def waves(floor, turns=6, seed=1):
    """Who arrives on each turn, and the facts, while heroes that can't fall stand still."""
    run = climb(floor, seed=seed, level=20, heroes={name: {"max_hp": 10**6} for name in ROSTER})
    run.start()
    with run.edited() as position:
        for monster in standing(position, "monster"):
            monster |= {"move": 0, "skills": [], "ultimate": None}
        standing(position, "monster")[1]["level"] = 77
    return run, [run.do("end_turn") for _ in range(turns)]


@rule("FLR-012")
@pytest.mark.parametrize("floor", [7, 11, 15])
def test_reinforcements(floor):
    """On floor 7 and every fourth floor after it, as the monsters' third and fifth turns begin, up to two
    more come in on the top two rows. They match the highest level left, and are never healers."""
    run, turns = waves(floor)
    assert [len(facts.of("reinforced")) for facts in turns] == [0, 0, 2, 0, 2, 0]
    for facts in turns[2], turns[4]:
        order = [fact["fact"] for fact in facts if fact["fact"] in ("reinforced", "walked")]
        assert order[:2] == ["reinforced"] * 2
        for number, tile in facts.of("reinforced", "unit", "tile"):
            monster = run.battle["units"][str(number)]
            assert (tile[1] < 2, monster["level"], monster["size"]) == (True, 77, "normal")
            assert monster["name"] not in HEALERS


@rule("FLR-012")
@pytest.mark.parametrize("floor", [3, 8, 9, 10])
def test_other_floors_have_no_reinforcements(floor):
    assert not any(facts.of("reinforced") for facts in waves(floor, 3)[1])


@rule("FLR-013")
def test_the_order_of_bosses(floors):
    """From floor 10 the bosses are the Bat Lord, Lich King, Elder Dragon, Grave Lord, Abyss Serpent,
    Demon Lord, Bone Hydra, Fallen Seraph, Brood Matron and Ash Colossus. Floor 110 starts them again."""
    assert [boss["name"] for floor in floors for boss in floor.monsters("boss")] == (BOSSES + BOSSES[:2]) * 4


@rule("FLR-014")
def test_every_elite_turns_up(floors):
    """An elite floor may draw any of the 15 elites."""
    seen = {elite["name"] for floor in floors for elite in floor.monsters("elite")}
    run = climb(5, highest=999)
    for number in range(125, 999, 10):
        if len(seen) < len(ELITES):
            run.travel(number)
            seen |= {each["name"] for each in run.monsters if each["size"] == "elite"}
    assert seen == set(ELITES)
