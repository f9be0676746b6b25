"""Game data as a designer edits it, and logs that were played with such edits."""

import json
import shutil
import tomllib

import pytest

import tactics
from tactics.data import FOLDER
from tests.application.logs.handling import edited, judge, ruling
from tests.application.logs.outsider import digest, rechained

TOUGH_KNIGHT = [{"op": "replace", "path": "/heroes/Knight/max_hp", "value": 14}]


@pytest.fixture
def data(cli, tmp_path):
    """The folder of Sigil's files, as exported."""
    assert cli("data", "export", "mine").status == 0
    return tmp_path / "mine" / "sigil"


def retype(file, old, new):
    """Replaces the first `old`. The first hero is the Knight, and the first card its Greatsword."""
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")


def edits(folder):
    return tactics.new("sigil", data=folder).log()[0].get("edits", [])


def flanking(data):
    """The log of a Berserker, whose ATK is 2, hitting a Knight from the side."""
    scenario = {
        "game": "sigil",
        "map": "a1 b1 . . ." + "\n. . . . ." * 3,
        "units": {"a1": {"hero": "Berserker"}, "b1": {"hero": "Knight"}},
    }
    match = tactics.new("sigil", scenario=scenario, data=data)
    match.act("a", {"do": "activate", "unit": "a1"})
    match.act("a", {"do": "attack", "target": "b1"})
    return match.log()


def test_a_log_names_the_released_tables_by_their_digest():
    files = (FOLDER / "sigil").glob("*.toml")
    tables = {file.stem: tomllib.loads(file.read_text(encoding="utf-8"), parse_float=str) for file in files}
    assert tactics.new("sigil").log()[0]["tables"] == digest(tables)


def test_an_export_left_alone_is_no_edit(cli, data):
    assert cli("data", "check", "mine", "--json").json["sigil"]["edits"] == []
    assert tactics.new("sigil", seed=1, data=data).log() == tactics.new("sigil", seed=1).log()
    assert not judge(flanking(data)).edited_data


def test_a_log_with_edited_data_verifies_where_the_folder_is_missing(cli, data, tmp_path, monkeypatch):
    retype(data / "heroes.toml", "max_hp = 10", "max_hp = 14")
    retype(data / "rules.toml", "side = 1.5", "side = 1.75")
    assert cli("simulate", "sigil", "--seed", 7, "--data", "mine", "--out", "edited.jsonl").status == 0
    shutil.rmtree(data.parent)
    monkeypatch.setenv("TACTICS_HOME", str(tmp_path / "elsewhere"))

    report = cli("replay", "edited.jsonl", "--json").json
    assert (report["verdict"], report["edited_data"]) == ("verified", True)
    assert "edited data" in cli("replay", "edited.jsonl").out
    opened = json.loads((tmp_path / "edited.jsonl").read_bytes().splitlines()[0])
    assert opened["edits"] == [*TOUGH_KNIGHT, {"op": "replace", "path": "/rules/arcs/side", "value": "1.75"}]


def test_edits_are_played_and_refolded_and_touch_no_other_match(data):
    retype(data / "heroes.toml", "max_hp = 10", "max_hp = 14")
    retype(data / "rules.toml", "side = 1.5", "side = 2.25")
    for folder, amount, hp in (data, 5, 14 - 5), (None, 3, 10 - 3):
        lines = flanking(folder)
        assert (lines[-2]["facts"][1]["amount"], lines[-2]["facts"][1]["hp"]) == (amount, hp)
        assert (judge(lines).verdict, judge(lines).edited_data) == ("verified", folder is not None)


def test_edits_cannot_be_hidden_from_the_report(data):
    retype(data / "rules.toml", "side = 1.5", "side = 2.25")
    lines = flanking(data)
    hidden = edited(lines, (0, "edits"), [])
    assert ruling(hidden) == ("tampered", 0)
    assert ruling(rechained(hidden)) == ("diverged", len(lines) - 2)


def test_a_stored_match_keeps_its_tables_for_life(data, tmp_path):
    retype(data / "rules.toml", '["Sentinel", "Necromancer"]', '["Knight", "Necromancer"]')
    with tactics.Referee(tmp_path / "matches.db") as referee:
        match_id = referee.new("sigil", data=data, options={"roster": 9}).id
    shutil.rmtree(data)
    with tactics.Referee(tmp_path / "matches.db") as referee:
        heroes = {action.get("hero") for action in referee.match(match_id).actions("a")}
    assert heroes & {"Knight", "Sentinel"} == {"Sentinel"}


def test_entries_can_be_added_and_removed(data):
    retype(data / "sigils.toml", "Sigil of Exchange", "Sigil of Trade")
    assert edits(data) == [
        {"op": "remove", "path": "/sigils/Sigil of Exchange"},
        {"op": "add", "path": "/sigils/Sigil of Trade", "value": {"kind": "swap"}},
    ]
    assert judge(tactics.new("sigil", seed=1, data=data, bots={"a": "greedy", "b": "greedy"}).log()).ok


def test_the_order_of_entries_is_no_edit(data):
    entries = (data / "heroes.toml").read_text(encoding="utf-8").split("\n\n")
    (data / "heroes.toml").write_text("\n\n".join(reversed(entries)), encoding="utf-8")
    assert edits(data) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.slow
def test_a_file_as_any_editor_saves_it(data, encoding, newline):
    retype(data / "heroes.toml", "max_hp = 10", "max_hp = 14  # plus résistant")
    text = (data / "heroes.toml").read_text(encoding="utf-8")
    (data / "heroes.toml").write_text(text, encoding=encoding, newline=newline)
    assert edits(data) == TOUGH_KNIGHT


@pytest.mark.parametrize("name", ["heroes.toml", "Heroes.toml", "HEROES.TOML", "heroes.toml.txt"])
def test_an_edited_file_is_found_under_the_name_that_windows_gives_it(data, name):
    retype(data / "heroes.toml", "max_hp = 10", "max_hp = 14")
    (data / "heroes.toml").rename(data / name)
    assert edits(data) == edits(data.parent) == TOUGH_KNIGHT


def test_a_folder_needs_only_the_files_that_differ_and_may_hold_others(data, tmp_path):
    retype(data / "heroes.toml", "max_hp = 10", "max_hp = 14")
    (folder := tmp_path / "few").mkdir()
    shutil.copy(data / "heroes.toml", folder)
    for litter in "notes.txt", "heroes.toml.bak", "heroes.toml~", "._heroes.toml":
        (folder / litter).write_text("not data")
    assert edits(folder) == TOUGH_KNIGHT


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("heros.toml", "Did you mean heroes?"), ("heroes.toml.txt", "the same table")],
)
def test_a_file_that_would_be_passed_over_is_an_error(cli, data, name, complaint):
    shutil.copy(data / "heroes.toml", data / name)
    run = cli("data", "check", "mine")
    assert run.status == 2
    assert name in run.err
    assert complaint in run.err


@pytest.mark.parametrize("folder", ["missing", "."])
def test_a_folder_without_data_is_an_error(cli, folder):
    run = cli("new", "sigil", "--data", folder)
    assert run.status == 2
    assert "tactics data export" in run.err


@pytest.mark.parametrize(
    ("file", "old", "new", "key", "expected"),
    [
        ("heroes", "max_hp = 10", 'max_hp = "ten"', "Knight.max_hp", "expected a whole number"),
        ("heroes", "max_hp = 10", "max_hp = 10.5", "Knight.max_hp", "expected a whole number"),
        ("heroes", "max_hp = 10", "max_hp = true", "Knight.max_hp", "expected a whole number"),
        ("heroes", "max_hp = 10", "max_hp = 2026-01-01", "Knight.max_hp", "expected a whole number"),
        ("heroes", "max_hp = 10", "max_hp = 0", "Knight.max_hp", "expected at least 1"),
        ("heroes", "max_hp = 10", "max_hp = 1000", "Knight.max_hp", "expected at most 999"),
        ("heroes", "max_hp = 10", f"max_hp = {10**20}", "Knight.max_hp", "expected a number within 2^53"),
        ("heroes", "max_hp = 10", "max_hp = ten", "max_hp = ten", "such as 12"),
        ("heroes", "max_hp = 10", "max_hp = 1O", "max_hp = 1O", "such as 12"),
        ("heroes", "max_hp = 10", "max_hp =", "max_hp =", "such as 12"),
        ("heroes", "max_hp = 10", "max_hp = 10\nmax_hp = 11", "max_hp = 11", "once only"),
        ("heroes", "max_hp = 10", "", "Knight.max_hp", "missing"),
        ("heroes", "max_hp = 10", "maxhp = 10", "Knight.maxhp", "no key"),
        ("heroes", '"Steadfast"', '"Stedfast"', "Knight.passive", "Steadfast"),
        ("cards", "damage = 3", "damage = -3", "Greatsword.damage", "expected at least 0"),
        ("cards", "damage = 3", "", "Greatsword", "needs damage"),
        ("cards", "amount = 1 }", "amount = 0 }", "Greatsword.assist.amount", "expected at least 1"),
        ("cards", 'hero = "Knight"', 'hero = "Night"', "Greatsword.hero", "Did you mean Knight?"),
        ("rules", "side = 1.5", 'side = "much"', "arcs.side", "expected a number"),
        ("rules", "side = 1.5", "side = -1.5", "arcs.side", "expected at least 0"),
        ("rules", "side = 1.5", "side = nan", "arcs.side", "finite number"),
        ("rules", "side = 1.5", "side = 1.2345", "arcs.side", "3 decimal places"),
        ("rules", "[2, 3]]", "[2, 9]]", "high_ground", "expected tiles on the board"),
        ("rules", "[2, 3]]", f"[2, {2**53}]]", "high_ground[1][1]", "expected a number within 2^53"),
        ("rules", "a = [2, 0]", "a = [2]", "slots[0].a", "expected a tile"),
        ("ai", "per_damage = 1.5", "per_damage = 1,5", "per_damage = 1,5", "such as 12, 1.5"),
    ],
)
@pytest.mark.slow
def test_a_broken_value_is_told_with_its_file_its_key_and_what_was_expected(
    data, file, old, new, key, expected
):
    retype(data / f"{file}.toml", old, new)
    with pytest.raises(tactics.BadInput) as error:
        tactics.new("sigil", data=data)
    for part in str(data), f"{file}.toml", key, expected:
        assert part in str(error.value)


@pytest.mark.parametrize(
    "command", ["data check mine", "new sigil --data mine", "simulate sigil --data mine --out match.jsonl"]
)
def test_each_command_reports_broken_data_and_does_nothing(cli, data, tmp_path, command):
    retype(data / "heroes.toml", "atk = 1", "atk = -1")
    run = cli(*command.split())
    assert (run.status, run.out) == (2, "crusader: sound, as released.\n" * command.startswith("data"))
    assert "heroes.toml: Knight.atk: expected at least 0, found -1." in run.err
    assert cli("matches", "--json").json == []
    assert not (tmp_path / "match.jsonl").exists()


@pytest.mark.parametrize(
    "content",
    [b"", b"\0\xff\xfe", b"[Knight", b"x = " + b"[" * 5000, b"x = " + b"9" * 5000, b"#" * (2**20 + 1)],
    ids=["empty", "binary", "cut short", "deep", "endless number", "too large"],
)
def test_a_ruined_file_is_an_error_and_not_a_crash(data, content):
    (data / "rules.toml").write_bytes(content)
    with pytest.raises(tactics.BadInput, match=r"rules\.toml"):
        tactics.new("sigil", data=data)


def test_edits_in_a_log_are_checked_like_those_in_a_folder():
    broken = [TOUGH_KNIGHT[0] | {"value": 0}]
    report = judge(rechained(edited(tactics.new("sigil").log(), (0, "edits"), broken)))
    assert (report.verdict, report.at) == ("unreadable", 0)
    assert "Knight.max_hp: expected at least 1" in report.reason


def test_an_export_never_overwrites_an_edit(cli, data):
    assert cli("data", "export", "mine").status == 0
    retype(data / "heroes.toml", "max_hp = 10", "max_hp = 14")
    run = cli("data", "export", "mine")
    assert run.status == 2
    assert "heroes.toml" in run.err
    assert edits(data) == TOUGH_KNIGHT
