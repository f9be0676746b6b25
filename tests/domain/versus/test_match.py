"""Teams, turns, clocks and the end of a versus match."""

import json

import pytest

import tactics
from tests.domain.battle.stage import duel, hero, warrior
from tests.domain.versus.opening import BLUE, RED, begun, choice, red, seat_log, shown
from tests.helpers import refused
from tests.rulebook import rule

END = {"do": "end_turn"}
HELM = {"piece": "helm", "weight": "medium", "name": "Cap", "defense": 3}


def heroes(match):
    return list(shown(match, "watcher")["units"].values())


@rule("ACT-087")
@pytest.mark.slow
def test_a_match_plays_the_same_again(tmp_path):
    """The same seed and the same actions always make the same versus match."""
    first = tactics.new("versus", seed=5, options={"clock": 30}, bots={"blue": "greedy", "red": "greedy"})
    acted = [line for line in first.log() if line["type"] == "acted"]
    assert any(fact["fact"] == "hit" for line in acted for fact in line["facts"])
    again = tactics.new("versus", seed=5, options={"clock": 30})
    for line in acted:
        again.act(line["seat"], line["action"], ms=line["ms"])
    replayed = [line for line in again.log() if line["type"] == "acted"]
    assert [(line["facts"], line["check"]) for line in replayed] == [(e["facts"], e["check"]) for e in acted]
    first.export(tmp_path / "match.jsonl")
    assert tactics.replay(tmp_path / "match.jsonl").verdict == "verified"


@rule("ACT-089")
def test_the_teams_as_they_start():
    """Each side fields eight level 30 heroes, in epic gear, with their ascensions' ultimates on the bar."""
    units = heroes(begun())
    assert [(unit["name"], unit["ascension"]) for unit in units] == [*BLUE.items(), *RED.items()]
    assert [unit["side"] for unit in units] == ["blue"] * 8 + ["red"] * 8
    assert [units[n]["ultimate"] for n in (0, 2, 3, 12)] == [
        "Blood Rage",
        "Inferno",
        "Sanctuary",
        "Absolute Zero",
    ]
    for unit in units:
        assert (unit["level"], unit["potions"], unit["hp"]) == (30, 3, unit["max_hp"])
        assert unit["gear"].keys() >= {"weapon1", "weapon2", "helm", "body", "boots", "charm"}
        assert {item["rarity"] for item in unit["gear"].values()} == {"epic"}


@rule("ACT-090")
def test_a_class_has_one_set_of_gear():
    """A class's epic gear raises its numbers, and is the same in every match and on either side."""
    first, second = heroes(begun(1)), heroes(begun(2))
    assert [unit["gear"] for unit in first] == [unit["gear"] for unit in second]
    assert (first[0]["gear"], first[1]["gear"]) == (first[10]["gear"], first[11]["gear"])
    bare = duel("B R", B=warrior(level=30, ascension="Berserker"), R=red())["B"]
    assert all(first[0][stat] > bare[stat] for stat in ("max_hp", "atk", "defense"))


@rule("ACT-090")
def test_the_weapons_and_armor_of_each_class():
    worn = {
        unit["name"]: (
            " ".join(item["weapon"] for _, item in sorted(unit["gear"].items()) if "weapon" in item),
            *{unit["gear"][slot]["set"] for slot in ("helm", "body", "boots")},
        )
        for unit in heroes(begun())
    }
    assert worn == {
        "Warrior": ("sword axe", "Wolfsteel"),
        "Tank": ("axe lance", "Wolfsteel"),
        "Knight": ("lance sword", "Wolfsteel"),
        "Dragon Knight": ("lance axe sword", "Wolfsteel"),
        "Ranger": ("bow sword", "Shadowweave"),
        "Gunslinger": ("gun gun", "Shadowweave"),
        "Assassin": ("dagger dagger", "Shadowweave"),
        "Mage": ("wand staff", "Shadowweave"),
        "Healer": ("staff wand", "Shadowweave"),
        "Witch": ("staff dagger", "Shadowweave"),
    }


SEVEN = list(BLUE.items())[:7]


@rule("ACT-091")
@pytest.mark.parametrize(
    "team",
    [
        [],
        SEVEN,
        [*BLUE.items(), ("Witch", "Hex Queen")],
        [*BLUE.items(), ("Warrior", "Paladin")],
        [*SEVEN, ("Warrior", "Paladin")],
        [*SEVEN, ("Witch", "Paladin")],
        [*SEVEN, ("Bard", "Paladin")],
    ],
)
def test_a_team_is_eight_classes(team):
    """A team names exactly eight classes, none twice, and for each an ascension that belongs to it."""
    match = tactics.new("versus", seed=1)
    with refused("bad_team"):
        match.act("blue", choice(team))
    assert match.to_act == ["blue", "red"]


def test_a_team_is_secret_until_the_battle_starts(tmp_path):
    def known_to_red(team):
        match = tactics.new("versus", seed=1)
        match.act("blue", choice(team))
        assert match.view("blue")["position"]["teams"]["blue"] == choice(team)["team"]
        return match.view("red"), match.actions("red"), seat_log(match, "red", tmp_path)

    known = known_to_red(BLUE)
    assert known == known_to_red(RED)
    assert "Berserker" not in json.dumps([known[0], known[2]])
    assert begun().view("red")["position"]["teams"]["blue"] == choice(BLUE)["team"]


def test_a_team_is_chosen_once_and_before_anything_else():
    match = tactics.new("versus", seed=1)
    match.act("red", choice(RED))
    with refused("team_chosen"):
        match.act("red", choice(BLUE))
    with refused("not_in_battle"):
        match.act("red", END)
    with refused("not_in_battle"):
        match.ask("red", {"ask": "reach", "unit": 9})
    match.act("blue", choice(BLUE))
    assert [unit["name"] for unit in heroes(match)] == [*BLUE, *RED]


@rule("ACT-092")
def test_the_sides_take_turns():
    """Blue plays first, then Red, and so on. A player commands only their own heroes, on their own turn."""
    battle = duel("B . R", B=warrior(), R=red())
    for turn, seat, own, other_seat, other in [(1, "blue", "B", "red", "R"), (1, "red", "R", "blue", "B")]:
        assert (battle.match.to_act, battle.battle["turn"]) == ([seat], turn)
        with refused("not_your_turn"):
            battle.do("wait", other, seat=other_seat)
        with refused("not_your_turn"):
            battle.do("end_turn", seat=other_seat)
        with refused("no_such_hero"):
            battle.do("wait", other)
        battle.do("wait", own)
        battle.end_turn()
    assert (battle.match.to_act, battle.battle["turn"]) == (["blue"], 2)


@rule("ACT-093")
def test_red_has_class_abilities():
    """Class abilities work for Red just as they do for Blue."""
    battle = duel("B R", B=warrior(), R=red())
    for unit, target in ("B", "R"), ("R", "B"):
        battle.ability(unit)
        assert battle.use(unit, "Slash", target).hits() == [(target, 5), (target, 5)]
        assert battle[unit]["ability_cooldown"] == 3
        battle.end_turn()


@rule("ACT-094")
def test_each_side_revives_its_own():
    """Each side keeps its own fallen, and a revive brings back only one of those."""
    raising = {"skills": ["Resurrection"]}
    battle = duel(
        "H . B R . P .", H=hero("Healer", **raising), B=warrior(), R=red(hp=1), P=red("Healer", **raising)
    )
    battle.attack("B", "R")
    assert [[unit["id"] for unit in side["fallen"]] for side in battle.battle["sides"]] == [[], [3]]
    with pytest.raises(tactics.Refusal):
        battle.use("H", "Resurrection")
    battle.end_turn()
    battle.use("P", "Resurrection")
    assert (battle["R"]["side"], battle.hp("R"), battle.tile("R")) == ("red", 10, (6, 0))


@rule("ACT-095")
def test_a_kill_pays_nothing():
    """Nothing is earned in versus: a kill brings no XP, no gold and no item."""
    battle = duel("B R S", B=warrior(), R=red(hp=1, level=20, gear={"helm": HELM}), S=red())
    assert [fact["fact"] for fact in battle.attack("B", "R")] == ["used_skill", "hit", "died", "finished"]
    assert (battle["B"]["xp"], battle["B"]["level"], battle.battle["sides"][0]["bag"]) == (0, 1, [])
    assert battle.rolled == ["hit", "damage"]


@rule("ACT-096")
@pytest.mark.parametrize(("winner", "loser"), [("blue", "red"), ("red", "blue")])
def test_the_last_hero_falls(winner, loser):
    """A side loses when its last hero falls, whatever summons it still has. If both sides lose their last
    hero at once, it is a draw."""
    units = {"W": warrior(side=winner), "a": warrior(side=loser, hp=1), "b": warrior(side=loser, hp=1)}
    battle = duel("a W b . c", **units, c={"role": "clone", "owner": "b"}, scenario={"go": winner})
    battle.attack("W", "a")
    battle.end_turn()
    battle.end_turn()
    battle.attack("W", "b")
    assert battle.match.result == {"winner": winner, "reason": "last_standing"}


@rule("ACT-097")
def test_a_turn_may_take_the_whole_clock():
    """A turn lasts until its player ends it, and may use up almost all of their time."""
    match = begun()
    match.act("blue", {"do": "wait", "unit": 1}, ms=299_000)
    match.act("blue", {"do": "wait", "unit": 2}, ms=299_999)
    assert (match.to_act, match.over) == (["blue"], False)


@rule("ACT-098")
def test_running_out_of_time():
    """Each player has five minutes in all, by default. A later action is dropped, and they lose."""
    match = begun()
    match.act("blue", END, ms=200_000)
    match.act("red", END, ms=450_000)
    with refused("out_of_time"):
        match.act("blue", {"do": "move", "unit": 1, "to": [12, 30]}, ms=550_000)
    assert match.result == {"winner": "red", "reason": "time"}
    assert heroes(match)[0]["tile"] == [12, 31]


@rule("ACT-098")
def test_clocks_start_with_the_battle_and_can_be_off():
    match = tactics.new("versus", seed=1, options={"clock": 10})
    match.act("blue", choice(BLUE), ms=50_000)
    match.act("red", choice(RED), ms=90_000)
    match.act("blue", END, ms=99_000)
    assert match.view("blue")["clock"]["left"] == {"blue": 1000, "red": 10_000}
    untimed = begun(clock="off")
    untimed.act("blue", END, ms=10**9)
    assert (untimed.view("blue")["clock"], untimed.over) == (None, False)


@rule("ACT-099")
def test_the_view_has_the_turn_the_clocks_and_the_winner():
    """A view says who is to act, how much time each side had as the turn began and, at the end, who won."""
    match = begun()
    match.act("blue", END, ms=7000)
    match.act("red", {"do": "wait", "unit": 9}, ms=9000)
    view = match.view("blue")
    assert (view["to_act"], view["result"]) == (["red"], None)
    assert view["clock"] == {"left": {"blue": 293_000, "red": 300_000}, "running": "red", "since": 7000}
    match.act("red", {"do": "concede"})
    assert (match.view("blue")["to_act"], match.view("blue")["result"]["winner"]) == ([], "blue")


@rule("ACT-100")
@pytest.mark.parametrize("started", [True, False])
@pytest.mark.parametrize(("seat", "winner"), [("blue", "red"), ("red", "blue")])
def test_conceding(seat, winner, started):
    """Either player may concede, on either side's turn, which hands the match to the other there and then."""
    match = begun() if started else tactics.new("versus", seed=1)
    match.act(seat, {"do": "concede"})
    assert match.result == {"winner": winner, "reason": "conceded"}


@rule("ACT-101")
def test_time_only_goes_on():
    """An action can't be dated before the one that it follows."""
    match = begun()
    match.act("blue", {"do": "wait", "unit": 1}, ms=5000)
    with refused("time_backwards"):
        match.act("blue", END, ms=4999)
    match.act("blue", END, ms=5000)
    assert match.view("blue")["clock"]["left"]["blue"] == 295_000


@rule("ACT-102")
def test_the_picker():
    """`picker` gives a team's size and level and the clock, and describes each class's three ascensions."""
    picker = tactics.new("versus", seed=1).ask("blue", {"ask": "picker"})
    assert (picker["team_size"], picker["level"], picker["clock"], len(picker["classes"])) == (8, 30, 300, 10)
    cards = {each["class"]: each["ascensions"] for each in picker["classes"]}
    assert [card["name"] for card in cards["Warrior"]] == ["Berserker", "Paladin", "Duelist"]
    for three in cards.values():
        assert len(three) == 3
        for card in three:
            assert all(part["about"].endswith(".") for part in (card, card["ultimate"], card["ability"]))
    assert cards["Warrior"][0]["max_hp"] == heroes(begun())[0]["max_hp"]


def test_the_picker_lists_the_skills_that_a_hero_will_have():
    warrior = tactics.new("versus", seed=1).ask("blue", {"ask": "picker"})["classes"][0]
    fielded = heroes(begun())[0]
    assert warrior["bar"] == fielded["skills"]
    assert [*(skill["name"] for skill in warrior["skills"]), fielded["ultimate"]] == fielded["known"]


@rule("ACT-103")
def test_bags_are_separate():
    """What a hero takes off goes into its own side's bag, which the other side can't see, wear or empty."""
    battle = duel("B . R", B=warrior(gear={"helm": HELM}), R=red())
    battle.do("unequip", "B", slot="helm")
    battle.end_turn()
    with refused("no_such_item"):
        battle.do("equip", "R", item=0)
    with refused("no_such_item"):
        battle.do("drop", item=0)
    assert [side["bag"] for side in shown(battle.match, "red")["sides"]] == [None, []]
    assert [item["name"] for item in shown(battle.match, "blue")["sides"][0]["bag"]] == ["Cap"]


@rule("ACT-104")
def test_a_side_uses_its_own_bag():
    """Either side can put gear into its own bag and wear it again from there."""
    match = begun()
    match.act("blue", END)
    before = heroes(match)[8]
    match.act("red", {"do": "unequip", "unit": 9, "slot": "helm"})
    assert shown(match, "red")["sides"][1]["bag"] == [before["gear"]["helm"]]
    assert heroes(match)[8]["defense"] < before["defense"]
    match.act("red", {"do": "equip", "unit": 9, "item": 0})
    assert (heroes(match)[8]["gear"], heroes(match)[8]["defense"]) == (before["gear"], before["defense"])
    assert shown(match, "red")["sides"][1]["bag"] == []
