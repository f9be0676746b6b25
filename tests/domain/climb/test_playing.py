"""Floors and practice fights in play, with the invariants checked after every action."""

import pytest

import tactics
from tactics.application.verification.replay import replay_events
from tactics.projections.views import view
from tests.domain.battle.invariants import check_battle
from tests.domain.battle.stage import fight, monster, warrior
from tests.domain.climb.stage import ROSTER, Climb, climb, standing
from tests.domain.climb.test_floors import BOSSES, COMMON, ELITES, monster_count, monster_level
from tests.helpers import refused
from tests.rulebook import rule

FLOORS = {f"floor-{number}": number for number in (1, 4, 5, 10, 15, 20)}
SHOWCASES = ["curses", "fields", "shoves", "tricks"]
BOTS = {"player": "greedy"}


def check_every_step(match):
    """Replays the log, which fails unless it verifies."""
    for live, _ in replay_events(match.log()):
        if battle := view(live, "watcher")["position"]["battle"]:
            check_battle(battle)


@rule("ACT-075")
@pytest.mark.parametrize(("seed", "name"), list(enumerate([*FLOORS, *SHOWCASES])))
@pytest.mark.slow
def test_a_practice_fight_is_played_out(seed, name):
    """Each of the ten practice fights opens by name, and can be played to a win or a defeat."""
    match = tactics.new("climb", seed=seed, scenario=name, bots=BOTS)
    assert match.result["reason"] in ("fight_won", "fight_lost")
    check_every_step(match)


@rule("ACT-075")
@pytest.mark.parametrize(("name", "floor"), FLOORS.items())
def test_the_ordinary_practice_fights(name, floor):
    run = Climb(tactics.new("climb", seed=1, scenario=name))
    assert (run.phase, run.battle["floor"], len(run.battle["map"])) == (
        "battle",
        floor,
        14 + (floor - 1) // 4,
    )
    assert [(abs(hero["level"] - floor) <= 2, hero["gear"]) for hero in run.heroes] == [(True, {})] * 5
    sizes = [each["size"] for each in run.monsters]
    assert len(sizes) == monster_count(floor, 5)
    assert (sizes.count("boss"), sizes.count("elite")) == (floor % 10 == 0, floor % 10 == 5)
    assert bool(run.battle["throne"]) == (floor == 5)


@rule("ACT-075")
@pytest.mark.parametrize("name", SHOWCASES)
def test_the_practice_fights_for_later_skills(name):
    run = Climb(tactics.new("climb", seed=1, scenario=name))
    assert len(run.battle["map"]) == 18
    assert [(hero["level"], bool(hero["gear"])) for hero in run.heroes] == [(27, True)] * 5
    assert 7 <= len(run.monsters) <= 9
    assert {each["level"] for each in run.monsters} == {26}
    assert run.bag


@rule("ACT-075")
@pytest.mark.parametrize(
    ("floor", "level"), [(1, 1), (5, 5), (7, 6), (15, 14), (35, 32), (66, 59), (120, 60)]
)
def test_any_floor_can_be_built_for_practice(floor, level):
    run = Climb(tactics.new("climb", seed=1, options={"practice": floor}))
    assert (run.phase, run.run, run.battle["floor"]) == ("battle", None, floor)
    heroes = [(hero["name"], hero["level"], hero["gear"]) for hero in run.heroes]
    assert heroes == [(name, level, {}) for name in ROSTER[:5]]
    assert len(run.monsters) == monster_count(floor, 5)
    assert run.monsters[-1]["level"] == monster_level(floor, level, 5)


@rule("ACT-075")
@pytest.mark.parametrize(
    ("end", "result"), [(Climb.win, ("player", "fight_won")), (Climb.lose, (None, "fight_lost"))]
)
def test_a_practice_fight_ends_the_match(end, result):
    run = climb(options={"practice": 3})
    end(run)
    assert (run.match.result["winner"], run.match.result["reason"]) == result


def test_a_practice_fight_has_no_run():
    run = climb(options={"practice": 3})
    for action in {"do": "travel", "floor": 1}, {"do": "continue"}, {"do": "start"}:
        with refused("no_run"):
            run.do(**action)
    for question in "floors", "picker":
        with refused("no_run"):
            run.ask(question)


def test_practice_cannot_be_asked_of_a_saved_run(tmp_path):
    climb().match.save(tmp_path / "save")
    with pytest.raises(tactics.BadInput, match="can't go on from a saved run"):
        tactics.load(tmp_path / "save", options={"practice": 3})


def test_an_unknown_practice_fight_is_answered_with_the_names():
    with pytest.raises(tactics.BadInput, match="tricks"):
        tactics.new("climb", scenario="trick")


@rule("ACT-076")
def test_a_climb_is_repeated_by_its_seed_and_actions():
    """The same seed and the same actions give the same climb: every floor, roll and find."""
    played = tactics.new("climb", seed=3, options={"floors": 2, "tries": 2}, bots=BOTS)
    lines = [line for line in played.log() if "action" in line]
    again = tactics.new("climb", seed=3, options={"floors": 2, "tries": 2})
    for line in lines:
        again.act("player", line["action"])
    assert again.over
    assert again.view()["position"] == played.view()["position"]
    assert [line["facts"] for line in again.log() if "action" in line] == [line["facts"] for line in lines]


@pytest.mark.parametrize("floor", [3, 11, 20, 35, 50, 71, 100, 119])
@pytest.mark.slow
def test_the_monsters_of_a_floor_close_in_and_fight(floor):
    run = climb(floor, seed=floor, level=floor, heroes={name: {"max_hp": 10**5} for name in ROSTER})
    run.start()
    blows = 0
    for _ in range(20):
        blows += len(run.do("end_turn").of("hit"))
        check_battle(run.battle)
        if blows >= 10 or run.phase != "battle":
            break
    assert blows
    assert any(hero["hp"] < hero["max_hp"] for hero in standing(run.position, "hero"))


@pytest.mark.parametrize("name", [*COMMON, *ELITES, *BOSSES])
@pytest.mark.slow
def test_every_monster_fights(name):
    battle = fight(
        """
        M . . . . . .
        . . f . . . .
        . . . . W . .
        """,
        W=warrior(max_hp=10**5, atk=0),
        M=monster(name, level=28),
    )
    users = []
    for _ in range(3):
        users += battle.end_turn().of("used_skill", "unit")
        check_battle(battle.battle)
    assert "M" in users
    assert battle.hp("W") < 10**5
