"""The shipped data and its ledger: no unrecorded edit, and no log or match stranded by a recorded one."""

import json
import re
import shutil
from typing import NamedTuple

import pytest

import tactics
from tactics.application.content import tables
from tactics.application.content.registry import GAMES
from tactics.application.installation.files import read_toml
from tactics.application.logs.reading import read_log
from tactics.application.matches import snapshots
from tactics.data import FOLDER
from tactics.domain.canonical_json import digest, plain
from tests import ROOT
from tests.helpers import as_file, play
from tests.rulebook import rule

FIRST_TABLES = {
    "crusader": "76c649489f8a715954fb53342a36c8eae0ab3edfd55286ff6ad0f77430925a9f",
    "sigil": "83699aeda67a4c18e9e5fe235ae52ba38dcbbf3566c65704fbc648a817898219",
}
"""The digest of each folder's tables before any change. These never change: an edit gets a ledger entry."""

READER = {"crusader": "climb", "sigil": "sigil"}
LOGS = ROOT / "logs"


class Edit(NamedTuple):
    file: str
    old: str
    new: str
    change: dict


EDITS = {
    "sigil": Edit(
        "sigil/heroes.toml",
        "max_hp = 10",
        "max_hp = 14",
        {"path": "/heroes/Knight/max_hp", "before": 10, "after": 14},
    ),
    "crusader": Edit(
        "crusader/classes/warrior.toml",
        "base = { hp = 26",
        "base = { hp = 40",
        {"path": "/classes/warrior/base/hp", "before": 26, "after": 40},
    ),
}


def taken_back(game):
    """The live tables with every entry undone, newest first."""
    raw = plain(tables.released(game).raw)
    for entry in reversed(json.loads(tables.ledger(game).path.read_text())):
        for change in reversed(entry["changes"]):
            holder, key = raw, None
            for part in change["path"].split("/")[1:]:
                holder = holder if key is None else holder[key]
                key = int(part) if isinstance(holder, list) else part.replace("~1", "/").replace("~0", "~")
            if "after" in change:
                assert holder[key] == change["after"], change["path"]
            if "before" in change:
                holder[key] = change["before"]
            else:
                del holder[key]
    return raw


def forget():
    """As a new process would begin. Tables that are cached by digest can't go stale."""
    tables._released.cache_clear()
    tables._approved.cache_clear()


def read_once(path, read={}):  # noqa: B006
    """Parsing TOML would be most of these tests' time."""
    if (text := path.read_bytes()) not in read:
        read[text] = read_toml(path)
    return read[text]


class Shipped:
    """A copy that stands in for the project's data/."""

    def __init__(self, folder):
        self.folder = folder

    def retype(self, file, old, new, *_):
        path = self.folder / file
        assert old in path.read_text(encoding="utf-8")
        path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
        forget()

    def entries(self, name):
        return json.loads((self.folder / "ledger" / f"{name}.json").read_text())


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "read_toml", read_once)
    copy = shutil.copytree(FOLDER, tmp_path / "data")
    for game in GAMES.values():
        monkeypatch.setattr(game, "data_folder", copy / game.data_folder.name)
    return Shipped(copy)


@pytest.fixture
def approve(cli):
    def approve(about="Try a change"):
        run = cli("data", "approve", about, "--json")
        assert run.status == 0, run.err
        forget()
        return run.json

    return approve


def said(run):
    return " ".join(run.err.split())


@rule("DATA-001")
def test_the_shipped_data_is_sound(cli):
    """Every shipped data file is read, and passes the checks of its types, limits and names."""
    assert cli("data", "check").out.splitlines() == [
        "crusader: sound, as released.",
        "sigil: sound, as released.",
    ]
    for name, game in READER.items():
        for file in (FOLDER / name).rglob("*.toml"):
            *inner, table = file.relative_to(FOLDER / name).with_suffix("").parts
            loaded = tables.tables(game, [])
            assert getattr(loaded, inner[0])[table] if inner else getattr(loaded, table)


@rule("DATA-002")
@pytest.mark.parametrize("name", READER)
def test_the_first_tables_load(name):
    """Undoing every entry of the ledger gives the first tables, which still load."""
    first = taken_back(READER[name])
    assert GAMES[READER[name]].tables_model.model_validate(first)
    assert digest(first) == FIRST_TABLES[name]


@rule("DATA-002")
def test_the_first_tables_are_those_from_before_epics():
    first = taken_back("climb")
    bands = first["tower"]["loot"]["bands"]
    for floors, odds in [
        ((1, 10), {"common": 70, "uncommon": 30}),
        ((11, 30), {"uncommon": 70, "rare": 30}),
        ((31, 60), {"rare": 93, "legendary": 7}),
        ((61, 999), {"rare": 75, "legendary": 25}),
    ]:
        for floor in floors:
            assert [band["odds"] for band in bands if band["first"] <= floor][-1] == odds
    assert first["tower"]["chests"][2]["odds"] == {"rare": 70, "legendary": 30}
    assert (len(first["monsters"]["bosses"]), len(first["monsters"]["elites"])) == (6, 9)
    assert len([item for item in first["gear"]["legendaries"] if item["piece"] == "weapon"]) == 8


@rule("DATA-002")
@pytest.mark.parametrize("game", READER.values())
def test_every_approved_edition_loads(game):
    model = GAMES[game].tables_model
    for edition in tables.ledger(game).versions():
        assert isinstance(tables.tables(game, [], edition.digest), model)


@rule("DATA-003")
@pytest.mark.parametrize("name", READER)
def test_the_live_tables_are_the_first_with_the_approved_changes(name):
    """The data is the first tables plus the changes in its ledger. An edit with no entry fails the check."""
    editions = list(tables.ledger(READER[name]).versions())
    assert digest(taken_back(READER[name])) == digest(editions[0].raw) == FIRST_TABLES[name]
    assert editions[-1].raw == tables.released(READER[name]).raw


@rule("DATA-003")
@pytest.mark.parametrize("name", EDITS)
@pytest.mark.slow
def test_an_edit_fails_the_check_until_it_is_approved(cli, shipped, approve, name):
    approve()
    earlier, first, edit = shipped.entries(name), taken_back(READER[name]), EDITS[name]
    shipped.retype(*edit)
    run = cli("data", "check")
    assert run.status == 2
    assert f"the first at {edit.change['path']}. Record them with: tactics data approve" in said(run)

    assert approve("Toughen a hero") == {each: [] for each in EDITS} | {name: [edit.change]}
    entry = {
        "about": "Toughen a hero",
        "digest": tables.released(READER[name]).digest,
        "changes": [edit.change],
    }
    assert shipped.entries(name) == [*earlier, entry]
    assert cli("data", "check").status == 0
    assert taken_back(READER[name]) == first
    assert "nothing to record" in cli("data", "approve", "Again").out
    assert shipped.entries(name) == [*earlier, entry]


@rule("DATA-003")
def test_entries_added_and_removed_are_recorded_and_can_be_taken_back(cli, shipped, approve):
    approve()
    first = taken_back("climb")
    for old, new in [
        ("[25, 50, 75]", "[25, 50, 75, 100, 125]"),
        ("turns = [3, 5]", "turns = [4]"),
        ("thorns = 0.1\n", "ward = 0.5\n"),
    ]:
        shipped.retype("crusader/tower.toml", old, new)
    assert len(approve()["crusader"]) == 5
    assert cli("data", "check").status == 0
    assert taken_back("climb") == first


@rule("DATA-003")
def test_an_edit_cannot_be_slipped_into_an_earlier_entry(cli, shipped, approve):
    shipped.retype(*EDITS["sigil"])
    approve("Toughen a hero")
    shipped.retype("sigil/heroes.toml", "max_hp = 14", "max_hp = 15")
    shipped.retype("ledger/sigil.json", '"before": 10, "after": 14', '"before": 10, "after": 15')
    run = cli("data", "check")
    assert (run.status, '"Toughen a hero" no longer gives the tables' in said(run)) == (2, True)


@pytest.mark.parametrize("content", ["", "<<<<<<< HEAD\n[]", "{}", '[{"about": "No changes"}]'])
@pytest.mark.parametrize("file", ["sigil.json", "sigil.first.json.gz"])
@pytest.mark.slow
def test_a_damaged_ledger_is_named_and_left_alone(cli, shipped, file, content):
    (path := shipped.folder / "ledger" / file).write_text(content or "\0")
    for command in ["check"], ["approve", "Anything"]:
        run = cli("data", *command)
        assert (run.status, f"{file} is damaged" in said(run)) == (2, True)
    assert path.read_text() == (content or "\0")


def test_broken_data_or_no_reason_is_not_approved(cli, shipped):
    earlier = shipped.entries("sigil")
    shipped.retype(*EDITS["sigil"])
    assert cli("data", "approve", " ").status == 2
    shipped.retype("sigil/heroes.toml", "max_hp = 14", "max_hp = 0")
    assert cli("data", "approve", "Weaken a hero").status == 2
    assert shipped.entries("sigil") == earlier


@rule("DATA-004")
@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("classes/warrior", "hp = 26", 'hp = "lots"', 'base.hp: expected a whole number, found "lots".'),
        ("classes/warrior", "hp = 26", "hp = -26", "base.hp: expected at least 1, found -26."),
        ("classes/warrior", "hp = 26", "hp = 2.6", "base.hp: expected a whole number"),
        ("tower", "drop = 0.6", "drop = 0,6", 'That line is "drop = 0,6"'),
        ("tower", "drop = 0.6", 'drop = "often"', "loot.drop: expected a number"),
        ("tower", "drop = 0.6", "drop = nan", "loot.drop: expected a number"),
        ("tower", "drop = 0.6", "drop = -0.6", "loot.drop: expected at least 0"),
        ("tower", "hp_per_point = 3", "hp_per_point = 0", "strength.hp_per_point: expected at least 1"),
    ],
)
@pytest.mark.slow
def test_a_broken_number_is_refused(cli, shipped, file, old, new, message):
    """A number that is mistyped or out of range is refused, with its file, its key and what was expected."""
    shipped.retype(f"crusader/{file}.toml", old, new)
    for command in ["data", "check"], ["new", "climb"]:
        run = cli(*command)
        assert run.status == 2
        assert re.search(rf"{file}\.toml.*{re.escape(message)}", said(run)), run.err


# After an approved change


def short_log(game):
    return play(tactics.new(game, seed=1), 25 if game == "sigil" else 5).log()


@pytest.mark.parametrize(
    ("game", "name"), [("sigil", "sigil"), ("climb", "crusader"), ("versus", "crusader")]
)
@pytest.mark.slow
def test_earlier_logs_verify_after_each_change(shipped, approve, game, name):
    approve()
    edit = EDITS[name]
    logs = [short_log(game)]
    for old, new in (edit.old, edit.new), (edit.new, edit.new + "0"):
        shipped.retype(edit.file, old, new)
        approve()
        logs.append(short_log(game))
    assert len({log[0]["tables"] for log in logs}) == 3
    tables._tables.cache_clear()
    for log in logs:
        report = tactics.replay(as_file(log))
        assert (report.verdict, report.edited_data) == ("verified", False)


@pytest.mark.slow
def test_the_project_s_logs_verify_after_a_change(shipped, approve):
    for edit in EDITS.values():
        shipped.retype(*edit)
    approve()
    tables._tables.cache_clear()
    full = [log for log in LOGS.glob("*.jsonl*") if ".as-" not in log.name]
    assert full
    for log in full:
        opened = next(read_log(log))
        assert opened["tables"] != tables.released(opened["game"]).digest
        assert tactics.replay(log).verdict == "verified", log.name


def test_a_log_of_tables_that_were_never_approved_is_unsupported(shipped):
    edit = EDITS["sigil"]
    shipped.retype(*edit)
    log = short_log("sigil")
    shipped.retype(edit.file, edit.new, edit.old)
    assert tactics.replay(as_file(log)).verdict == "unsupported"


@pytest.mark.parametrize("name", EDITS)
@pytest.mark.slow
def test_a_running_match_goes_on_under_its_own_tables(shipped, approve, tmp_path, monkeypatch, name):
    monkeypatch.setattr(snapshots, "EVERY", 2)
    game, steps = READER[name], 30 if name == "sigil" else 4
    approve()
    expected = play(tactics.new(game, seed=1), 1 + steps).view()["position"]
    with tactics.Referee(tmp_path / "matches.db") as referee:
        match_id = play(referee.new(game, seed=1), 1).id

    shipped.retype(*EDITS[name])
    approve()
    tables._tables.cache_clear()
    with tactics.Referee(tmp_path / "matches.db") as referee:
        match = play(referee.match(match_id), steps)
        assert match.view()["position"] == expected
        assert tactics.replay(as_file(match.log())).verdict == "verified"
        assert play(referee.new(game, seed=1), 1 + steps).view()["position"] != expected


def test_a_save_from_before_a_change_loads_under_the_new_tables(shipped, approve, tmp_path):
    tactics.new("climb", seed=1).save(tmp_path / "tower.save")
    shipped.retype("crusader/tower.toml", "slots = 5", "slots = 6")
    approve()
    assert tactics.load(tmp_path / "tower.save").view()["position"]["run"]["slots"] == 6
