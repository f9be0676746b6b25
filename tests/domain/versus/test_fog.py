"""What each side sees, and what follows from not seeing."""

import json

import pytest

import tactics
from tests.domain.battle.stage import MISS, duel, hero, monster, warrior
from tests.domain.versus.opening import begun, red, seat_log, shown, witnessed
from tests.helpers import refused
from tests.rulebook import rule


def apart(gap, rows=1, ground="g", scenario=None, **units):
    """Blue's B on (0,0) and Red's R `gap` tiles to its right, on a map 20 wide."""
    units = {"B": warrior(at=[0, 0]), "R": red(at=[gap, 0])} | units
    return duel("\n".join([ground * 20] * rows), scenario=scenario, **units)


def ids(match, seat):
    return shown(match, seat)["order"]


@rule("ACT-052")
def test_the_teams_start_out_of_sight():
    """A battle opens with each team hidden from the other, at opposite ends of the map."""
    match = begun()
    assert (ids(match, "blue"), ids(match, "red")) == ([*range(1, 9)], [*range(9, 17)])


@rule("ACT-053")
@pytest.mark.parametrize(
    ("at", "seen"), [([6, 0], True), ([7, 0], False), ([3, 3], True), ([4, 3], False), ([19, 3], True)]
)
def test_sight_is_six_steps(at, seen):
    """A side sees an enemy that is at most 6 steps, across plus down, from any of its units."""
    battle = apart(0, rows=4, R=red(at=at), A=warrior(at=[16, 0]))
    assert (2 in ids(battle.match, "blue")) is seen


@rule("ACT-053")
def test_a_cloaked_enemy_is_shown_but_cannot_be_picked():
    battle = apart(1, R=red("Assassin", at=[1, 0], statuses={"cloak": 2}))
    assert ids(battle.match, "blue") == [1, 2]
    with refused("bad_target") as refusal:
        battle.attack("B", "R")
    assert "it is hidden" in refusal.value.message


@rule("ACT-054")
def test_the_view_marks_what_is_seen():
    """A view marks each tile as in sight or in the fog, row by row."""
    match = apart(19, rows=2).match
    assert shown(match, "blue")["seen"] == ["#" * 7 + "." * 13, "#" * 6 + "." * 14]
    assert shown(match, "red")["seen"] == ["." * 13 + "#" * 7, "." * 14 + "#" * 6]


@rule("ACT-055")
def test_only_the_seen_can_be_picked():
    """An enemy in the fog can't be picked, even within range. It is refused as if it didn't exist."""
    archer = hero("Ranger", at=[0, 0], statuses={"steady_aim": 1})
    battle = apart(7, rows=2, B=archer, A=warrior(at=[0, 1]))
    messages = []
    for number in 2, 9:
        with refused("bad_target") as refusal:
            battle.use("B", "Shot", number)
        messages.append(refusal.value.message.replace(str(number), "N"))
        with refused("no_such_unit"):
            battle.ask("danger", number)
    assert messages[0] == messages[1]
    battle.move("A", 2, 1)
    assert battle.use("B", "Shot", "R").of("hit", "unit") == ["R"]


@rule("ACT-056")
def test_deeds_in_the_fog_go_untold(tmp_path):
    """A player is told nothing of what an enemy does, or suffers, while it is in the fog."""
    battle = apart(15, R=red(at=[15, 0], hp=9, statuses={"bleed": 2}))
    battle.end_turn()
    lines = len(seat_log(battle.match, "blue", tmp_path))
    battle.move("R", 12, 0)
    battle.ability("R")
    battle.do("potion", "R")
    assert len(seat_log(battle.match, "blue", tmp_path)) == lines
    told = {fact["fact"] for fact in witnessed(battle.match, "blue", tmp_path)}
    assert told == {"turn_ended", "turn_began"}
    assert {"hurt", "walked", "healed"} <= {fact["fact"] for fact in witnessed(battle.match, "red", tmp_path)}


@rule("ACT-056")
def test_a_hit_from_the_fog_has_no_origin(tmp_path):
    archer = hero("Ranger", at=[0, 0], statuses={"steady_aim": 1})
    battle = apart(8, B=archer, A=warrior(at=[3, 0]))
    battle.use("B", "Shot", "R")
    [hit] = witnessed(battle.match, "red", tmp_path)
    assert (hit["fact"], hit["unit"], hit["damage"]) == ("hit", 2, 6)
    assert (hit["by"], hit["skill"], hit["how"]) == (None, None, None)


@rule("ACT-057")
def test_nothing_that_a_player_keeps_holds_the_unseen(tmp_path):
    """What a player can keep of a running match, their view and seat log, holds no enemy in the fog."""
    battle = apart(15, R=red("Gunslinger", at=[15, 0], max_hp=7654321))
    battle.end_turn()
    battle.move("R", 13, 0)
    for seat, holds in ("blue", False), ("red", True):
        for kept in battle.match.view(seat), seat_log(battle.match, seat, tmp_path):
            assert ("Gunslinger" in json.dumps(kept), "7654321" in json.dumps(kept)) == (holds, holds)
    assert tactics.replay(tmp_path / "seat.jsonl").verdict == "intact"


@rule("ACT-058")
@pytest.mark.parametrize("seat", ["blue", "red"])
def test_the_fog_lifts_at_the_end(seat):
    """Once a match has ended, nothing on the board is hidden from either player."""
    battle = apart(15, scenario={"traps": [{"side": "red", "tile": [19, 0]}]})
    battle.do("concede")
    assert shown(battle.match, seat) == battle.battle
    assert (ids(battle.match, seat), len(battle.battle["traps"]), battle.battle["seen"]) == ([1, 2], 1, None)


@rule("ACT-059")
def test_no_undo_after_finding_an_enemy():
    """A walk that brings a hidden enemy into sight is final."""
    battle = apart(8)
    battle.move("B", 2, 0)
    assert {"do": "undo", "unit": 1} not in battle.match.actions("blue")
    with refused("nothing_to_undo"):
        battle.do("undo", "B")


@rule("ACT-060")
@pytest.mark.parametrize("gap", [9, 5], ids=["still unseen", "seen before"])
def test_undo_after_finding_nothing(gap):
    """Under fog, a walk that shows nothing new can be taken back as usual."""
    battle = apart(gap)
    battle.move("B", 2, 0)
    battle.do("undo", "B")
    assert battle.tile("B") == (0, 0)


@pytest.mark.parametrize(
    "laid",
    [
        {"traps": [{"side": "red", "tile": [2, 0]}]},
        {"fields": [{"side": "red", "tile": [8, 0], "kind": "fire", "life": 2}]},
        {"kegs": [{"side": "red", "tile": [8, 0], "skill": "Powder Keg", "owner": 2}]},
    ],
    ids=["trap", "field", "keg"],
)
def test_no_undo_after_springing_or_uncovering_something(laid):
    battle = apart(19, scenario=laid)
    battle.move("B", 2, 0)
    with refused("nothing_to_undo"):
        battle.do("undo", "B")


def test_no_undo_after_a_roll_though_it_missed():
    watcher = red("Gunslinger", level=30, ascension="Trickshot")
    battle = duel("B . . . . R", B=warrior(), R=watcher, rolls=[MISS], scenario={"go": "red"})
    battle.ability("R", (4, 0))
    battle.end_turn()
    assert battle.move("B", 2, 0).of("missed", "unit") == ["B"]
    with refused("nothing_to_undo"):
        battle.do("undo", "B")


@rule("ACT-061")
@pytest.mark.parametrize("kind", ["fire", "banner"])
def test_traps_are_secret_and_fields_need_sight(kind):
    """Enemy traps stay hidden even in plain sight. An enemy's fire or banner shows while its tile is seen."""
    fields = [{"side": "red", "tile": [x, 0], "kind": kind, "life": 2} for x in (6, 7)]
    match = apart(19, scenario={"fields": fields, "traps": [{"side": "red", "tile": [1, 0]}]}).match
    for seat, columns, traps in ("blue", [6], 0), ("red", [6, 7], 1):
        assert [field["tile"][0] for field in shown(match, seat)["fields"]] == columns
        assert len(shown(match, seat)["traps"]) == traps


@rule("ACT-061")
def test_setting_traps_in_sight_gives_no_tile_away(tmp_path):
    battle = apart(5, B=hero("Ranger", at=[0, 0], level=30, ascension="Trapper"))
    assert len(battle.ability("B", (1, 0), (2, 0), (3, 0)).of("trap_set")) == 3
    assert witnessed(battle.match, "red", tmp_path) == [
        {"fact": "used_ability", "unit": 1, "skill": "Snare Field", "picks": []}
    ]


@rule("ACT-062")
@pytest.mark.parametrize(("start", "end", "columns"), [(9, 5, [6, 5]), (5, 9, [5, 6])])
def test_a_walk_is_shown_only_in_sight(start, end, columns, tmp_path):
    """Of an enemy's walk, into the fog or out of it, a player is shown only the steps that were in sight."""
    battle = apart(start, scenario={"go": "red"})
    battle.move("R", end, 0)
    path = [[x, 0] for x in columns]
    assert witnessed(battle.match, "blue", tmp_path) == [{"fact": "walked", "unit": 2, "path": path}]


@rule("ACT-063")
def test_the_watcher_has_no_fog():
    """The watcher is shown both teams, their traps and their bags, wherever they are."""
    laid = {"traps": [{"side": "red", "tile": [9, 0]}], "bags": {"red": [{"weapon": "axe"}]}}
    seen = shown(apart(19, scenario=laid).match, "watcher")
    assert (seen["order"], seen["seen"], len(seen["traps"])) == ([1, 2], None, 1)
    assert [len(side["bag"]) for side in seen["sides"]] == [0, 1]


def test_a_walk_into_an_unseen_enemy_stops_on_the_last_free_tile():
    battle = apart(7, ground="r")
    outcome = battle.move("B", 8, 0)
    assert (outcome.of("halted", "unit"), battle.tile("B"), battle["B"]["walked"]) == (["B"], (6, 0), 6)
    with refused("nothing_to_undo"):
        battle.do("undo", "B")
    assert battle.attack("B", "R").hits()[0][0] == "R"


def test_a_walk_may_be_aimed_at_an_unseen_enemy_s_tile():
    battle = apart(7, ground="r")
    battle.move("B", 7, 0)
    assert battle.tile("B") == (6, 0)


def test_routes_do_not_bend_around_the_unseen():
    def known(gap):
        battle = apart(gap, rows=2, ground="r", B=hero("Knight", at=[0, 0]))
        answers = [battle.ask("reach", "B"), battle.ask("route", "B", to=[9, 0]), battle.ask("danger", "B")]
        return answers, battle.match.actions("blue"), shown(battle.match, "blue")

    assert known(7) == known(19)
    assert known(7)[0][1]["path"] == [[x, 0] for x in range(10)]
    assert [6, 0] not in known(6)[0][1]["path"]


def test_ids_of_summons_do_not_count_the_unseen():
    phantom = {"level": 30, "ascension": "Phantom"}
    battle = apart(
        0,
        rows=2,
        B=hero("Assassin", at=[0, 0], **phantom),
        R=red("Assassin", at=[19, 0], **phantom),
        scenario={"go": "red"},
    )
    battle.ability("R")
    battle.end_turn()
    answer = battle.match.act("blue", {"do": "use_ability", "unit": 1})
    assert [fact["unit"] for fact in answer["facts"] if fact["fact"] == "summoned"] == [17, 18]
    assert (ids(battle.match, "blue"), ids(battle.match, "red")) == ([1, 17, 18], [2, 17, 18])


def test_a_summon_is_picked_by_the_number_that_its_enemy_knows():
    def pet(x):
        return monster("Goblin", role="pet", owner="R", at=[x, 0])

    battle = apart(19, far=pet(18), near=pet(1))
    assert ids(battle.match, "blue") == [1, 17]
    with refused("bad_target"):
        battle.attack("B", 18)
    assert battle.attack("B", 17).hits()[0][0] == "near"


def test_an_idle_seat_cannot_probe_for_the_times_of_hidden_actions():
    match = begun()
    match.act("blue", {"do": "end_turn"}, ms=1_000)
    match.act("red", {"do": "wait", "unit": 9}, ms=7_345)
    for ms in 7_344, 7_345:
        with refused("not_your_turn"):
            match.act("blue", {"do": "end_turn"}, ms=ms)
    match.act("blue", {"do": "concede"}, ms=2_000)
    assert match.result == {"winner": "red", "reason": "conceded"}


def test_an_enemy_out_of_the_fog_does_not_show_how_far_it_came():
    seen = []
    for gap in 7, 9:
        battle = apart(gap, scenario={"go": "red"})
        battle.move("R", 6, 0)
        seen.append(shown(battle.match, "blue"))
    assert seen[0]["order"] == [1, 2]
    assert seen[0] == seen[1]


def test_an_enemy_does_not_show_that_it_once_fell():
    assert shown(apart(3, R=red(at=[3, 0], marks={"slain": 1})).match, "blue")["units"]["2"]["marks"] == {}
