"""The run: teams, winning and losing, travel, and what lasts."""

import pytest

import tactics
from tests.domain.climb.stage import ROSTER, Climb, climb, roster, standing, with_chest
from tests.helpers import refused
from tests.rulebook import rule

SWORD = {"name": "Sword", "piece": "weapon", "weapon": "sword", "atk": 3}
AXE = {"name": "Axe", "piece": "weapon", "weapon": "axe", "atk": 2}
BENCH = ROSTER[5:]
PYROMANCER = {"Mage": {"level": 30, "ascension": "Pyromancer", "element": "fire"}}


def at(phase, **more):
    """Floor 7, which has every phase."""
    run = climb(7, **more)
    steps = {"shop": tuple, "prepare": lambda: run.do("continue"), "battle": run.start}
    (steps | {"won": run.win, "lost": run.lose})[phase]()
    assert run.phase == phase
    return run


@rule("ACT-023")
def test_a_new_run():
    """A run opens on the map of floor 1, before its battle. It has a level 1 hero of each of the ten
    classes, five places in the team, and no gold or gear."""
    run = climb()
    assert (run.phase, run.gold, run.bag, run.battle["begun"]) == ("prepare", 0, [], False)
    assert [run.run[key] for key in ("floor", "highest", "slots", "team")] == [1, 1, 5, ROSTER[:5]]
    heroes = [(each["id"], name, each["level"], each["gear"]) for name, each in roster(run.position).items()]
    assert heroes == [(number, name, 1, {}) for number, name in enumerate(ROSTER, 1)]
    assert len(run.monsters) == 4


@rule("ACT-024")
def test_choosing_a_team():
    """A team fills every hero slot, and names no class twice. Heroes who stay on the team keep their tiles,
    and newcomers take free ones."""
    run = climb()
    for team in [], ROSTER[:4], ROSTER[:6], [*ROSTER[:4], "Tank"], [*ROSTER[:4], "Goblin"]:
        with refused("bad_team"):
            run.do("choose_team", team=team)
    assert run.do("choose_team", team=BENCH).of("team_picked", "team") == [BENCH]
    assert [hero["name"] for hero in run.heroes] == BENCH
    assert [hero["name"] for hero in run.run["bench"]] == ROSTER[:5]


@rule("ACT-024")
def test_heroes_who_stay_keep_their_tiles():
    run = climb()  # the usual tiles are x = 1, 4, 7, 9 and 12 of row 13
    run.do("place", unit=2, to=[0, 12])
    run.do("choose_team", team=["Witch", "Knight", "Healer", "Tank", "Warrior"])
    assert [(hero["name"], hero["tile"]) for hero in run.heroes] == [
        ("Witch", [7, 13]),  # the Warrior has her usual tile, and the next is the Knight's
        ("Knight", [4, 13]),
        ("Healer", [9, 13]),
        ("Tank", [0, 12]),
        ("Warrior", [1, 13]),
    ]
    run.travel(1)
    assert [hero["tile"] for hero in run.heroes] == [[x, 13] for x in (1, 4, 7, 9, 12)]


def test_the_team_is_the_highest_in_level_until_one_is_chosen():
    run = climb(2, heroes={"Witch": {"level": 4}, "Ranger": {"level": 2}, "Knight": {"level": 2}})
    assert run.run["team"] == ["Witch", "Ranger", "Knight", "Warrior", "Tank"]
    run.do("choose_team", team=ROSTER[:5])
    run.travel(1)
    assert run.run["team"] == ROSTER[:5]


@rule("ACT-025")
def test_placing():
    """Before the battle a hero can be put on any starting tile and on no other. If another hero is
    there, the two change places."""
    run = climb()
    run.do("place", unit=1, to=[0, 12])
    run.do("place", unit=2, to=[0, 12])
    run.do("place", unit=3, to=[7, 13])
    for tile in [0, 11], [14, 13], [-1, 13]:
        with refused("not_a_start_tile"):
            run.do("place", unit=1, to=tile)
    for unit in 6, 11:
        with refused("no_such_hero"):
            run.do("place", unit=unit, to=[2, 12])
    run.do("start")
    assert [hero["tile"] for hero in run.heroes[:3]] == [[4, 13], [0, 12], [7, 13]]
    assert run.do("move", unit=1, to=[0, 13]).of("walked")  # the tiles that were left are free


@rule("ACT-026")
def test_no_fighting_before_the_start():
    """Until `start`, heroes can change their gear but can't walk, fight or end the turn."""
    run = climb(bag=[SWORD])
    for do in "wait", "defend", "potion", "use_ability", "undo":
        with refused("not_in_battle"):
            run.do(do, unit=1)
    for action in {"do": "end_turn"}, {"do": "move", "unit": 1, "to": [1, 12]}:
        with refused("not_in_battle"):
            run.do(**action)
    with refused("not_in_battle"):
        run.do("use_skill", unit=1, skill="Strike", picks=[11])
    run.do("equip", unit=1, item=0)
    assert run["Warrior"]["atk"] == 12
    run.do("start")
    assert run.do("move", unit=1, to=[1, 12]).of("walked")


@rule("ACT-038")
def test_gear_changed_before_the_start_is_free():
    """A hero that changes its gear before the battle still has the whole of its first turn."""
    run = climb(bag=[SWORD, AXE])
    run.do("equip", unit=1, item=0)
    run.do("equip", unit=1, item=0)
    run.do("unequip", unit=1, slot="weapon2")
    run.do("start")
    run.do("move", unit=1, to=[1, 12])
    assert run.do("defend", unit=1).of("defended", "unit") == [1]


@rule("ACT-027")
def test_winning_the_highest_floor():
    """A win on the highest floor reached opens the one above, and `continue` goes there. Heroes on the
    bench earn no XP."""
    run = climb()
    assert run.win().of("battle_won", "floor") == [1]
    assert [hero["xp"] > 0 or hero["level"] > 1 for hero in roster(run.position).values()] == [
        *[True] * 5,
        *[False] * 5,
    ]
    run.do("continue")
    assert (run.phase, run.run["floor"], run.run["highest"]) == ("prepare", 2, 2)


@rule("ACT-027")
def test_winning_a_lower_floor_stays_on_it():
    run = climb(2, highest=4)
    run.win()
    run.do("continue")
    assert (run.run["floor"], run.run["highest"]) == (2, 4)


def test_a_battle_closes_once_its_choices_are_answered():
    run = climb(2, heroes={"Warrior": {"level": 19, "xp": 113}, "Tank": {"level": 99}})
    run.do("choose_team", team=ROSTER[:5])
    with run.edited() as position:
        position["battle"]["level_cap"] = 30
    assert run.win().of("battle_won") == []
    for action in {"do": "continue"}, {"do": "travel", "floor": 1}, {"do": "end_turn"}:
        with refused("decide_first"):
            run.do(**action)
    with run.edited():
        assert (run.phase, run.run["highest"]) == ("battle", 2)
    assert run.do("decide", choice="keep").of("battle_won", "floor") == [2]


def earnings(run):
    return run.gold, run.bag, [(hero["level"], hero["xp"]) for hero in roster(run.position).values()]


@rule("ACT-028")
def test_a_defeat():
    """After a defeat the gold, items and XP gained so far are kept, and the same floor is set up again
    with all its monsters."""
    run = climb(5)
    run.kill()  # the elite, which always drops an item
    earned = earnings(run)
    assert all([earned[0], earned[1], earned[2][0] != (1, 0)])
    assert run.lose().of("battle_lost", "floor") == [5]
    run.do("continue")
    assert (run.phase, run.run["floor"], run.run["highest"], earnings(run)) == ("prepare", 5, 5, earned)
    assert (len(run.heroes), len(run.monsters), run.memory["cleared"]) == (5, 5, False)


@rule("ACT-029")
def test_the_shop_comes_first():
    """Arriving on floor 7, 14, 21 and so on opens the shop. Leaving it leads to that floor's battle."""
    run = climb(6)
    run.win()
    assert run.do("continue").of("shop_opened", "floor") == [7]
    assert run.phase == "shop"
    run.do("continue")
    assert (run.phase, run.run["floor"]) == ("prepare", 7)
    run = climb(1, highest=22)
    assert [floor for floor in range(1, 23) if run.travel(floor).of("shop_opened")] == [7, 14, 21]


@rule("ACT-029")
def test_the_shop_that_was_left_last_stays_shut():
    run = at("lost", highest=14)
    assert run.do("continue").of("shop_opened") == []
    assert [bool(run.travel(floor).of("shop_opened")) for floor in (3, 7, 14, 7)] == [
        False,
        False,
        True,
        True,
    ]


@rule("ACT-032")
def test_travel():
    """`travel` goes to any floor up to the highest reached, and chests opened there stay empty."""
    run = with_chest(highest=3)
    chests = run.position["chests"]
    run.step_on(chests[0]["tile"])
    for floor in 3, 2, 1:
        assert run.travel(floor).of("floor_shown", "floor") == [floor]
        assert (run.phase, run.battle["floor"], run.run["highest"]) == ("prepare", floor, 3)
    assert run.position["chests"] == chests[1:]
    for floor in -1, 0, 4:
        with refused("floor_not_reached"):
            run.travel(floor)


@rule("ACT-032")
def test_leaving_a_battle_keeps_its_earnings():
    run = climb(5)
    run.kill()
    earned = earnings(run)
    run.travel(2)
    assert earnings(run) == earned
    assert run.gold > 0


@rule("ACT-032")
def test_the_floor_list():
    run = with_chest(10, highest=10)
    biome, chests = run.memory["biome"], run.position["chests"]
    run.step_on(chests[0]["tile"])
    with run.edited() as position:
        position["run"]["floors"]["10"] |= {"cleared": True, "legendary_given": True}
        position["run"]["highest"] = 51
    rows = run.ask("floors")["floors"]
    assert [row["floor"] for row in rows] == list(range(51, 0, -1))
    assert (rows[-10]["biome"], rows[-10]["chests_left"]) == (biome, len(chests) - 1)
    flags = {"current": [10], "highest": [51], "cleared": [10], "legendary_given": [10]}
    flags |= {"boss": [10, 20, 30, 40, 50], "elite": [5, 15, 25, 35, 45, 50], "shop": [*range(7, 51, 7)]}
    assert {flag: sorted(row["floor"] for row in rows if row[flag]) for flag in flags} == flags


@rule("ACT-032")
def test_the_floor_list_counts_the_chests_of_a_highest_floor_not_yet_visited():
    run = with_chest(2)
    chests = len(run.position["chests"])
    run.travel(1)
    with run.edited() as position:
        del position["run"]["floors"]["2"]
    run.travel(1)
    assert run.ask("floors")["floors"][0]["chests_left"] == chests


@rule("ACT-033")
@pytest.mark.parametrize(("floor", "slots"), [(23, 5), (24, 6), (48, 6), (49, 7), (74, 8), (99, 8), (124, 8)])
@pytest.mark.slow
def test_hero_slots(floor, slots):
    """The team grows to 6 heroes once floor 25 is reached, to 7 at floor 50 and to 8 at floor 75. It
    stays that size on lower floors too."""
    run = climb(floor, level=200)
    run.win()
    run.do("continue")
    assert run.run["slots"] == len(run.heroes) == slots
    run.travel(1)
    assert len(run.heroes) == slots


@rule("ACT-033")
def test_a_new_slot_ends_a_chosen_team():
    run = climb(24, level=200)
    run.do("choose_team", team=BENCH)
    run.win()
    run.do("continue")
    assert run.run["team"] == ROSTER[:6]
    with refused("bad_team"):
        run.do("choose_team", team=BENCH)


@rule("ACT-034")
@pytest.mark.parametrize(("floor", "gifts"), [(49, 0), (99, 1), (100, 0), (199, 1)])
def test_the_gift(floor, gifts):
    """The first time that floor 100, 200 and so on is reached, a legendary item is put in the bag."""
    run = climb(floor)  # heroes of level 1, too low for a legendary to drop
    names = run.win().of("gift", "item")
    while run.battle["choices"]:
        names += run.do("decide", choice="keep").of("gift", "item")
    assert [item["name"] for item in run.bag if item["rarity"] == "legendary"] == names
    assert (len(names), run.run["summary"]["gift"]) == (gifts, names[0] if gifts else None)


@rule("ACT-034")
def test_winning_floor_99_again_gives_no_gift():
    facts = climb(99, highest=100, level=500).win()
    assert (facts.of("battle_won", "floor"), facts.of("gift")) == ([99], [])


@rule("ACT-035")
def test_changing_ascension():
    """Outside battle, an ascended hero may swap to another of its class's ascensions once a floor. That
    ascension's ultimate goes on its bar."""
    run = climb(2, heroes=PYROMANCER)
    run.do("ascend", hero="Mage", ascension="Cryomancer")
    mage = run["Mage"]
    assert (mage["ascension"], mage["element"], mage["ultimate"]) == ("Cryomancer", "ice", "Absolute Zero")
    with refused("already_changed"):
        run.do("ascend", hero="Mage", ascension="Stormcaller")
    run.travel(1)
    run.do("ascend", hero="Mage", ascension="Stormcaller")
    assert (run["Mage"]["ultimate"], run["Mage"]["move"]) == ("Thunderstorm", mage["move"] + 1)
    assert "Absolute Zero" in run["Mage"]["known"]


@rule("ACT-035")
@pytest.mark.parametrize(
    ("hero", "ascension", "code"),
    [
        ("Goblin", "Berserker", "no_such_hero"),
        ("Warrior", "Berserker", "not_ascended"),
        ("Mage", "Berserker", "bad_choice"),
        ("Mage", "Pyromancer", "bad_choice"),
    ],
)
def test_bad_changes_of_ascension(hero, ascension, code):
    with refused(code):
        climb(heroes=PYROMANCER).do("ascend", hero=hero, ascension=ascension)


@rule("ACT-035")
def test_a_hero_that_is_benched_or_fallen_can_change_ascension():
    run = climb(heroes={"Tank": {"level": 30, "ascension": "Guardian"}} | PYROMANCER)
    run.do("choose_team", team=["Warrior", "Tank", *BENCH[:3]])
    run.lose()
    run.do("ascend", hero="Mage", ascension="Cryomancer")
    run.do("ascend", hero="Tank", ascension="Juggernaut")
    assert run["Tank"]["hp"] == 0
    with run.edited():
        pass
    run.do("continue")
    assert (run["Mage"]["ascension"], run["Tank"]["ascension"]) == ("Cryomancer", "Juggernaut")
    assert run["Tank"]["hp"] == run["Tank"]["max_hp"] > 36


@pytest.mark.parametrize(
    ("between", "renewed"),
    [
        (lambda run: (run.win(), run.do("continue")), True),
        (lambda run: run.travel(1), True),
        (lambda run: (run.lose(), run.do("continue")), False),
        (lambda run: (run.start(), run.travel(2)), False),
        (lambda run: (run.do("choose_team", team=BENCH), run.do("choose_team", team=ROSTER[:5])), False),
    ],
    ids=["a win", "another floor", "a defeat", "the same floor", "the bench"],
)
def test_what_brings_back_the_choices_of_a_floor(between, renewed):
    run = climb(2, highest=3, heroes=PYROMANCER)
    run.do("ascend", hero="Mage", ascension="Cryomancer")
    run.do("bring", unit=1, skills=["Slash"])
    between(run)
    for do, details in (
        ("ascend", {"hero": "Mage", "ascension": "Stormcaller"}),
        ("bring", {"unit": 1, "skills": ["Rend"]}),
    ):
        if renewed:
            assert run.do(do, **details).of("brought")
        else:
            with refused("already_changed"):
                run.do(do, **details)


@rule("ACT-036")
def test_a_floor_keeps_its_level():
    """The level of a floor's monsters is fixed when the floor is first shown, however strong the heroes
    have become by a later visit."""
    run = climb(2, highest=2, level=11)
    assert {each["level"] for each in run.monsters} == {6}
    with run.edited() as position:
        position["run"]["highest"] = 3
        for hero in roster(position).values():
            hero["level"] = 41
    run.travel(3)
    assert {each["level"] for each in run.monsters} == {26}
    run.travel(2)
    assert {each["level"] for each in run.monsters} == {6}


def test_the_level_cap_follows_the_highest_floor():
    run = climb(2, highest=2, level=11)
    assert run.battle["level_cap"] == 6 + 5
    run.travel(1)
    assert (run.memory["level"], run.battle["level_cap"]) == (1, 6 + 5)


@rule("ACT-037")
def test_the_picker():
    """The `picker` question lists all ten heroes, each with its level and numbers, the weapons and armor
    that it can use, and its class ability."""
    run = climb(bag=[SWORD])
    run.do("equip", unit=1, item=0)
    answer = run.ask("picker")
    assert (answer["slots"], answer["team"]) == (5, ROSTER[:5])
    assert [card["class"] for card in answer["heroes"]] == ROSTER
    keys = "level", "max_hp", "atk", "defense", "move", "weapons", "armor"
    warrior, witch = answer["heroes"][0], answer["heroes"][8]
    assert [warrior[key] for key in keys] == [1, 26, 12, 4, 4, ["sword", "axe"], ["medium", "heavy"]]
    assert [witch[key] for key in keys] == [1, 18, 11, 1, 4, ["staff", "dagger"], ["light", "medium"]]
    assert (witch["ability"]["name"], witch["ability"]["cooldown"]) == ("Poison Ivy", 4)
    assert all(card["ability"]["about"] for card in answer["heroes"])
    assert [each["name"] for each in warrior["ascensions"]] == ["Berserker", "Paladin", "Duelist"]


def test_the_picker_describes_skills_and_what_levels_will_bring_on_the_bench_too():
    warrior, *_, knight = climb(heroes={"Warrior": {"level": 3}}).ask("picker")["heroes"]
    assert [skill["name"] for skill in warrior["skills"]] == ["Slash", "Rend", "Power Strike", "Strike"]
    assert (warrior["next_level_xp"], warrior["ascends_at"]) == (3 * 6, 30)
    assert warrior["next_skill"] == {"name": "Crescent Wave", "level": 6}
    assert knight["skills"]
    assert all(skill["about"] for skill in knight["skills"])


def test_growth_says_what_the_levels_of_a_battle_gave():
    run = climb(heroes={"Warrior": {"level": 2, "xp": 2 * 6 - 1}})
    run.win()
    warrior, tank, *_ = run.ask("growth")["heroes"]
    change = {"hp": 3, "atk": 1, "defense": 1, "move": 0}  # 4.25 DEF rounds down, and 4.5 up
    assert warrior == {"hero": "Warrior", "change": change, "learned": ["Whirlwind"], "became": None}
    assert not any(tank["change"].values())
    assert not tank["learned"]


def test_growth_names_a_new_form():
    run = climb(4, heroes={"Warrior": {"level": 4, "xp": 4 * 6 - 1}})
    run.win()
    assert run.ask("growth")["heroes"][0]["became"] == "Vanguard"


def test_the_picker_says_who_can_wear_what():
    run = climb(7, bag=[SWORD, AXE])
    with run.edited() as position:
        position["run"]["floors"]["7"]["stock"] = [AXE, {"name": "Coin", "piece": "charm"}]
    can_wear = {card["class"]: card["can_wear"] for card in run.ask("picker")["heroes"]}
    assert can_wear["Warrior"] == {"stock": [0, 1], "bag": [0, 1]}
    assert can_wear["Knight"] == {"stock": [1], "bag": [0]}
    assert can_wear["Witch"] == {"stock": [1], "bag": []}


@pytest.mark.parametrize("leave", [Climb.win, Climb.lose, Climb.start])
def test_what_a_hero_keeps_and_loses_between_battles(leave):
    run = climb(bag=[SWORD, AXE], heroes={"Tank": {"level": 30, "ascension": "Guardian"}})
    run.do("equip", unit=2, item=1, slot="weapon2")
    run.do("switch_set", unit=2, set=2)
    run.do("bring", unit=2, skills=["Shield Bash"])
    run.do("choose_team", team=ROSTER[:5])
    run.start()
    lost = {"potions": 0, "shield": 9, "ability_cooldown": 3, "cooldowns": {"Shield Bash": 3}, "walked": 2}
    lost |= {"statuses": {"poison": {"count": 9}}, "moved": True, "defending": True, "finished": True}
    with run.edited() as position:
        roster(position)["Tank"].update(lost, hp=5, xp=7, uses={"Bash": 9}, spirit={"kind": "Wolf"})
    before = run["Tank"]
    leave(run)
    run.travel(1)
    run.start()
    tank, fresh = run["Tank"], climb()["Tank"]
    assert {key: tank[key] for key in lost} == {key: fresh[key] for key in lost}
    assert (tank["hp"], tank["potions"], len(run.heroes)) == (tank["max_hp"], 3, 5)
    kept = "level", "xp", "skills", "known", "uses", "ascension", "gear", "weapon_set", "spirit", "atk"
    assert {key: tank[key] for key in kept} == {key: before[key] for key in kept}
    assert [item["name"] for item in run.bag][:1] == ["Sword"]


def test_the_summary():
    run = climb(5, heroes={"Tank": {"level": 9}})
    level, cap = run.memory["level"], run.battle["level_cap"]
    assert (level, cap) == (2, 7)
    run.start()
    with run.edited() as position:
        position["battle"]["turn"] = 4
    facts = run.win()
    gained = dict.fromkeys(range(1, 6), 0)
    for number, amount in facts.of("gained_xp", "unit", "amount"):
        gained[number] += amount
    summary = run.run["summary"]
    assert summary | {"heroes": None} == {
        **{"floor": 5, "result": "won", "replay": False, "new_highest": 6, "turns": 4, "gold": 10},
        **{"items": facts.of("found", "item"), "gift": None, "heroes": None},
    }
    rows = {row["hero"]: row for row in summary["heroes"]}
    assert rows.pop("Tank") == {"hero": "Tank", "level_before": 9, "level": 9, "xp": 0, "at_cap": True}
    for name, row in rows.items():
        hero = run[name]
        assert row == {
            "hero": name,
            "level_before": 1,
            "level": hero["level"],
            "xp": gained[hero["id"]],
            "at_cap": False,
        }
    assert len(rows) == 4


def test_the_summary_of_a_replay_and_of_a_defeat():
    run = climb()
    run.win()
    run.travel(1)
    assert (len(run.monsters), run.run["summary"]) == (4, None)
    run.win()
    keys = "result", "replay", "new_highest", "gold"
    assert [run.run["summary"][key] for key in keys] == ["won", True, None, 1]
    run.lose()
    assert [run.run["summary"][key] for key in keys] == ["lost", True, None, 0]


def spirits(run):
    return [each for each in run.monsters if "spirit" in each["marks"]]


@pytest.fixture
def haunted():
    return next(run for seed in range(1, 200) if spirits(run := climb(2, seed=seed, level=5)))


@pytest.mark.slow
def test_a_spirit_follows_its_hero_from_the_next_battle_on(haunted):
    run, [spirit] = haunted, spirits(haunted)
    run.kill(spirit["id"])
    assert run["Warrior"]["spirit"] == {"kind": spirit["name"], "element": spirit["element"]}
    assert standing(run.position, "spirit") == []
    run.travel(1)
    run.do("place", unit=1, to=[5, 13])
    run.do("place", unit=2, to=[5, 12])
    run.do("start")
    [companion] = standing(run.position, "spirit")
    assert [companion[key] for key in ("name", "owner", "tile")] == [spirit["name"], 1, [6, 12]]
    assert companion["level"] == run["Warrior"]["level"] - 2
    run.travel(1)
    run.do("choose_team", team=BENCH)
    run.do("start")
    assert standing(run.position, "spirit") == []


@pytest.mark.slow
def test_a_floor_has_its_spirit_until_it_is_cleared(haunted):
    run, floor = haunted, haunted.run["floor"]
    run.lose()
    run.do("continue")
    assert len(spirits(run)) == 1
    run.win()
    while run.battle["choices"]:
        run.do("decide", choice="keep")
    run.travel(floor)
    assert spirits(run) == []


ALLOWED = {
    "prepare": "choose_team place start travel ascend equip drop bring",
    "battle": "travel equip drop bring end_turn defend",
    "won": "continue travel ascend",
    "lost": "continue travel ascend",
    "shop": "continue travel ascend buy sell combine equip drop bring",
}
ATTEMPTS = {
    "choose_team": {"team": BENCH},
    "place": {"unit": 1, "to": [0, 13]},
    **{do: {} for do in ("start", "continue", "end_turn")},
    "travel": {"floor": 1},
    "ascend": {"hero": "Mage", "ascension": "Cryomancer"},
    "equip": {"unit": 1, "item": 0},
    "bring": {"unit": 1, "skills": ["Slash"]},
    "defend": {"unit": 1},
    **{do: {"item": 0} for do in ("drop", "buy", "sell")},
    "combine": {"items": [0, 1]},
}


@pytest.mark.parametrize("phase", ALLOWED)
def test_what_each_phase_allows(phase, tmp_path):
    run = at(phase, gold=999, bag=[SWORD | {"name": "Iron Sword"}] * 2, heroes=PYROMANCER)
    run.match.save(tmp_path / "save")
    listed, view = {action["do"] for action in run.match.actions("player")}, run.match.view()
    for do, details in ATTEMPTS.items():
        if do in ALLOWED[phase].split():
            assert Climb(tactics.load(tmp_path / "save")).do(do, **details)
        else:
            with pytest.raises(tactics.Refusal) as refusal:
                run.do(do, **details)
            assert refusal.value.code in ("wrong_phase", "not_in_battle", "battle_over")
            assert do not in listed
    assert run.match.view() == view


def test_the_option_floors_ends_the_climb_with_that_win():
    run = climb(options={"floors": 2})
    run.win()
    assert run.match.result is None
    run.win()
    assert (run.match.result["winner"], run.match.result["reason"]) == ("player", "floor_won")
    assert run.match.actions("player") == []


def test_the_option_tries_counts_battles_won_lost_and_left():
    run = climb(options={"floors": 9, "tries": 3})
    run.win()
    run.lose()
    run.start()
    assert run.match.result is None
    run.travel(1)
    assert (run.match.result["winner"], run.match.result["reason"]) == (None, "out_of_tries")


def test_a_win_on_the_last_try_counts():
    run = climb(options={"floors": 1, "tries": 1})
    run.win()
    assert run.match.result["reason"] == "floor_won"


def test_floors_alone_gives_four_tries_a_floor():
    run = climb(options={"floors": 2})
    for _ in range(8):
        assert not run.match.over
        run.start()
        run.travel(1)
    assert run.match.result["reason"] == "out_of_tries"


@pytest.mark.parametrize(
    "options", [{"floors": 0}, {"tries": 0}, {"practice": 0}, {"floors": "3"}, {"flor": 3}]
)
def test_bad_options(options):
    with pytest.raises(tactics.BadInput, match="Options"):
        tactics.new("climb", options=options)
