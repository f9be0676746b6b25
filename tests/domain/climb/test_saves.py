"""Saving a climb, loading it, and the files that can't be loaded."""

import gzip
import json
import os

import pytest

import tactics
from tactics.application.verification.replay import replay_events
from tactics.domain.canonical_json import digest
from tactics.projections import saves
from tests.domain.battle.stage import duel, dummy, fight, hero, warrior
from tests.domain.climb.stage import climb, roster
from tests.helpers import as_file, play
from tests.rulebook import rule

HELM = {"name": "Iron Helm", "piece": "helm", "weight": "heavy", "defense": 1}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tower.save"


@pytest.fixture
def save(path):
    """The content of a save at `path`, in the shop before floor 7."""
    climb(7, gold=50, bag=[HELM]).match.save(path)
    return json.loads(path.read_text())


def reloaded(match, path, seed=99):
    match.save(path)
    return tactics.load(path, seed=seed)


def position(match):
    return match.view()["position"]


def resealed(save, place, value):
    """The text of the save with one value changed, and a digest to match."""
    content = inner = {key: each for key, each in save.items() if key != "digest"}
    *outer, last = (int(key) if key.startswith("0") else key for key in place.split("/"))
    for key in outer:
        inner = inner[key]
    inner[last] = value
    return json.dumps(content | {"digest": digest(content)})


def refusal(cli, path):
    run = cli("load", path.name)
    assert (run.status, run.out) == (2, "")
    assert run.err.startswith(f"Error: {path.name}")
    assert cli("matches", "--json").json == []
    return " ".join(run.err.split())


@rule("ACT-077")
def test_a_battle_goes_on_from_where_it_was_saved(path):
    """A battle loads with every unit, status and cooldown as it was saved. Only the dice change."""
    run = climb(3, level=9)
    run.start()
    for _ in range(3):
        run.do("end_turn")
    run.match.act("player", next(each for each in run.match.actions("player") if each["do"] == "move"))
    assert any(hero["hp"] < hero["max_hp"] for hero in run.heroes)

    loads = [reloaded(run.match, path, seed) for seed in range(3)]
    for match in loads:
        assert position(match) == run.position
        assert match.actions("player") == run.match.actions("player")
    turns = [match.act("player", {"do": "end_turn"})["facts"] for match in (run.match, *loads)]
    assert len({json.dumps(facts) for facts in turns}) == 4


@rule("ACT-077")
@pytest.mark.slow
def test_a_save_at_any_point_of_a_bot_s_climb_loads_as_the_same_position(path):
    log = tactics.new("climb", seed=3, options={"floors": 2}, bots={"player": "greedy"}).log()
    phases = set()
    for match, event in replay_events(log):
        if not match.absent:
            text = json.dumps(saves.make_save(match, None))
            path.write_text(text)
            assert position(tactics.load(path)) == match.game.view(match.state, "player"), event.line()
            assert log[0]["secret"] not in text
            phases.add(match.state.phase)
    assert phases >= {"prepare", "battle", "won"}


@rule("ACT-077")
def test_a_waiting_choice_is_saved(path):
    run = climb(20, level=11, heroes={"Warrior": {"xp": 10**4}})
    run.win()
    assert run.battle["choices"]
    match = reloaded(run.match, path)
    while position(match)["battle"]["choices"]:
        play(match, 1)
    assert (position(match)["phase"], position(match)["run"]["highest"]) == ("won", 21)


@rule("ACT-077")
def test_a_practice_fight_is_saved_with_what_lies_on_its_ground(path):
    ground = {
        "traps": [{"side": "player", "owner": 1, "tile": [1, 0]}],
        "chests": [{"tile": [2, 0], "kind": "gold"}],
    }
    board = fight("a . . m", scenario=ground, a=warrior(statuses={"poison": 2}), m=dummy(shield=4))
    assert position(reloaded(board.match, path)) == position(board.match)


@rule("ACT-078")
@pytest.mark.parametrize("phase", ["won", "lost", "shop", "prepare"])
def test_a_run_is_saved_between_battles(path, phase):
    """A save made between battles holds the whole run: its floors, all ten heroes, the gold and the bag."""
    run = climb(
        6, gold=77, bag=[HELM], heroes={"Witch": {"xp": 9, "gear": {"helm": HELM | {"weight": "light"}}}}
    )
    run.lose() if phase == "lost" else run.win()
    while run.phase != phase:
        run.do("continue")
    loaded = position(reloaded(run.match, path))
    assert loaded == run.position
    assert loaded["gold"] >= 77
    assert loaded["battle"]["sides"][0]["bag"][0] == HELM
    assert (len(roster(loaded)), roster(loaded)["Witch"]["xp"]) == (10, 9)
    assert loaded["run"]["floors"]["6"]["cleared"] == (phase != "lost")


@rule("ACT-078")
def test_floors_stock_and_combining_are_the_same_after_a_load(path):
    run = climb(2, highest=21, bag=[HELM, HELM])
    matches = [run.match, reloaded(run.match, path, 1), reloaded(run.match, path, None)]
    steps = [{"do": "travel", "floor": floor} for floor in (1, 10, 14, 21)]
    for action in [*steps, {"do": "combine", "items": [0, 1]}]:
        for match in matches:
            match.act("player", action)
        assert position(matches[0]) == position(matches[1]) == position(matches[2])
    assert climb(21, seed=2).memory["stock"] != run.memory["stock"]


def test_every_load_has_a_secret_of_its_own(path):
    match = tactics.new("climb")
    secrets = {each.log()[0]["secret"] for each in (match, *(reloaded(match, path, None) for _ in range(2)))}
    assert len(secrets) == 3


@pytest.mark.parametrize("over", [False, True])
@pytest.mark.parametrize(("game", "seat"), [("climb", "player"), ("versus", "blue"), ("sigil", "a")])
def test_no_save_holds_the_dice_secret(path, game, seat, over):
    match = tactics.new(game)
    if over:
        match.act(seat, {"do": "concede"})
    match.save(path, seat)
    opened, *rest = match.log()
    for secret in opened["secret"], *(line["nonce"] for line in rest if "nonce" in line):
        assert secret not in path.read_text()


def test_a_loaded_match_s_log_verifies_alone(save, path):
    match = play(tactics.load(path), 6)
    path.unlink()
    assert tactics.replay(as_file(match.log())).verdict == "verified"


def test_a_save_keeps_edited_data(cli, path, tmp_path):
    cli("data", "export", "mine")
    tower = tmp_path / "mine/crusader/tower.toml"
    tower.write_text(tower.read_text().replace("slots = 5", "slots = 3"))
    match = reloaded(tactics.new("climb", data="mine"), path)
    assert position(match)["run"]["slots"] == 3
    assert tactics.replay(as_file(match.log())).edited_data


@rule("ACT-085")
@pytest.mark.parametrize(
    ("weight", "name"), [("heavy", "Vigil"), ("medium", "Wolfsteel"), ("light", "Shadowweave")]
)
def test_epic_armor_joins_its_set_on_loading(weight, name):
    """Epic armor that a save lists with no set is given the epic set of its weight, wherever it is."""
    rare = HELM | {"weight": weight, "rarity": "rare"}
    epic, charm = rare | {"rarity": "epic"}, {"name": "Blood Ruby", "piece": "charm", "rarity": "epic"}
    wearers = ("Mage", "Witch") if weight == "light" else ("Tank", "Knight")  # in the team, and on the bench
    run = climb(7)
    with run.edited() as saved:
        saved["battle"]["sides"][0]["bag"] = saved["run"]["floors"]["7"]["stock"] = [epic, rare, charm]
        for wearer in wearers:
            roster(saved)[wearer]["gear"] = {"helm": epic}
    assert run.bag == run.memory["stock"] == [epic | {"set": name}, rare, charm]
    assert [run[wearer]["gear"]["helm"]["set"] for wearer in wearers] == [name, name]


@rule("ACT-085")
def test_the_set_that_armor_joins_takes_effect_once(path):
    run = climb()
    move = run["Warrior"]["move"]
    with run.edited() as saved:
        roster(saved)["Warrior"]["gear"] = {
            piece: {"name": "Wolfsteel", "piece": piece, "weight": "medium", "rarity": "epic"}
            for piece in ("helm", "body", "boots")
        }
    assert run["Warrior"]["move"] == move + 1
    assert position(reloaded(run.match, path)) == run.position


# Writing


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("earlier", [{}, {"tower.save": "an earlier save"}])
def test_a_save_is_written_whole_or_not_at_all(tmp_path, monkeypatch, step, earlier):
    def fail(*_):
        raise OSError(28, "No space left on device")

    (folder := tmp_path / "saves").mkdir()
    for name, text in earlier.items():
        (folder / name).write_text(text)
    match = tactics.new("climb")
    with monkeypatch.context() as patch:
        patch.setattr(os, step, fail)
        with pytest.raises(tactics.BadInput, match=r"Can't write .*tower.save: no space left"):
            match.save(folder / "tower.save")
    assert {file.name: file.read_text() for file in folder.iterdir()} == earlier


def test_a_save_too_large_to_load_is_not_written(save, path, monkeypatch):
    monkeypatch.setattr(saves, "LARGEST_SAVE", 1000)
    with pytest.raises(tactics.BadInput, match="past the limit of 1,000 bytes"):
        tactics.new("climb").save(path)
    assert json.loads(path.read_text()) == save


@pytest.mark.parametrize("name", ["tower.save", "tower.save.gz"])
def test_the_commands_save_and_load(cli, name):
    first = cli("new", "climb", "--json").json["match"]
    cli("act", first, "--as", "player", '{"do": "start"}')
    assert cli("save", first[:8], "--out", name, "--json").json == {"save": name, "match": first}
    second = cli("load", name, "--set", "floors=3", "--json").json["match"]
    before, after = (cli("view", match, "--json").json for match in (first, second))
    assert (after["position"], after["options"]["floors"]) == (before["position"], 3)
    assert after["position"]["phase"] == "battle"
    assert cli("act", second, "--as", "player", '{"do": "end_turn"}').status == 0
    assert cli("view", first, "--json").json == before
    cli("export", second, "--full", "--out", "second.jsonl")
    assert cli("replay", "second.jsonl").status == 0


def test_a_bad_option_is_not_blamed_on_the_save(cli, save, path):
    run = cli("load", path, "--set", "flors=3")
    assert (run.status, "Did you mean floors?" in run.err, "damaged" in run.err) == (2, True, False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_loads_after_an_editor_has_laid_it_out(save, path, encoding):
    expected = position(tactics.load(path))
    path.write_text(json.dumps(save, indent=2, sort_keys=True), encoding=encoding, newline="\r\n")
    assert position(tactics.load(path)) == expected


# Refusing


@rule("ACT-079")
@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("format", 2, "was saved by a newer release, in format 2. Upgrade tactics."),
        ("game", "chess", 'is a save of another game, "chess".'),
        ("save", "solitaire", "is not a save."),
    ],
)
def test_a_save_is_stamped(cli, save, path, key, value, words):
    """A save names its game and its format. A newer one, or any other file, is refused with the reason."""
    assert (save["game"], save["format"]) == ("climb", 1)
    path.write_text(resealed(save, key, value))
    assert refusal(cli, path).endswith(words)


@rule("ACT-079")
@pytest.mark.parametrize(
    "content",
    [b"", b"Dear diary", b"{}", b"[1]", b'{"gold": 1.5}', b"\x89PNG\r\n\x1a\n\0\0", gzip.compress(b"hi")],
    ids=["empty", "prose", "object", "list", "float", "picture", "gzip"],
)
def test_what_is_not_a_save(cli, path, content):
    path.write_bytes(content)
    assert "is not a save" in refusal(cli, path)


@rule("ACT-079")
def test_a_log_is_not_a_save(cli, path):
    tactics.new("climb").export(path)
    assert "It is a log: `tactics import` stores one." in refusal(cli, path)


def test_a_missing_file_or_a_folder(cli, path):
    assert "no such file" in refusal(cli, path)
    path.mkdir()
    assert "Can't read the file" in refusal(cli, path)


@pytest.mark.parametrize(
    ("old", "new"),
    [('"gold":50', '"gold":5000'), ('"digest":"', '"digest":"0'), ("}\n", "}\n{}")],
)
def test_an_edited_save_is_damaged(cli, save, path, old, new):
    path.write_text(path.read_text().replace(old, new, 1))
    assert "is damaged" in refusal(cli, path)


@pytest.mark.parametrize("name", ["cut.save", "cut.save.gz"])
@pytest.mark.slow
def test_a_save_cut_at_any_byte_is_refused(cli, tmp_path, name):
    fight("a m", a=warrior(), m=dummy()).match.save(path := tmp_path / name)
    spare = 12 if name.endswith(".gz") else 1  # the last bytes hold nothing of the save itself
    for size in reversed(range(path.stat().st_size - spare)):
        os.truncate(path, size)
        with pytest.raises(tactics.BadInput, match="is not a save"):
            tactics.load(path)
        if size == 300:
            assert "is damaged" in refusal(cli, path)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("format", "1"),
        ("format", 0),
        ("game", "sigil"),
        ("game", "versus"),
        ("game", ["climb"]),
        ("kind", "other"),
        ("edits", [{}]),
        ("edits", [{"op": "replace", "path": "/tower/slots", "value": -1}]),
        ("position", {}),
        ("position", None),
        ("position/gold", -1),
        ("position/phase", "battle"),
        ("position/battle", None),
        ("position/battle/map", ["g"]),
        ("position/battle/go", "monsters"),
        ("position/battle/order", []),
        ("position/battle/units/1/name", "Goblin"),
        ("position/battle/units/1/skills", ["Juggle"]),
        ("position/battle/sides/0/bag/0/bonuses", {"luck": 1}),
        ("position/run", None),
        ("position/run/seed", None),
        ("position/run/floor", 8),
        ("position/run/highest", 10**5),
        ("position/run/floors", {}),
        ("position/run/floors/7/level", 10**5),
        ("position/run/team", ["Witch"]),
        ("position/run/bench", []),
        ("position/run/bench/0/id", 1),
    ],
    ids=str,
)
@pytest.mark.slow
def test_nonsense_under_a_true_digest_is_damaged(cli, save, path, place, value):
    path.write_text(resealed(save, place, value))
    assert "is damaged: " in refusal(cli, path)


def test_a_summary_cannot_lead_to_a_floor_not_reached():
    run = climb()
    run.win()
    with pytest.raises(tactics.BadInput, match="new_highest"), run.edited() as saved:
        saved["run"]["summary"]["new_highest"] = 50


def test_armor_of_no_weight_is_not_offered_for_combining():
    assert climb(7, bag=[HELM | {"weight": None}] * 2).run["shop"]["pairs"] == []


def test_a_versus_save_is_a_view_that_cannot_be_played_on(cli, path):
    match = duel("a" + " ." * 20 + " b", a=warrior(), b=hero("Witch", side="red")).match
    with pytest.raises(tactics.BadInput, match="Name the seat"):
        match.save(path)
    match.save(path, "blue")
    assert json.loads(path.read_text())["position"] == match.view("blue")
    assert list(match.view("blue")["position"]["battle"]["units"]) == ["1"]
    assert "to be looked at and not played on" in refusal(cli, path)
